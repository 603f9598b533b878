// The player's own move: only the legal steps, narrowed by what is touched, and rated if that is wished.

import { Refusal } from "../api.js";
import { button, capital, fill, grouped, h } from "../dom.js";
import { GAMES } from "../games.js";
import { icon } from "../icons.js";
import { prefer, preferred } from "../preferences.js";
import { touchOfPiece } from "../touches.js";
import { correcting } from "./correction.js";
import { stepWords, taskHeading } from "./parts.js";

/** @import { Desk, Overlay, Step, Table, Task, Touch } from "../types.js" */

const LISTED = 8; // more steps than this are gathered by their next word
const GATHERED = 3; // but only where at least this many share it
const RATED = "rate my steps";

/** @param {Step} step @param {number} length */
const start = (step, length) => step.spoken.split(" ").slice(0, length).join(" ");
/** @param {Step[]} steps */
const ends = (steps) => steps.flatMap(({ path }) => path.slice(-1));

/** Steps that differ after their first words, by the first word in which they do. @param {Step[]} steps */
function gathered(steps) {
  let length = 1;
  while (length < 9 && grouped(steps, (step) => start(step, length)).size === 1) length += 1;
  return grouped(steps, (step) => start(step, length));
}

/** Rates the steps in sight one by one, for as long as they stay there. @param {Desk} desk @param {Map<Step, HTMLElement>} slots */
async function rate(desk, slots) {
  const { version } = desk.state;
  for (const [step, slot] of slots) {
    slot.textContent = "Rating…";
    await new Promise(requestAnimationFrame);
    if (!slot.isConnected) return;
    try {
      const { margin, lost } = await desk.api.post("/rating", { steps: [step.text], version });
      slot.textContent = capital(margin);
      slot.classList.add(lost < 1 ? "good" : "poor");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      slot.textContent = "";
    }
  }
}

/**
 * A button for each step, or for each group of steps.
 * @param {Desk} desk
 * @param {Step[]} steps
 * @param {Overlay} overlay to go back to when the pointer leaves a step
 * @param {(title: string, steps: Step[]) => void} narrow
 */
export function stepList(desk, steps, overlay, narrow) {
  /** @type {Map<Step, HTMLElement>} */
  const slots = new Map();
  const one = (/** @type {Step} */ step) => {
    slots.set(step, h("small.rating"));
    const show = () => desk.mark({ ...overlay, arrows: [{ path: step.path, kind: "own" }] });
    const hide = () => desk.mark(overlay);
    const content = [stepWords(step, slots.get(step)), step.cost && h("small", {}, step.cost)];
    const listeners = { onpointerenter: show, onfocus: show, onpointerleave: hide };
    return button(".row", () => desk.enter(step.text, true), content, { ...listeners, "data-step": step.text });
  };
  const rows = [...gathered(steps)].flatMap(([words, alike]) => {
    if (steps.length <= LISTED || alike.length < GATHERED) return alike.map(one);
    const content = [h("span.what", {}, `${capital(words)}…`), h("small", {}, `${alike.length} ways`), icon("right")];
    return [button(".row", () => narrow(capital(words), alike), content, { "data-steps": words })];
  });
  const list = h("div.rows", {}, rows);
  const rating = preferred(RATED, "") === "yes";
  if (rating && slots.size <= 2 * LISTED) rate(desk, slots);
  const toggle = () => {
    prefer(RATED, rating ? "" : "yes");
    const successor = stepList(desk, steps, overlay, narrow);
    whole.replaceWith(successor);
    successor.querySelector("input")?.focus();
  };
  const option = h(
    "label.option",
    {},
    h("input", { type: "checkbox", checked: rating, onchange: toggle }),
    "Rate these steps",
  );
  const whole = h("div.stack", {}, list, slots.size > 0 && slots.size <= 2 * LISTED && option);
  return whole;
}

/**
 * @param {Desk} desk
 * @param {string} title
 * @param {Promise<Step[]>} offered
 * @param {Touch} [touch] what they have in common
 * @returns {Task}
 */
export function choosing(desk, title, offered, touch) {
  const body = h("div.stack");
  /** @type {Step[]} */
  let onward = [];
  /** @param {string} words @param {Step[]} steps @param {Touch} [common] */
  const narrow = (words, steps, common) => desk.open(() => choosing(desk, words, Promise.resolve(steps), common));
  const chosen = touch?.place ? [touch.place.name] : [];
  desk.mark({ chosen });
  offered.then((steps) => {
    if (!body.isConnected) return;
    onward = steps.filter((step) => ends([step]).some((end) => !chosen.includes(end)));
    const overlay = {
      chosen,
      open: ends(onward),
      arrows: steps.length === 1 ? [{ path: steps[0].path, kind: "own" }] : [],
    };
    desk.mark(overlay);
    const table = /** @type {Table} */ (desk.state.table);
    fill(
      body,
      onward.length > 1 && h("p.note", {}, "Tap a marked place, or choose here."),
      steps.length
        ? stepList(desk, steps, overlay, narrow)
        : table.deciding && h("p.note", {}, "No step uses this now."),
    );
  });
  return {
    element: h(
      "div.stack",
      {},
      taskHeading(title, desk.close),
      touch?.text && h("p", {}, touch.text),
      body,
      touch && about(desk, touch),
    ),
    dock: touch?.setting
      ? h(
          "div.buttons",
          {},
          button("", () => desk.open(() => correcting(desk, touch)), [icon("pencil"), "Correct this"]),
        )
      : undefined,
    touch(next) {
      const there = onward.filter((step) => next.place && ends([step]).includes(next.place.name));
      if (there.length) narrow(`${title}: ${next.place?.name}`, there, next.place && { ...next, setting: "" });
      return there.length > 0;
    },
  };
}

/** The steps that involve what was touched. @param {Desk} desk @param {Touch} touch */
export function touching(desk, touch) {
  const named = (/** @type {Step} */ step) => step.targets.some((target) => touch.names.includes(target));
  return choosing(
    desk,
    touch.title,
    desk.steps().then((steps) => steps.filter(named)),
    touch,
  );
}

/** The other pieces in a place that was touched, and what its game has to say of it. @param {Desk} desk @param {Touch} touch */
function about(desk, { place, piece }) {
  if (!place) return false;
  const others =
    desk.state.table?.board.pieces.filter((each) => each.place === place.name && each.label !== piece?.label) ?? [];
  const chips = others.map((each) =>
    button(".chip", () => desk.open(() => touching(desk, touchOfPiece(each, place))), each.label),
  );
  return h(
    "div.stack",
    {},
    chips.length > 0 && h("div.chips", {}, h("span.note", {}, "Here:"), chips),
    GAMES[desk.state.game].painter.details?.(place) ?? [],
  );
}
