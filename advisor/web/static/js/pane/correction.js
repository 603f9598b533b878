// Correcting whatever was touched, so that the advisor's table is the real one again.

import { h } from "../dom.js";
import { Form } from "../forms/form.js";
import { icon } from "../icons.js";
import { say } from "../notices.js";
import { loaded } from "../store.js";
import { button, isBusy } from "../taps.js";
import { awaiting, taskHeading } from "./parts.js";

/** @import { Desk, Pane, Task } from "../types.js" */

/** With no setting, what else there is to correct. @param {Desk} desk @param {string} [setting] */
export function corrections({ api, state }, setting = "") {
  return loaded(`corrections ${setting}`, state.version, () => api.get("/corrections", { setting }));
}

/** @param {Desk} desk @param {Task} task @returns {Pane} */
export function correcting(desk, { subject, title }) {
  const answer = corrections(desk, subject);
  const form = new Form(desk.about("correction", subject, title), answer.value ?? []);
  for (const label of answer.isFresh && !isBusy ? form.dropStale() : [])
    say(`“${label}” has changed meanwhile, so your change to it was put aside.`, "lasting");
  const main = form.main("Correct the table", (lines) => desk.enter(`set ${[...lines.values()].join("\n")}`));
  const content = [taskHeading(`Correct: ${title}`), answer.value ? form.draw() : awaiting(answer)];
  return {
    content,
    dock: main,
    overlay: form.overlay,
    isTall: Boolean(answer.value) && !form.overlay.open.length,
    touch: (touch) => form.touch(touch) || form.draft !== undefined,
  };
}

/** @param {Desk} desk @returns {Pane} */
export function otherCorrections(desk) {
  const rows = Object.entries(corrections(desk).value?.others ?? {}).map(([subject, title]) =>
    button(".row", () => desk.open({ kind: "correction", subject, title }), [h("span.what", {}, title), icon("right")]),
  );
  const note = h("p.note", {}, "For anything that you can see, tap it, and then “Correct this”. These are the rest.");
  return { content: [taskHeading("Correct the table"), note, h("div.rows", {}, rows)] };
}
