// The log of entries, any of which can be amended.

import { button, grouped, h } from "../dom.js";
import { icon } from "../icons.js";
import { taskHeading } from "./parts.js";
import { textBox } from "./text_box.js";

/** @import { Desk, Line, Task } from "../types.js" */

/** The latest first. @param {Desk} desk @param {Line[]} log */
export function logList(desk, log) {
  const row = (/** @type {Line} */ line) =>
    button(".row", () => desk.open(() => amending(desk, line)), [
      h("small", {}, line.number),
      h("span.what", {}, line.text),
      icon("pencil"),
    ]);
  const turns = [...grouped([...log].reverse(), ({ turn }) => (turn ? `Turn ${turn}` : "Set-up"))];
  return turns.length
    ? turns.map(([title, lines]) => h("section.stack", {}, h("h2.minor", {}, title), h("div.rows", {}, lines.map(row))))
    : [h("p.note", {}, "Nothing has been entered yet.")];
}

/** @param {Desk} desk @param {Line} line @returns {Task} */
function amending(desk, { number, text }) {
  const amend = (/** @type {string} */ entry) => desk.enter(`amend ${number} ${entry}`);
  const hint = "The later entries are played again after it. If one of them no longer fits, nothing changes.";
  return {
    element: h(
      "div.stack",
      {},
      taskHeading(`Amend entry ${number}`, desk.close),
      textBox({ label: "What really happened", value: text, hint, action: "Amend", onText: amend }),
    ),
    dock: h(
      "div.buttons",
      {},
      button("", () => amend("none"), [icon("close"), "Take this entry out"]),
    ),
  };
}
