// The catalog: every card and number with its source, each to be confirmed or corrected by the owner.

import { Api } from "../api.js";
import { capital, grouped, h } from "../dom.js";
import { download } from "../files.js";
import { Form } from "../forms/form.js";
import { textBox } from "../forms/typing.js";
import { GAMES } from "../games.js";
import { isApp } from "../host.js";
import { icon } from "../icons.js";
import { awaiting } from "../pane/parts.js";
import { sharing } from "../pane/sharing.js";
import { say } from "../notices.js";
import { open, task } from "../navigation.js";
import { loaded, store, view } from "../store.js";
import { button, entering, isBusy } from "../taps.js";
import { homeLink } from "./frame.js";
import { pasteBox, proofreading } from "./pasting.js";

/** @typedef {{key: string, label: string, text: string, words: string, line: string, source: string, topic: string, name: string | null, copies: number}} Value */
/** @typedef {{values: Value[], decks: Record<string, number>, confirmed: number, total: number, editable: boolean, version: string, changed?: boolean, told?: string[], isUndone?: boolean}} Catalog */

/** @type {Record<string, string>} */
const SOURCES = { rulebook: "From the rulebook", review: "From a review", "stand-in": "Stand-in", mine: "Yours" };

/** @param {string} game */
export function catalogScreen(game) {
  const api = new Api(`/catalog/${game}`);
  const looking = view("catalog", "", { topic: "", opened: "", sought: "" });
  /** As the last edit has left it. @type {Catalog | undefined} */
  let edited;

  /** @param {object} change */
  async function send(change) {
    edited = await api.post("", change);
    looking.opened = "";
  }

  /** @param {string} key @param {string} title */
  const formOf = (key, title) => new Form({ key, title, stamp: key === title ? "" : "card" }, []);

  /** A draft goes with the card that it was for. @param {Value[]} values */
  function sweep(values) {
    for (const [key, { stamp, title, words }] of Object.entries(store.drafts)) {
      if (stamp !== "card" || values.some((value) => `${value.key} ${value.line}` === key)) continue;
      delete store.drafts[key];
      say(`"${title}" is no longer in the catalog, so your draft for it (${words}) was put aside.`, "lasting");
    }
  }

  /** @param {Value} value */
  function editor({ key, line, source, copies }) {
    const [form, act] = [
      formOf(`${key} ${line}`, line),
      (/** @type {string} */ action) => () => send({ action, key, was: line }),
    ];
    return h(
      "div.card.stack",
      { "data-form": "", "data-key": `${key} ${line}` },
      form.textBox(copies > 1 ? "What one of these copies says" : "What your copy says", line),
      form.main("Save", () => send({ action: "set", key, was: line, text: form.typed })),
      form.draw(),
      !form.draft &&
        source === "mine" &&
        entering("", act("reset"), copies > 1 ? `Take my ${copies} copies out` : "Take my entry out"),
      !form.draft &&
        ["stand-in", "review"].includes(source) &&
        entering("", act("confirm"), [icon("check"), "My copy says the same"]),
    );
  }

  /** @param {Catalog} catalog @param {Value} value */
  function row({ decks, editable }, value) {
    const [name, id] = [value.key in decks ? value.name : value.label, `${value.key} ${value.line} ${value.source}`];
    const content = [
      h(
        "span.what",
        {},
        name && h("b", {}, `${capital(name)}: `),
        value.words || value.text,
        value.copies > 1 && ` ×${value.copies}`,
      ),
      h("small.source", { class: value.source }, SOURCES[value.source]),
    ];
    const isOpen = id === looking.opened || formOf(`${value.key} ${value.line}`, "").draft !== undefined;
    if (!editable) return h("div.row", {}, content);
    return [
      button(".row", () => (looking.opened = isOpen ? "" : id), content, { "aria-expanded": isOpen, "data-key": id }),
      isOpen && editor(value),
    ];
  }

  /** @param {string} topic */
  function adding(topic) {
    const form = formOf(topic, topic);
    return h(
      "div.stack",
      { "data-form": "", "data-key": topic },
      h(
        "div.inline",
        {},
        form.textBox("Add a card of your copy"),
        form.main("Add", () => send({ action: "set", key: topic, text: form.typed })),
      ),
      h("p.note", {}, "Type it as it is printed. It takes the place of the stand-in that is most like it."),
    );
  }

  /** What the last edit did, and the way back. @param {Catalog} catalog */
  function outcome({ changed, version, told = [], isUndone }) {
    const undo = async () => (edited = { ...(await api.post("/undo", { version })), changed: false, isUndone: true });
    const saved = ["Saved for your next game.", ...told].join(" ");
    const text = changed ? saved : isUndone ? "Your catalog is as it was before." : "Your catalog has that already.";
    return h(
      "div.row.saving",
      { role: "status" },
      h("b.what", {}, text),
      changed && entering("", undo, "Undo", { "data-key": version }),
      changed && isApp && entering("", () => download("/backup"), "Save a backup"),
    );
  }

  /** @param {Catalog} catalog */
  function listing(catalog) {
    const { values, decks, confirmed, total, editable } = catalog;
    if (!isBusy) sweep(values);
    const topics = grouped(values, (value) => value.topic);
    const [topic, sought] = [
      topics.has(looking.topic) ? looking.topic : values[0].topic,
      looking.sought.trim().toLowerCase(),
    ];
    const fits = (/** @type {Value} */ { label, line, words }) =>
      sought.split(" ").every((word) => `${label} ${line} ${words}`.toLowerCase().includes(word));
    const shown = sought
      ? [...grouped(values.filter(fits), (value) => value.topic)]
      : [/** @type {const} */ ([topic, topics.get(topic) ?? []])];
    const choose = (/** @type {string} */ name) => Object.assign(looking, { topic: name, sought: "" });
    const chips = [...topics.keys()].map((name) =>
      button(".chip", () => choose(name), capital(name), { "aria-pressed": !sought && name === topic }),
    );
    return [
      h(
        "div.stack",
        {},
        h("progress", { value: confirmed / total, "aria-label": "Confirmed" }),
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
      editable && pasteBox(api),
      isApp &&
        values.some(({ source }) => source === "mine") &&
        button(".row", () => [open({ kind: "sharing" }), scrollTo(0, 0)], [
          icon("share"),
          h("span.what", {}, "Share my box"),
        ]),
      h(
        "div.stack",
        { "data-key": "finding" },
        textBox("Search", looking.sought, (text) => (looking.sought = text)),
        h("div.chips", { role: "group", "aria-label": "Topic" }, chips),
      ),
      shown.map(([name, listed]) =>
        h(
          "section.stack",
          { "data-key": name },
          h("h2", {}, capital(name)),
          editable && !sought && name in decks && adding(name),
          h(
            "div.rows",
            {},
            listed.map((value) => row(catalog, value)),
          ),
        ),
      ),
      !shown.length && h("p", {}, "No card or number has those words."),
      catalog.changed !== undefined && outcome(catalog),
    ];
  }

  /** @param {Catalog} [catalog] */
  function shared(catalog) {
    const note = "The link holds the cards and numbers that you have entered for this game.";
    const { content, dock } = sharing(api, "Share my box", note, catalog?.version ?? "");
    return h("div.card.stack", {}, content, h("div.buttons", {}, dock));
  }

  document.title = `Catalog · ${GAMES[game]?.title ?? ""}`;
  return () => {
    const answer = loaded("catalog", "", () => api.get(""));
    const catalog = edited ?? answer.value;
    const opened = task && (task.kind === "sharing" ? shared(catalog) : proofreading(api, (saved) => (edited = saved)));
    const content = opened || (catalog ? listing(catalog) : awaiting(answer));
    const bar = h("header.bar", {}, homeLink(), h("h1", {}, h("small", {}, GAMES[game]?.title), "The catalog"));
    return h("div.page", {}, bar, h("main.stack.loose", { "aria-busy": isBusy }, content));
  };
}
