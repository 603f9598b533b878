// Who should do what, and the pace.

import { capital, fill, h } from "../dom.js";
import { taskHeading } from "./parts.js";

/** @import { Advice, Desk, Task } from "../types.js" */

/** In the turn in which it is first told, or changes. @param {Advice} advice */
export function newAims({ new_aims, all_new }) {
  const title = all_new ? "The game plan" : "The game plan changes";
  return new_aims.length > 0 && h("section.card.stack", {}, h("h2.minor", {}, title), aims(new_aims));
}

/** @param {Desk} desk @returns {Task} */
export function gamePlan(desk) {
  const body = h("div.stack", {}, h("p.card.waiting.thinking", {}, "Playing the game on from here…"));
  desk.api.post("/game-plan", {}).then(
    (/** @type {{aims: string[], outlook: string[]}} */ told) =>
      fill(
        body,
        aims(told.aims),
        told.outlook.map((sentence) => h("p", {}, sentence)),
        h("p.note", {}, "This is drawn from quick games that the advisor has played on from here."),
      ),
    (error) => fill(body, h("p.card", {}, capital(error.message))),
  );
  return { element: h("div.stack", {}, taskHeading("The game plan", desk.close), body) };
}

/** @param {string[]} lines each starts with its heading and a colon */
function aims(lines) {
  return h(
    "ul.reasons",
    {},
    lines.map((line) => h("li", {}, h("b", {}, line.split(":", 1)), line.slice(line.indexOf(":")))),
  );
}
