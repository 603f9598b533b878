// More about a plan: the coming round, and the stand-ins that it rests on, each of which can be corrected.

import { capital, fill, h } from "../dom.js";
import { arrowsOf, reasons, taskHeading } from "./parts.js";
import { textBox } from "./text_box.js";

/** @import { Desk, Plan, Task } from "../types.js" */
/** @typedef {{round: {player: string, text: string}[], stand_ins: {key: string, label: string, text: string}[]}} Why */

/** @param {Desk} desk @param {Plan} plan @returns {Task} */
export function explaining(desk, plan) {
  const body = h("div.stack", {}, h("p.card.waiting.thinking", {}, "Looking ahead…"));
  const asked = { steps: plan.steps.map(({ text }) => text), version: desk.state.version };
  desk.mark({ arrows: arrowsOf(plan.steps) });
  desk.api.post("/why", asked).then((/** @type {Why} */ { round, stand_ins: standIns }) => {
    const boxes = standIns.map(({ key, label, text }) =>
      textBox({
        label: capital(label),
        value: text,
        action: "Keep",
        onText: (real) => desk.enter(`card ${key} ${real}`),
      }),
    );
    const guesses = "These are our guesses, and not the real cards. Change each to what your copy says, and keep it.";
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
      h("h3", {}, boxes.length ? "Stand-ins that it rests on" : "Its steps use no stand-in"),
      boxes.length > 0 && [h("p.note", {}, guesses), ...boxes],
    );
  });
  return { element: h("div.stack", {}, taskHeading("Why this plan", desk.close), reasons(plan.reasons), body) };
}
