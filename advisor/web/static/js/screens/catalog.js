// The catalog: every card and number with its source, each to be confirmed or corrected by the owner.

import { Api } from "../api.js";
import { button, capital, fill, grouped, h } from "../dom.js";
import { GAMES } from "../games.js";
import { icon } from "../icons.js";
import { hush, say } from "../notices.js";
import { textBox } from "../pane/text_box.js";
import { homeLink } from "./frame.js";
import { pasting } from "./pasting.js";

/** @typedef {{key: string, label: string, text: string, words: string, line: string, source: string, topic: string, name: string | null, copies: number}} Value */
/** @typedef {{values: Value[], decks: Record<string, number>, confirmed: number, total: number, editable: boolean, version: string, changed?: boolean}} Catalog */

/** @type {Record<string, string>} */
const SOURCES = { rulebook: "From the rulebook", review: "From a review", "stand-in": "Stand-in", mine: "Yours" };

/** @param {string} game */
export function catalogScreen(game) {
  const api = new Api(`/catalog/${encodeURIComponent(game)}`);
  const main = h("main.stack.loose");
  let topic = "";
  /** @type {Value | undefined} */
  let opened;
  const paste = pasting(api, main, draw);

  /** @param {object} change */
  async function send(change) {
    const catalog = await api.post("", change);
    opened = undefined;
    hush();
    draw(catalog);
    say("Kept in your catalog. It holds from your next game on.");
  }

  /** @param {Value} value */
  function editor({ key, line, source }) {
    const act = (/** @type {string} */ action) => send({ action, key, was: line });
    return h(
      "div.card.stack",
      {},
      textBox({
        label: "What your copy says",
        value: line,
        action: "Save",
        onText: (text) => send({ action: "set", key, was: line, text }),
      }),
      source === "mine" && button("", () => act("reset"), "Take my entry out"),
      ["stand-in", "review"].includes(source) &&
        button("", () => act("confirm"), [icon("check"), "My copy says the same"]),
    );
  }

  /** @param {Catalog} catalog as a paste has left it */
  function saved({ changed, version }) {
    const undo = async () => {
      draw(await api.post("/undo", { version }));
      say("Your catalog is as it was before. The text is still in its box.");
    };
    const text = changed ? "Saved. It holds from your next game on." : "Your catalog has all of that already.";
    return h("div.row", { role: "status" }, h("b.what", {}, text), changed && button("", undo, "Undo"));
  }

  /** @param {Catalog} catalog */
  function draw(catalog) {
    const { values, decks, confirmed, total, editable } = catalog;
    const topics = grouped(values, (value) => value.topic);
    topic ||= values[0].topic;
    const redraw = (/** @type {string} */ chosen, /** @type {Value | undefined} */ value) => {
      [topic, opened] = [chosen, value];
      draw(catalog);
    };
    const chips = [...topics.keys()].map((name) =>
      button(".chip", () => redraw(name, undefined), capital(name), { "aria-pressed": name === topic }),
    );
    const rows = (topics.get(topic) ?? []).flatMap((value) => {
      const name = value.key in decks ? value.name : value.label;
      const what = h(
        "span.what",
        {},
        name && h("b", {}, `${capital(name)}: `),
        value.words || value.text,
        value.copies > 1 && ` ×${value.copies}`,
      );
      const content = [what, h("small.source", { class: value.source }, SOURCES[value.source])];
      if (!editable) return [h("div.row", {}, content)];
      const row = button(".row", () => redraw(topic, value === opened ? undefined : value), content, {
        "aria-expanded": value === opened,
      });
      return value === opened ? [row, editor(value)] : [row];
    });
    const hint = "Type it as it is printed. It takes the place of the stand-in that is most like it.";
    const adding =
      editable &&
      topic in decks &&
      textBox({
        label: "Add a card of your copy",
        hint,
        action: "Add",
        onText: (text) => send({ action: "set", key: topic, text }),
      });
    fill(
      main,
      h(
        "div.stack",
        {},
        h("progress", { value: confirmed, max: total, "aria-label": "Confirmed" }),
        h(
          "p",
          {},
          `${confirmed} of ${total} cards and numbers come from the rulebook or from you. A stand-in is our guess, not the real card.`,
        ),
        h(
          "p.note",
          {},
          editable ? "Tap one to confirm or correct it." : "This is the shipped catalog, which cannot be changed.",
        ),
      ),
      catalog.changed !== undefined && saved(catalog),
      editable && paste.box(),
      h("div.chips", { role: "group", "aria-label": "Topic" }, chips),
      h("section.stack", {}, h("h2", {}, capital(topic)), adding, h("div.rows", {}, rows)),
    );
  }

  paste.show();
  document.title = `Catalog · ${GAMES[game]?.title ?? ""}`;
  return h(
    "div.page",
    {},
    h("header.bar", {}, homeLink(), h("h1", {}, h("small", {}, GAMES[game]?.title), "The catalog")),
    main,
  );
}
