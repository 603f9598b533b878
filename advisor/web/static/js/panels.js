// What lies beside the board: tracks, cards, Systems and hands. Each can be touched.

import { capital, grouped, h } from "./dom.js";
import { icon, symbol } from "./icons.js";
import { button } from "./taps.js";
import { touchOfItem, touchOfPanel } from "./touches.js";

/** @import { Item, Panel, Touch } from "./types.js" */

const MOST_PIPS = 20;
/** @type {Record<string, string>} */
const STATES = { current: "to play", asked: "to choose", waiting: "to choose" };

/** @param {number} value @param {number} most @param {Record<string, number[]>} [spaces] the special ones, by kind */
function pips(value, most, spaces = {}) {
  const pip = (/** @type {number} */ space) => {
    const special = Object.keys(spaces).filter((kind) => spaces[kind].includes(space));
    return h("i", {
      class: [space <= value && "full", ...special].filter(Boolean).join(" "),
      title: special.map(capital).join(", "),
    });
  };
  return (
    most <= MOST_PIPS &&
    h(
      "span.pips",
      { "aria-hidden": true },
      Array.from({ length: most }, (_, at) => pip(at + 1)),
    )
  );
}

/** @param {Item} item @param {number} copies */
function face(item, copies) {
  const { label, value, most, marks, words, details } = item;
  const name = h("span.label", {}, capital(label));
  const note = item.note && h("small", {}, capital(item.note));
  const said = marks.filter((mark) => ["offline", "lost", "exhausted", "stand-in"].includes(mark));
  const state = said.length > 0 && h("small", {}, said.join(", "));
  switch (item.kind) {
    case "track":
    case "count": {
      const amount = h(
        "b",
        {},
        value,
        most !== null && h("small", {}, `/${most}`),
        details.note && h("small", {}, ` ${details.note}`),
      );
      const warning =
        marks.includes("threatened") && h("span.warned", { role: "img", "aria-label": "threatened" }, icon("warning"));
      return [
        name,
        amount,
        warning,
        item.kind === "track" && most !== null && pips(Number(value), most, details.spaces),
      ];
    }
    case "skill": {
      const letter = h("span.letter", { "aria-hidden": true }, value ? label[0] : "?");
      return [icon(String(value)), name, letter, copies > 1 && h("b", {}, `×${copies}`)];
    }
    case "alert":
      return [h("small", {}, [details.when, details.colour, details.override].filter(Boolean).join(" · ")), name, note];
    case "flag":
      return [icon(marks.includes("on") ? "check" : label) || icon("minus"), name, h("span.unseen", {}, value)];
    case "symbol":
      return [details.path && symbol(details), name, value && h("small", {}, value), note];
    case "system":
      return [icon(marks.includes("offline") ? "offline" : "check"), name, state];
    case "device":
      return [icon(String(value)), name, state];
    case "good":
      return [icon(label), name, h("b", {}, value)];
    case "tool":
      return [icon("tool"), name];
    case "odds":
      return [name, h("b", {}, value)];
    default:
      return [name, value !== "" && h("small", {}, value), note || (words && h("small.text", {}, words)), state];
  }
}

/** @param {Item[]} items @param {string} owner @param {(touch: Touch) => void} onTouch */
export function drawItems(items, owner, onTouch) {
  const alike = grouped(items, (item) => (item.kind === "skill" ? item.label : String(items.indexOf(item))));
  return [...alike].map(([key, [item, ...copies]]) =>
    button(".item", () => onTouch(touchOfItem(item)), face(item, copies.length + 1), {
      class: [item.kind, ...item.marks].join(" "),
      "data-tint": item.kind === "skill" ? item.value : item.details.colour,
      "data-key": `${owner} ${key}`,
      title: item.kind === "skill" ? item.label : item.words,
    }),
  );
}

/** A pawn, as on the board. @param {import("./types.js").Details} details */
export function pawn(details) {
  return h("span.pawn", { "data-seat": details.seat, "aria-hidden": true }, details.tag);
}

/** @param {Panel} panel @param {(touch: Touch) => void} onTouch */
export function drawPanel(panel, onTouch) {
  const { kind, title, items, marks, setting, place, details } = panel;
  const states = marks
    .filter((mark) => !["usual", "listed"].includes(mark))
    .map((mark) => h("small.state", { class: mark }, STATES[mark] ?? mark));
  if (!items.length && !setting) return false;
  const heading = [details.tag && pawn(details), h("span", {}, title), place && h("small", {}, place), ...states];
  return h(
    "section.panel",
    { class: [kind, ...marks].join(" "), "data-tint": details.colour, "data-key": title },
    h(
      "h2",
      {},
      setting ? button(".plain", () => onTouch(touchOfPanel(panel)), heading, { "data-key": title }) : heading,
    ),
    h("div.items", {}, items.length ? drawItems(items, title, onTouch) : h("span.note", {}, "None")),
  );
}
