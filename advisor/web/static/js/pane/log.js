// The log of entries, any of which can be amended.

import { button, grouped, h } from "../dom.js";
import { icon } from "../icons.js";
import { taskHeading } from "./parts.js";
import { textBox } from "./text_box.js";

/** @import { Desk, Line, Task } from "../types.js" */

/** The latest first, with the changes of seat among them. @param {Desk} desk @param {Line[]} log */
export function logList(desk, log) {
  const entries = log.map((line) => ({
    place: line.number,
    turn: line.turn,
    row: button(".row", () => desk.open(() => amending(desk, line)), [
      h("small", {}, line.number),
      h("span.what", {}, line.spoken || line.text, line.remark && h("small", {}, ` (${line.remark})`)),
      icon("pencil"),
    ]),
  }));
  const now = desk.state.table?.turn ?? 0;
  const changes = desk.state.seat_changes.map(({ after, turn, text }) => ({
    place: after + 0.5,
    turn: Math.min(turn, now),
    row: h("p.note", {}, text),
  }));
  const all = [...entries, ...changes].sort((one, other) => one.place - other.place).reverse();
  const turns = [...grouped(all, ({ turn }) => (turn ? `Turn ${turn}` : "Set-up"))];
  return turns.length
    ? turns.map(([title, lines]) =>
        h(
          "section.stack",
          {},
          h("h2.minor", {}, title),
          h(
            "div.rows",
            {},
            lines.map(({ row }) => row),
          ),
        ),
      )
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
