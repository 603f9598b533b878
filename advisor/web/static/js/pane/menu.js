// The things that a game needs only now and then.

import { button, h } from "../dom.js";
import { GAMES } from "../games.js";
import { icon } from "../icons.js";
import { arranging } from "./arranging.js";
import { inviting, seatCard } from "./devices.js";
import { gamePlan } from "./game_plan.js";
import { taskHeading } from "./parts.js";
import { reader, textBox } from "./text_box.js";

/** @import { Board, Desk, Task } from "../types.js" */

/** @param {Desk} desk @returns {Task} */
export function menu(desk) {
  const { game, table, seats } = desk.state;
  /** @param {string} picture @param {string} text @param {() => Task} task */
  const opens = (picture, text, task) =>
    button(".row", () => desk.open(task), [icon(picture), h("span.what", {}, text)]);
  /** @param {string} picture @param {string} text @param {string} href */
  const link = (picture, text, href) => h("a.button.row", { href }, icon(picture), h("span.what", {}, text));
  const rows = [
    opens("phone", "Add a device", () => inviting(desk)),
    table &&
      GAMES[game].painter.arranged &&
      opens("clockwise", "Arrange the map", () => arrangingInPlay(desk, table.board)),
    !!table?.guesses.length && button(".row", desk.check, [icon("check"), h("span.what", {}, "Check our guesses")]),
    !!table?.deciding && opens("hint", "The game plan", () => gamePlan(desk)),
    table && opens("keyboard", "Type an entry", () => typing(desk)),
    table && link("chart", "Review this game", `${location.pathname}/review`),
    link("cards", "The catalog of cards", `/catalog/${game}`),
  ];
  return {
    element: h(
      "div.stack",
      {},
      taskHeading("More", desk.close),
      h("div.rows", {}, rows),
      seats.length > 0 && seatCard(desk),
    ),
  };
}

/** @param {Desk} desk @param {Board} board @returns {Task} */
function arrangingInPlay(desk, board) {
  const task = arranging(desk, board);
  const element = h("div.stack", {}, taskHeading("Arrange the map", desk.close), task.element);
  return { ...task, element, dock: h("div.buttons", {}, button(".primary", desk.close, "Done")), lasting: true };
}

/** @param {Desk} desk @returns {Task} */
function typing(desk) {
  const hint =
    'As in the terminal: steps with ; between them, "set" and a correction, or "card" and a value of the catalog.';
  const box = textBox({ label: "Entry", hint, read: reader(desk), onText: (text) => desk.enter(text, true) });
  return { element: h("div.stack", {}, taskHeading("Type an entry", desk.close), box) };
}
