// A whole box as one text, and the table in which its owner proofreads it. The device keeps the text and the choices.

import { capital, h } from "../dom.js";
import { AS_TYPED } from "../forms/typing.js";
import { close, moves, open, task } from "../navigation.js";
import { say } from "../notices.js";
import { awaiting } from "../pane/parts.js";
import { loaded, prefer, preferred, view } from "../store.js";
import { button, entering, perform } from "../taps.js";

/** @import { Api } from "../api.js" */
/** @typedef {{text?: string, section?: string, flavour?: string[], out?: boolean}} Choice */
/** @typedef {{text: string, choices: Record<number, Choice>, anew: boolean}} Paste */
/** @typedef {{section: string, title: string, text: string, copies: number | null, source: string}} Printed */
/** @typedef {{key: number, state: string, card: Printed, name: string, words: string, reason: string, stories: string[], set_aside: string[], assumed: string[], by_hand: string | null}} Row */
/** @typedef {{rows: Row[], notes: string[], sections: string[], earlier: boolean}} Proof */

const MOST_QUOTED = 3;

/** @param {Api} api @returns {Paste} */
const pasted = ({ root }) => JSON.parse(preferred(`pasted ${root}`, '{"text": "", "choices": {}, "anew": false}'));
/** @param {Api} api @param {Partial<Paste>} change */
const keep = (api, change) => prefer(`pasted ${api.root}`, JSON.stringify({ ...pasted(api), ...change }));
/** The rows that are being mended, each with its text so far. @param {Api} api */
const mends = ({ root }) => view("proof", root, { mending: /** @type {Record<number, string>} */ ({}) }).mending;
/** The latest reading. @type {Proof | undefined} */
let latest;
moves.addEventListener("screen", () => (latest = undefined));

/** @param {Api} api */
export function pasteBox(api) {
  const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
    keep(api, { text: target.value, anew: false });
  const read = async () => {
    latest = /** @type {Proof} */ (await api.post("/text", pasted(api)));
    const order = latest.rows.map(({ key }) => key);
    open({ kind: "proof", order });
    dropMends(api, order);
    scrollTo(0, 0);
  };
  const placeholder = "Scan or type the cards, with each deck under its name.";
  const area = h("textarea", { rows: 5, placeholder, oninput, value: pasted(api).text, ...AS_TYPED });
  return h(
    "section.card.stack",
    {},
    h("label.stack", {}, h("b", {}, "Paste your whole box"), area),
    entering(".primary", read, "Read it"),
  );
}

/** A card that is changed in the text is read afresh. @param {Api} api @param {number[]} keys of the rows that there are now */
function dropMends(api, keys) {
  const [{ choices }, mending] = [pasted(api), mends(api)];
  const gone = Object.keys({ ...choices, ...mending }).filter((key) => !keys.includes(+key));
  const saved = JSON.parse(preferred(`mended ${api.root}`, "[]"));
  const texts = gone
    .flatMap((key) => mending[+key] ?? choices[+key].text ?? [])
    .filter((text) => !saved.includes(text));
  for (const key of gone) [delete choices[+key], delete mending[+key]];
  keep(api, { choices });
  const quoted = texts.slice(0, MOST_QUOTED).map((text) => `"${text}"`);
  if (texts.length > MOST_QUOTED) quoted.push(`${texts.length - MOST_QUOTED} more`);
  if (texts.length)
    say(
      `A card that you changed in the text is read afresh. Your mending was put aside: ${quoted.join(", ")}`,
      "lasting",
    );
}

