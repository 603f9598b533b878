// The end of a game, and the cards that it showed for the owner to keep.

import { Api } from "../api.js";
import { button, capital, fill, h } from "../dom.js";
import { icon } from "../icons.js";

/** @import { Desk, Table } from "../types.js" */

/** @param {Desk} desk @param {Table} table */
export function ending(desk, { result, ending: cause, turn }) {
  const cards = h("section.stack");
  const catalog = new Api(`/catalog/${desk.state.game}`);

  async function offer() {
    /** @type {{key: string, text: string, words: string}[]} */
    const shown = await desk.api.get("/cards");
    const row = (/** @type {(typeof shown)[number]} */ { words, ...card }) =>
      button(".row", () => catalog.post("", { action: "set", ...card }).then(offer), [
        h("span.what", {}, words),
        h("small", {}, card.key),
        icon("plus"),
      ]);
    const note = h("p.note", {}, "Tap each one that is in your box, and the advisor will plan with it from now on.");
    fill(
      cards,
      shown.length ? [h("h2.minor", {}, "Cards that this game showed"), note, h("div.rows", {}, shown.map(row))] : [],
    );
  }

  offer();
  const won = result === "won";
  const card = h(
    "section.card.result",
    { class: result },
    icon(won ? "trophy" : "warning"),
    h("h2", {}, won ? "You won" : "You lost"),
    h("p", {}, `${capital(cause ?? "")}, in turn ${turn}.`),
  );
  const links = [
    h("a.button", { href: "/" }, "Another game"),
    h("a.button.primary", { href: `${location.pathname}/review` }, "Review the game"),
  ];
  return { element: h("div.stack", {}, card, cards), dock: h("div.buttons", {}, links) };
}
