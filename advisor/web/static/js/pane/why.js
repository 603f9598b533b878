// More about a plan: the coming round.

import { fill, h } from "../dom.js";
import { arrowsOf, reasons, taskHeading } from "./parts.js";

/** @import { Desk, Plan, Task } from "../types.js" */
/** @typedef {{round: {player: string, text: string}[]}} Why */

/** @param {Desk} desk @param {Plan} plan @returns {Task} */
export function explaining(desk, plan) {
  const body = h("div.stack", {}, h("p.card.waiting.thinking", {}, "Looking ahead…"));
  const asked = { steps: plan.steps.map(({ text }) => text), version: desk.state.version };
  desk.mark({ arrows: arrowsOf(plan.steps) });
  desk.api.post("/why", asked).then((/** @type {Why} */ { round }) => {
    fill(
      body,
      round.length > 0 && [
        h("h3", {}, "The coming round"),
        h(
          "ul.reasons",
          {},
          round.map(({ player, text }) => h("li", {}, h("b", {}, `${player}: `), text)),
        ),
      ],
    );
  });
  return { element: h("div.stack", {}, taskHeading("Why this plan", desk.close), reasons(plan.reasons), body) };
}
