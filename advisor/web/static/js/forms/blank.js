// One blank of a builder: its controls, and the text that they make.

import { capital, grouped, h } from "../dom.js";
import { icon, symbol } from "../icons.js";
import { say } from "../notices.js";
import { button } from "../taps.js";
import { textBox } from "./typing.js";

/** @import { Blank, Filling, Option } from "../types.js" */

const FEW = 7; // of a count's values, those that have a button each
const UNKNOWN = "?"; // holds the place of a card that is not known

/** @param {Blank} blank */
const isSingle = ({ kind }) => !["some", "many", "places"].includes(kind);
/** @param {Blank} blank */
export const isOnBoard = ({ kind }) => kind.startsWith("place");
/** @param {Option} option @returns {string[]} */
const placesOf = ({ text, details }) => details.places ?? [text];

/** What is typed counts as one more option. @param {Filling} filling */
function texts({ taken, typed }) {
  return typed.trim() ? [...taken, typed.trim()] : taken;
}

/** @param {Blank} blank @param {Filling} filling */
export function isFilled(blank, filling) {
  return texts(filling).length >= (isSingle(blank) ? 1 : blank.least);
}

/** @param {Blank} blank @param {Filling} filling */
export function lineOf(blank, filling) {
  return texts(filling).join(blank.joiner) || blank.empty;
}

/** @param {Blank} blank @param {Filling} filling */
export function wordsOf(blank, filling) {
  const labels = texts(filling).map((text) => capital(optionOf(blank, text).label));
  if (blank.options[0]?.kind === "symbol") return labels.join(" ");
  const alike = [...grouped(labels, String)].map(([label, { length }]) => (length > 1 ? `${length} ${label}` : label));
  return alike.join(", ") || blank.empty;
}

/** @param {Blank} blank @param {string} text @returns {Option} */
function optionOf({ options }, text) {
  return options.find((each) => each.text === text) ?? { text, label: text, kind: "", details: {} };
}

/** The places that stand for its options, or for those that are taken. @param {Blank} blank @param {string[]} [taken] */
export function places(blank, taken) {
  return isOnBoard(blank) ? blank.options.filter(({ text }) => !taken || taken.includes(text)).flatMap(placesOf) : [];
}

/** @param {Blank} blank @param {string} place */
export function optionAt(blank, place) {
  return isOnBoard(blank) ? blank.options.find((each) => placesOf(each).includes(place))?.text : undefined;
}

/** After a tap on an option. @param {Blank} blank @param {Filling} filling @param {string} text @returns {Filling} */
export function taking(blank, { taken, typed }, text) {
  if (isSingle(blank)) return { taken: [text], typed: "" };
  if (blank.kind !== "many" && taken.includes(text)) return { taken: taken.filter((each) => each !== text), typed };
  const more = [
    ...(optionOf(blank, text).details.with ?? []).filter((/** @type {string} */ each) => !taken.includes(each)),
    text,
  ];
  if (taken.length < blank.most || blank.most === 1) return { taken: [...taken, ...more].slice(-blank.most), typed };
  const vacant = taken.indexOf(UNKNOWN);
  if (vacant < 0) say(`${blank.label}: there is room for ${blank.most}. Take one out first.`);
  return { taken: taken.map((each, at) => (at === vacant ? text : each)), typed };
}

/**
 * @param {Blank} blank
 * @param {Filling} filling
 * @param {string} key
 * @param {(text: string) => void} take
 * @param {(filling: Filling) => void} put
 */
export function drawBlank(blank, filling, key, take, put) {
  const { taken, typed } = filling;
  const type = (/** @type {string} */ text) => put({ taken: isSingle(blank) ? [] : taken, typed: text });
  const takeOut = (/** @type {number} */ at) => put({ taken: taken.filter((_, place) => place !== at), typed });
  const isOwn = isSingle(blank) && blank.typed && !blank.options.some(({ text }) => text === taken[0]);
  return h(
    "fieldset.field",
    { "data-key": key, class: blank.kind },
    h("legend", {}, blank.label),
    isOnBoard(blank)
      ? h("p.taken", {}, h("b", {}, taken.join(", ")), h("span.note", {}, "Tap it on the board."))
      : blank.kind === "count"
        ? counter(blank, taken[0], take)
        : chips(blank, isOwn ? [] : taken, take),
    blank.kind === "many" && tray(blank, taken, takeOut),
    blank.typed && textBox(blank.typed, typed || (isOwn && taken[0]) || "", type, `${key} typed`),
  );
}

/** @param {Blank} blank @param {string[]} taken @param {(text: string) => void} take */
function chips(blank, taken, take) {
  const all = new Set([...blank.options.map(({ text }) => text), ...(blank.kind === "many" ? [] : taken)]);
  const drawn = [...all].map((text) => {
    const [option, at, many] = [optionOf(blank, text), taken.indexOf(text), blank.kind === "many"];
    const order = option.kind === "role" && at >= 0 && h("b.order", {}, at + 1);
    const attributes = {
      "aria-pressed": many ? null : at >= 0,
      "data-repeats": many || isSingle(blank),
      "data-key": text,
    };
    return button(".chip", () => take(text), [face(option), order], { ...look(option), ...attributes });
  });
  return h("div.chips", {}, drawn);
}

/** What has been taken so far, each to be put back by a tap. @param {Blank} blank @param {string[]} taken @param {(at: number) => void} takeOut */
function tray(blank, taken, takeOut) {
  const drawn = taken.map((text, at) => {
    const option = optionOf(blank, text);
    const attributes = { ...look(option), "aria-label": `Take out ${option.label}`, "data-key": `${at} ${text}` };
    return button(
      ".chip",
      () => takeOut(at),
      [face({ ...option, details: { ...option.details, note: "" } }), icon("close")],
      attributes,
    );
  });
  return h("div.chips.tray", {}, drawn.length ? drawn : h("span.note", {}, "None yet"));
}

/** @param {Blank} blank @param {string | undefined} now @param {(text: string) => void} take */
function counter({ least, most, label }, now, take) {
  const numbers = Array.from({ length: most - least + 1 }, (_, at) => String(least + at));
  const [few, more] = numbers.length > FEW + 1 ? [numbers.slice(0, FEW), numbers.slice(FEW)] : [numbers, []];
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => target.value && take(target.value);
  const value = more.find((each) => each === now) ?? "";
  const listed = ["", ...more].map((each) => h("option", { value: each }, each || "…"));
  return h(
    "div.chips.counts",
    {},
    few.map((each) =>
      button(".chip.count", () => take(each), each, { "aria-pressed": each === now, "data-repeats": true }),
    ),
    more.length > 0 &&
      h("select", { value, onchange, class: value && "chosen", "aria-label": `${label}: more` }, listed),
  );
}

/** @param {Option} option */
function face({ text, label, details }) {
  return [
    details.path ? symbol(details) : icon(text),
    h("span", {}, capital(label)),
    details.note && h("small", {}, details.note),
  ];
}

/** @param {Option} option */
function look({ text, kind, details }) {
  return { class: kind, "data-tint": text, title: details.text };
}
