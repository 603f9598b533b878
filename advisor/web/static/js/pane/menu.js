// The things that a game needs only now and then.

import { h } from "../dom.js";
import { download } from "../files.js";
import { Form } from "../forms/form.js";
import { readBack } from "../forms/typing.js";
import { GAMES } from "../games.js";
import { isApp } from "../host.js";
import { icon } from "../icons.js";
import { button, entering, link } from "../taps.js";
import { corrections } from "./correction.js";
import { seatCard } from "./devices.js";
import { modeSwitcher, taskHeading } from "./parts.js";
import { sharing } from "./sharing.js";

/** @import { Desk, Pane } from "../types.js" */

/** @param {Desk} desk @returns {Pane} */
export function menu(desk) {
  const { game, table, seats, mode } = desk.state;
  /** @param {string} picture @param {string} text */
  const face = (picture, text) => [icon(picture), h("span.what", {}, text)];
  /** @param {string} picture @param {string} text @param {string} kind */
  const opens = (picture, text, kind) => button(".row", () => desk.open({ kind }), face(picture, text));
  const rows = [
    table && opens("pencil", "Correct the table", "corrections"),
    table?.deciding && opens("hint", "The game plan", "game plan"),
    table && GAMES[game].painter.arranged && opens("clockwise", "Arrange the map", "arranging"),
    table && table.guesses.length > 0 && opens("check", "Check our guesses", "guesses"),
    isApp ? table && opens("share", "Share this position", "sharing") : opens("phone", "Add a device", "invitation"),
    table && link(".row", `${desk.api.root}/review`, face("chart", "Review this game")),
    link(".row", `/catalog/${game}`, face("cards", "The catalog of cards")),
    table && opens("keyboard", "Type an entry", "typing"),
    table &&
      corrections(desk).value?.printout &&
      entering(".row", () => download(`${desk.api.root}/printout`), face("save", "Save the symbols, to print")),
  ];
  const content = [
    taskHeading("More"),
    modeSwitcher(mode === "practice"),
    seats.length > 0 && seatCard(desk),
    h("div.rows", {}, rows),
  ];
  return { content, isTall: true };
}

/** @param {Desk} desk @returns {Pane} */
export function sharingPosition({ api, state: { seat, version } }) {
  const secrets = seat ? " It holds your seat’s secrets too." : "";
  const note = `The link holds the table as it is now, and the cards that it is played with, but not the log.${secrets}`;
  return { ...sharing(api, "Share this position", note, `${seat} ${version}`), isTall: true };
}

/** @param {Desk} desk @returns {Pane} */
export function typing(desk) {
  const form = new Form(desk.about("typing", "", "Type an entry"), []);
  const [entry, hint] = [
    form.typed.trim(),
    'For those who like it: steps with ; between them, or "set" and a correction.',
  ];
  const content = [taskHeading("Type an entry"), form.textBox("Entry"), readBack(desk, entry, hint)];
  return { content, dock: form.main("Enter", () => desk.enter(entry, true)) };
}
