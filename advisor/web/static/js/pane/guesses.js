// The guesses that this game leans on. Each is confirmed, retyped or dropped, or else left open.

import { button, capital, grouped, h } from "../dom.js";
import { icon } from "../icons.js";
import { reader, textBox } from "./text_box.js";

/** @import { Desk, Guess, Table, Task } from "../types.js" */

const NOTE =
  "Confirm each, retype it as printed, or drop a card to play it by hand. A step that uses an open guess says so.";

export class Guesses {
  /** They were brought back from the menu. */
  asked = false;
  /** Kept through a redrawing, with what has been typed. @type {{row: string, box: HTMLElement} | undefined} */
  #retyping;

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  /** @param {Table} table @returns {Task} */
  draw({ guesses, checking }) {
    const { desk } = this;
    desk.mark({});
    const groups = [...grouped(guesses, ({ group }) => group)].map(([group, rows]) =>
      h("section", {}, h("h3", {}, group), ...rows.map((row) => this.#row(row, guesses.indexOf(row) + 1))),
    );
    const open = guesses.filter(({ state }) => state === "open").length;
    const leave = () => {
      [this.asked, this.#retyping] = [false, undefined];
      return checking ? desk.enter("check done") : desk.close();
    };
    const heading = h("h2", { tabindex: -1 }, "Do our guesses match your box?");
    return {
      element: h("div.stack.guesses", {}, heading, h("p.note", {}, NOTE), groups),
      dock: h(
        "div.buttons",
        {},
        open > 0 && button("", () => desk.enter("check yes"), "Confirm the rest"),
        button(".primary", leave, open ? `Play with ${open} open` : "Play", { "data-key": "main" }),
      ),
    };
  }

  /** @param {Guess} guess @param {number} number */
  #row({ title, words, state, droppable, label, text }, number) {
    const { desk } = this;
    /** @param {string} picture @param {string} verb @param {boolean} pressed @param {() => unknown} act */
    const tool = (picture, verb, pressed, act) =>
      button(".square", act, icon(picture), { "aria-label": `${verb} ${label}`, title: verb, "aria-pressed": pressed });
    const retyping = this.#retyping?.row === number + label ? this.#retyping.box : undefined;
    const retype = () => {
      const box = textBox({
        label: `${capital(label)}, as printed`,
        value: text,
        action: "Keep",
        read: (typed) => reader(desk)(`check ${number} ${typed}`),
        onText: async (typed) => (await desk.enter(`check ${number} ${typed}`)) && retyped(),
      });
      this.#retyping = retyping ? undefined : { row: number + label, box };
      desk.check();
      box.querySelector("input")?.select();
      box.scrollIntoView({ block: "center" });
    };
    const retyped = () => {
      this.#retyping = undefined;
      desk.check();
    };
    const row = h(
      "div.row",
      { class: state },
      h("span.what", {}, title && h("b", {}, `${capital(title)}: `), words),
      droppable && tool("close", "Drop", state === "dropped", () => desk.enter(`check drop ${number}`)),
      tool("pencil", "Retype", Boolean(retyping), retype),
      tool("check", "Confirm", state === "confirmed", () => desk.enter(`check yes ${number}`)),
    );
    return [row, retyping];
  }
}
