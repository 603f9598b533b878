// The guesses that this game leans on. Each is confirmed, retyped or dropped, or else left open.

import { capital, grouped, h } from "../dom.js";
import { Form } from "../forms/form.js";
import { readBack } from "../forms/typing.js";
import { icon } from "../icons.js";
import { close } from "../navigation.js";
import { view } from "../store.js";
import { button, entering } from "../taps.js";
import { modeSwitcher } from "./parts.js";

/** @import { Desk, Guess, Pane, Table } from "../types.js" */

const NOTE = "Confirm each, or retype it as printed. A step that uses an open guess says so.";
const DROPPING = " A card that you drop is played by hand.";

/** @param {Desk} desk @returns {Pane} */
export function checking(desk) {
  const { guesses, checking: isDue } = /** @type {Table} */ (desk.state.table);
  const looking = view("guesses", "", { label: "" }); // of the one that is being retyped
  const formOf = (/** @type {Guess} */ { label }) => new Form(desk.about("guesses", label, capital(label)), []);
  const retyped = guesses.find(({ label }) => label === looking.label) ?? guesses.find((guess) => formOf(guess).draft);
  const entryOf = (/** @type {Guess} */ guess) => `check ${guesses.indexOf(guess) + 1} ${formOf(guess).typed.trim()}`;
  const cancel = (/** @type {Guess} */ guess) => [formOf(guess).discard(), (looking.label = "")];

  const row = (/** @type {Guess} */ guess) => {
    const [{ title, words, state, droppable, label, text }, number, form] = [
      guess,
      guesses.indexOf(guess) + 1,
      formOf(guess),
    ];
    const named = (/** @type {string} */ verb, /** @type {boolean} */ pressed) => ({
      "aria-label": `${verb} ${label}`,
      title: verb,
      "aria-pressed": pressed,
    });
    const answer = (/** @type {string} */ word) => async () =>
      (await desk.enter(word === "yes" && form.typed.trim() ? entryOf(guess) : `check ${word} ${number}`)) &&
      cancel(guess);
    const drawn = (/** @type {HTMLElement} */ box, /** @type {boolean} */ isNew) =>
      isNew && box.querySelector("input")?.select();
    return [
      h(
        "div.row",
        { class: state, "data-key": label },
        h("span.what", {}, title && h("b", {}, `${capital(title)}: `), words),
        droppable && entering(".square", answer("drop"), icon("close"), named("Drop", state === "dropped")),
        button(
          ".square",
          () => (looking.label = guess === retyped ? "" : label),
          icon("pencil"),
          named("Retype", guess === retyped),
        ),
        entering(".square", answer("yes"), icon("check"), named("Confirm", state === "confirmed")),
      ),
      guess === retyped &&
        h(
          "div.stack",
          { "data-key": label, drawn },
          form.textBox(`${capital(label)}, as printed`, text),
          readBack(desk, form.typed.trim() && entryOf(guess)),
        ),
    ];
  };
  const groups = [...grouped(guesses, ({ group }) => group)].map(([group, rows]) =>
    h("section", { "data-key": group }, h("h3", {}, group), rows.map(row)),
  );
  const open = guesses.filter(({ state }) => state === "open").length;
  const leave = async () => [isDue && (await desk.enter("check done")), close()];
  const dock = retyped
    ? [
        button("", () => cancel(retyped), "Cancel"),
        formOf(retyped).main("Keep", async () => (await desk.enter(entryOf(retyped))) && cancel(retyped)),
      ]
    : [
        open > 0 && entering("", () => desk.enter("check yes"), "Confirm the rest"),
        entering(".primary", leave, open ? `Play with ${open} open` : "Play", { "data-main": "" }),
      ];
  const heading = h("h2", { tabindex: -1 }, "Do our guesses match your box?");
  const mode = isDue && [h("p.note", {}, "How much should the advisor say in this game?"), modeSwitcher(false)];
  return {
    key: "guesses",
    content: h(
      "div.stack.guesses",
      {},
      mode,
      heading,
      h("p.note", {}, NOTE, guesses.some(({ droppable }) => droppable) && DROPPING),
      groups,
    ),
    dock,
    alone: true,
  };
}