/** The rows keep the places that they had at first, so that none moves under a finger. @param {Api} api @param {(catalog: any) => void} onSaved */
export function proofreading(api, onSaved) {
  const paste = pasted(api);
  const answer = latest ? { value: latest, error: "" } : loaded("proof", "", () => api.post("/text", paste));
  if (!answer.value) return awaiting(answer, "Reading…");
  const { rows, notes, earlier, sections } = /** @type {Proof} */ (answer.value);
  const mending = mends(api);

  /** @param {Partial<Paste>} change @param {number} [key] of the row that it settles */
  async function revise(change, key = -1) {
    latest = await api.post("/text", { ...paste, ...change });
    keep(api, change);
    delete mending[key];
  }

  /** @param {Row} row */
  function choices({ key, state, card, name, stories, by_hand }) {
    const choose = (/** @type {Choice} */ choice) => () =>
      revise({ choices: { ...paste.choices, [key]: { ...paste.choices[key], ...choice } } }, key);
    if (state === "left out") return entering(".chip", choose({ out: false }), "Take it in");
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
      perform(choose({ section: target.value, ...(key in mending && { text: mending[key] }) }));
    const prompt = card.section ? "Move to…" : "Which deck?";
    const options = ["", ...sections].map((value) => h("option", { value }, capital(value) || prompt));
    const decks = h("select", { onchange, "aria-label": "Deck" }, options);
    if (key in mending) {
      const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) => (mending[key] = target.value);
      const drawn = (/** @type {HTMLElement} */ area, /** @type {boolean} */ isNew) => isNew && area.focus();
      return [
        h(
          "label",
          {},
          h("small", {}, "The card, with its name first"),
          h("textarea", { rows: 4, value: mending[key], oninput, drawn, ...AS_TYPED }),
        ),
        entering(".chip", choose({ text: mending[key], flavour: [] }), "Read again"),
        decks,
        button(".chip", () => delete mending[key], "Cancel"),
      ];
    }
    return [
      stories.length > 0 &&
        entering(".chip", choose({ flavour: [...(paste.choices[key]?.flavour ?? []), ...stories] }), "Only flavour"),
      card.section ? button(".chip", () => (mending[key] = card.source), "Mend") : decks,
      by_hand &&
        entering(
          ".chip",
          name ? choose({ text: by_hand, flavour: [] }) : () => (mending[key] = `Its name${by_hand}`),
          "By hand",
        ),
      paste.choices[key]?.text && entering(".chip", choose({ text: undefined, flavour: [] }), "As pasted"),
      entering(".chip", choose({ out: true }), "Leave out"),
    ];
  }

  /** @param {Row} row */
  function entry(row) {
    const { card, state, reason, stories } = row;
    const deck = capital(card.section || "no deck") + ((card.copies ?? 1) > 1 ? ` ×${card.copies}` : "");
    const unread = `${stories.length ? "Flavour, or a rule?" : "Not read:"} ${reason}`;
    const doubts = [...row.set_aside.map((text) => `Set aside as flavour: ${text}`), ...row.assumed];
    return h(
      "li.card.proof",
      { "data-state": state, "data-key": row.key },
      h("p", {}, h("small", {}, deck), card.title && h("b", {}, ` ${card.title}`), `\n${card.text}`),
      h(
        "div.reading",
        {},
        h("p", {}, state === "left out" ? "Left out." : reason ? unread : row.words),
        row.words && doubts.map((text) => h("p.note", {}, text)),
      ),
      h("div.chips", {}, choices(row)),
    );
  }

  const order = task?.order ?? [];
  const read = rows.filter((row) => row.words).length;
  const unread = rows.filter((row) => !row.words && row.state !== "left out").length;
  const isMending = rows.some(({ key }) => key in mending);
  const save = async () => {
    onSaved(await api.post("/text", { ...paste, save: true }));
    prefer(`mended ${api.root}`, JSON.stringify(Object.values(paste.choices).flatMap(({ text }) => text ?? [])));
    close();
    scrollTo(0, 0);
  };
  const anew = h("input", {
    type: "checkbox",
    checked: paste.anew,
    onchange: () => perform(() => revise({ anew: !paste.anew })),
  });
  const label = isMending ? "Finish mending first" : `Save ${read}${unread ? `, without ${unread} unread` : ""}`;
  return [
    h("p", {}, "Compare each card with its reading. The doubtful ones come first. Nothing is saved yet."),
    h("ol.stack", {}, [...rows].sort((one, other) => order.indexOf(one.key) - order.indexOf(other.key)).map(entry)),
    h(
      "div.stack",
      {},
      notes.map((text) => h("p", {}, capital(text))),
      earlier && h("label.option", {}, anew, "Drop my earlier cards of these decks"),
    ),
    h(
      "div.buttons.saving",
      {},
      button("", close, "The text"),
      entering(".primary", save, label, { disabled: !read || isMending }),
    ),
  ];
}
