// The end of a game, and the cards that it showed for the owner to keep.

import { Api } from "../api.js";
import { capital, h } from "../dom.js";
import { icon } from "../icons.js";
import { start } from "../screens/home.js";
import { loaded, view } from "../store.js";
import { entering, link } from "../taps.js";

/** @import { Desk, Pane, Table } from "../types.js" */

/** @param {Desk} desk @param {Table} table @returns {Pane} */
export function ending({ api, state: { game, mode, version } }, { result, ending: cause, turn }) {
  const looking = view("ending", version, { kept: /** @type {number[]} */ ([]) });
  /** @type {{key: string, text: string, words: string}[]} */
  const shown = loaded("cards shown", version, () => api.get("/cards").finally(() => (looking.kept = []))).value ?? [];
  const rows = shown.map(({ words, ...card }, at) => {
    const keep = () =>
      new Api(`/catalog/${game}`).post("", { action: "set", ...card }).then(() => looking.kept.push(at));
    const isKept = looking.kept.includes(at);
    const content = [
      h("span.what", {}, words),
      h("small", {}, isKept ? "Kept" : card.key),
      icon(isKept ? "check" : "plus"),
    ];
    return entering(".row", keep, content, { disabled: isKept, "data-key": at });
  });
  const won = result === "won";
  const note = h("p.note", {}, "Tap each one that is in your box, and the advisor will plan with it from now on.");
  const rematch = () => start({ game, mode: "new", like: api.root.split("/").pop() });
  return {
    key: "ending",
    content: [
      h(
        "section.card.result",
        { class: result },
        icon(won ? "trophy" : "warning"),
        h("h2", {}, won ? "You won" : "You lost"),
        h("p", {}, `${capital(cause ?? "")}, in turn ${turn}.`),
      ),
      rows.length > 0 && [h("h2.minor", {}, "Cards that this game showed"), note, h("div.rows", {}, rows)],
    ],
    dock: [
      ["new", "join"].includes(mode) ? entering("", rematch, "Rematch") : link("", "/", "Another game"),
      link(".primary", `${api.root}/review`, "Review the game"),
    ],
  };
}
