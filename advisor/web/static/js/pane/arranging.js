// The map's editor: turning and bending the tunnels to lie as on the table and, in the set-up, changing their shape.

import { aimed, bent, carriedOver, isShared, mirrored, renamed } from "../board/arrangement.js";
import { button, fill, grouped, h } from "../dom.js";
import { icon } from "../icons.js";

/** @import { Arrangement, Board, Desk, Step, Task } from "../types.js" */

const BEND = Math.PI / 12;
const TURN = Math.PI / 4;

let lastChosen = ""; // each change draws the editor anew, and the next one is often at the same place

/**
 * @param {Desk} desk
 * @param {Board} board
 * @param {Step[]} [reshapings]
 * @param {(answer: string) => Promise<boolean>} [reshape]
 * @returns {Task}
 */
export function arranging(desk, board, reshapings = [], reshape = async () => false) {
  const root = board.places[0].name;
  const full = reshapings.length > 0 && !reshapings.some(({ verb }) => verb === "add");
  const chosen = h("div.stack");
  const keep = (/** @type {Arrangement} */ arrangement) => desk.change("/arrangement", { arrangement });
  /** @param {string} place @param {number} angle */
  const bend = (place, angle) => keep(bent(board, desk.state.arrangement, place, angle));

  /** @param {Step} step */
  async function change({ verb, text, path, targets }) {
    const { arrangement } = desk.state;
    if (!(await reshape(text))) return;
    if (verb === "letter") await keep(renamed(board, arrangement, path));
    else if (verb === "layout" || verb === "attach") await keep({});
    else if (["add", "remove"].includes(verb) && Object.keys(arrangement).length && isShared(board, targets[0]))
      await keep(carriedOver(board, arrangement, desk.state.set_up?.board ?? board));
  }

  /** Changes of one kind differ in their last word alone. @param {Step[]} steps */
  function choice(steps) {
    const [{ label }] = steps;
    if (steps.length === 1) return button(".row", () => change(steps[0]), label);
    const cut = label.lastIndexOf(" ");
    const chips = steps.map((step) =>
      button(".chip.count", () => change(step), step.label.slice(cut + 1), { "aria-label": step.label }),
    );
    return h("fieldset.field", {}, h("legend", {}, label.slice(0, cut)), h("div.chips", {}, chips));
  }

  /** @param {string} place */
  function choose(place) {
    const here = reshapings.filter(({ targets }) => targets.includes(place));
    const swing = (/** @type {number} */ angle, /** @type {string} */ way) =>
      button("", () => bend(place, angle), [icon(way), "Bend"], { "aria-label": `Bend ${way}` });
    const rows = [...grouped(here, ({ verb }) => verb).values()].map(choice);
    lastChosen = place;
    desk.mark({ chosen: [place] });
    fill(
      chosen,
      h("h3", {}, place),
      place !== root && h("div.buttons", {}, swing(-BEND, "anticlockwise"), swing(BEND, "clockwise")),
      rows.length > 0 && h("div.stack", {}, rows),
      full && h("p.note", {}, "Every tile of the box is in use, so take one away before you add one."),
    );
  }

  const layouts = reshapings
    .filter(({ targets }) => !targets.length)
    .map((step) => button(".chip", () => change(step), step.label));
  const uses = reshapings.length
    ? "Tap a tile or a Nest to change it there, or to give a Nest its letter. "
    : "Tap a tile to bend its tunnel there. ";
  const element = h(
    "div.stack",
    {},
    chosen,
    h("p.note", {}, `${uses}You can also drag a tile, and the tunnel beyond it follows.`),
    layouts.length > 0 && h("div.chips", {}, layouts),
    h(
      "div.chips",
      {},
      button(".chip", () => bend(root, -TURN), [icon("anticlockwise"), "Turn"], { "aria-label": "Turn anticlockwise" }),
      button(".chip", () => bend(root, TURN), [icon("clockwise"), "Turn"], { "aria-label": "Turn clockwise" }),
      button(".chip", () => keep(mirrored(board, desk.state.arrangement)), [icon("mirror"), "Mirror"]),
      button(".chip", () => keep({}), "Straighten"),
    ),
  );
  if (board.places.some(({ name }) => name === lastChosen)) choose(lastChosen);
  return {
    element,
    touch({ place }) {
      if (place) choose(place.name);
      return true;
    },
    drag: (place, to, dropped) => (dropped ? keep : desk.lay)(aimed(board, desk.state.arrangement, place, to)),
  };
}
