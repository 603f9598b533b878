// A whole box as one text, and the table in which its owner proofreads it. The device keeps the text and the choices.

import { button, capital, fill, h } from "../dom.js";
import { hush, report } from "../notices.js";
import { prefer, preferred } from "../preferences.js";

/** @typedef {{text?: string, section?: string, flavour?: string[], out?: boolean}} Choice */
/** @typedef {{text: string, choices: Record<number, Choice>, anew: boolean}} Draft */
/** @typedef {{section: string, title: string, text: string, copies: number | null, source: string}} Printed */
/** @typedef {{key: number, state: string, card: Printed, name: string, words: string, reason: string, stories: string[], set_aside: string[], assumed: string[], by_hand: string | null}} Row */
/** @typedef {{rows: Row[], notes: string[], sections: string[], earlier: boolean}} Proof */

const PLAIN = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

/**
 * @param {import("../api.js").Api} api
 * @param {HTMLElement} main
 * @param {(catalog: any) => void} drawCatalog
 */
export function pasting(api, main, drawCatalog) {
  const stored = `pasted ${api.root}`;
  /** @type {Draft} */
  let draft = JSON.parse(preferred(stored, '{"text": "", "choices": {}, "anew": false}'));
  /** @type {Map<number, string>} the rows that are being mended, each with its text so far */
  const mending = new Map();
  /** @type {number[]} rows keep their places, so that none moves under a finger */
  let order = [];
  let busy = false;

  /** @param {Draft} next */
  const keep = (next) => prefer(stored, JSON.stringify((draft = next)));

  /** One request at a time, so a double tap acts once. @param {() => Promise<unknown>} work */
  async function once(work) {
    if (busy) return;
    main.setAttribute("aria-busy", String((busy = true)));
    await work().finally(() => main.setAttribute("aria-busy", String((busy = false))));
  }

  /** The table has a place of its own in the browser's history, so Back leads to the text. */
  async function show() {
    order = [];
    const proof = sessionStorage.getItem(stored) && (await api.post("/text", draft).catch(report));
    if (proof) draw(proof);
    else drawCatalog(await api.get(""));
  }
  addEventListener("popstate", ({ state }) => {
    sessionStorage.setItem(stored, state ?? "");
    if (!busy) show();
  });

  function box() {
    /** @param {{target: HTMLTextAreaElement}} event */
    const oninput = ({ target }) => keep({ ...draft, text: target.value, anew: false });
    const read = async () => {
      const proof = await api.post("/text", draft);
      history.pushState("open", "");
      sessionStorage.setItem(stored, "open");
      order = [];
      mending.clear();
      hush();
      draw(proof);
      scrollTo(0, 0);
    };
    const placeholder = "Scan or type the cards, with each deck under its name.";
    const area = h("textarea", { rows: 5, placeholder, oninput, ...PLAIN }, draft.text);
    return h(
      "section.card.stack",
      {},
      h("label.stack", {}, h("b", {}, "Paste your whole box"), area),
      button(".primary", () => once(read), "Read it"),
    );
  }

  /** @param {Partial<Draft>} change @param {number} [key] of the row that it settles */
  function revise(change, key = -1) {
    return once(async () => {
      const proof = await api.post("/text", { ...draft, ...change });
      keep({ ...draft, ...change });
      mending.delete(key);
      hush();
      draw(proof);
    });
  }

  /** @param {Row} row @param {Proof} proof */
  function choices({ key, state, card, name, stories, by_hand }, proof) {
    const choose = (/** @type {Choice} */ choice) =>
      revise({ choices: { ...draft.choices, [key]: { ...draft.choices[key], ...choice } } }, key);
    const chip = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
      button(".chip", act, label, { "data-key": `${key} ${label}` });
    const mend = (/** @type {string | undefined} */ text) => {
      if (text === undefined) mending.delete(key);
      else mending.set(key, text);
      draw(proof);
      main.querySelector(`textarea[data-key="${key}"]`)?.closest("label")?.click();
    };
    if (state === "left out") return [chip("Take it in", () => choose({ out: false }))];
    if (mending.has(key)) {
      const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) => mending.set(key, target.value);
      const area = h("textarea", { rows: 4, "data-key": key, oninput, ...PLAIN }, mending.get(key));
      return [
        h("label", {}, h("small", {}, "The card, with its name first"), area),
        chip("Read again", () => choose({ text: mending.get(key), flavour: [] })),
        chip("Cancel", () => mend(undefined)),
      ];
    }
    const flavour = [...(draft.choices[key]?.flavour ?? []), ...stories];
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose({ section: target.value });
    const decks = ["", ...proof.sections].map((value) => h("option", { value }, capital(value) || "Which deck?"));
    return [
      stories.length > 0 && chip("Only flavour", () => choose({ flavour })),
      card.section ? chip("Mend", () => mend(card.source)) : h("select", { onchange, "aria-label": "Deck" }, decks),
      by_hand && chip("By hand", () => (name ? choose({ text: by_hand, flavour: [] }) : mend(`Its name${by_hand}`))),
      chip("Leave out", () => choose({ out: true })),
    ];
  }

  /** @param {Row} row @param {Proof} proof */
  function entry(row, proof) {
    const { card, state, reason, stories } = row;
    const deck = capital(card.section || "no deck") + ((card.copies ?? 1) > 1 ? ` ×${card.copies}` : "");
    const unread = `${stories.length ? "Flavour, or a rule?" : "Not read:"} ${reason}`;
    const doubts = [...row.set_aside.map((text) => `Set aside as flavour: ${text}`), ...row.assumed];
    return h(
      "li.card.proof",
      { "data-state": state },
      h("p", {}, h("small", {}, deck), card.title && h("b", {}, ` ${card.title}`), `\n${card.text}`),
      h(
        "div.reading",
        {},
        h("p", {}, state === "left out" ? "Left out." : reason ? unread : row.words),
        row.words && doubts.map((text) => h("p.note", {}, text)),
      ),
      h("div.chips", {}, choices(row, proof)),
    );
  }

  /** @param {Proof} proof */
  function draw(proof) {
    const { rows, notes, earlier } = proof;
    if (!order.length) order = rows.map((row) => row.key);
    const byKey = new Map(rows.map((row) => [row.key, row]));
    const read = rows.filter((row) => row.words).length;
    const unread = rows.filter((row) => !row.words && row.state !== "left out").length;
    const save = async () => {
      const catalog = await api.post("/text", { ...draft, save: true });
      await new Promise((done) => [addEventListener("popstate", done, { once: true }), history.back()]);
      drawCatalog(catalog);
      scrollTo(0, 0);
    };
    const anew = h("input", { type: "checkbox", checked: draft.anew, onchange: () => revise({ anew: !draft.anew }) });
    const label = mending.size ? "Finish mending first" : `Save ${read}${unread ? `, without ${unread} unread` : ""}`;
    fill(
      main,
      h("p", {}, "Compare each card with its reading. The doubtful ones come first. Nothing is saved yet."),
      h(
        "ol.stack",
        {},
        order.flatMap((key) => byKey.get(key) ?? []).map((row) => entry(row, proof)),
      ),
      h(
        "div.stack",
        {},
        notes.map((text) => h("p", {}, capital(text))),
        earlier && h("label.option", {}, anew, "Drop my earlier cards of these decks"),
      ),
      h(
        "div.buttons.saving",
        {},
        button("", () => history.back(), "The text"),
        button(".primary", () => once(save), label, { disabled: !read || mending.size > 0 }),
      ),
    );
  }

  return { box, show };
}
