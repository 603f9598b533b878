// A form has one draft, whether it is tapped or typed, and its main button enters that draft.
//
// Its builders fall into sections, one for each field. A section has one part, or several if its builders have a
// joiner. Only a section that the player has changed is in the draft, so the others follow the table.

import { capital, grouped, h } from "../dom.js";
import { icon } from "../icons.js";
import { say } from "../notices.js";
import { store } from "../store.js";
import { button, entering } from "../taps.js";
import { drawBlank, isFilled, lineOf, optionAt, places, taking, wordsOf } from "./blank.js";
import { textBox } from "./typing.js";

/** @import { Builder, Draft, Filling, Part, Section } from "../types.js" */

export class Form {
  /**
   * @param {{key: string, title: string, stamp: string}} about it lasts for as long as its stamp holds
   * @param {Builder[]} builders
   */
  constructor(about, builders) {
    this.about = about;
    this.fields = grouped(builders, ({ field }) => field);
  }

  /** @returns {Draft | undefined} */
  get draft() {
    return store.drafts[this.about.key];
  }

  get typed() {
    return this.draft?.typed ?? "";
  }

  /** The line of each section that has been changed. What is typed for the whole form counts as one. */
  get lines() {
    const typed = this.typed.trim();
    const lines = this.#changed.map(([field, builders]) => {
      const [{ joiner, prefix, rows }, parts] = [builders[0], this.#counted(field)];
      const line = [typed, ...parts.map(([builder, part]) => partLine(builder, part))].filter(Boolean).join(joiner);
      return /** @type {[string, string]} */ ([
        field,
        (parts[0]?.[0].prefix ?? prefix) + (line || (rows ? "none" : "")),
      ]);
    });
    return new Map(lines.length || !typed ? lines.filter(([, line]) => line) : [["", typed]]);
  }

  get words() {
    const sections = this.#changed.map(([field, builders]) => {
      const parts = this.#counted(field).map(([builder, part]) => partWords(builder, part, builders.length > 1));
      const { label, rows } = builders[0];
      const named = this.fields.size > 1 && builders.length === 1 && builders[0].blanks.length > 0;
      return (named ? `${label}: ` : "") + (parts.join("; ") || (rows ? "none" : ""));
    });
    return [this.typed.trim(), ...sections].filter(Boolean).join("; ");
  }

  /** The label of a blank that has to be filled first. */
  get missing() {
    const parts = this.#changed.flatMap(([field]) => this.#counted(field));
    return parts.flatMap(([{ blanks }, part]) => blanks.filter((blank, at) => !isFilled(blank, part.fillings[at])))[0]
      ?.label;
  }

  /** The places that it can use, and those that it has. */
  get overlay() {
    const inHand = [...this.fields.keys()].flatMap((field) => this.#inHand(field)[0].blanks);
    const parts = [...this.fields.keys()].flatMap((field) => this.#parts(field));
    const chosen = parts.flatMap(([{ blanks }, part]) =>
      blanks.flatMap((blank, at) => places(blank, part.fillings[at].taken)),
    );
    return { open: inHand.flatMap((blank) => places(blank)), chosen };
  }

  /** @param {import("../types.js").Touch} touch @returns {boolean} whether it has a use for it */
  touch = ({ place }) =>
    [...this.fields.keys()].some((field) =>
      this.#inHand(field)[0].blanks.some((blank, at) => {
        const text = place && optionAt(blank, place.name);
        if (text) this.#take(field, at, text);
        return Boolean(text);
      }),
    );

  /** Text and taps make one card together, if a card can have several parts. @param {string} text @param {boolean} [mayBeEmpty] */
  type(text, mayBeEmpty = false) {
    if (this.#changed.some(([, [{ joiner }]]) => !joiner)) say("What you type takes the place of what you tapped.");
    this.#change((draft) => {
      draft.typed = text;
      for (const [field, [{ joiner }]] of this.fields) if (!joiner) delete draft.sections[field];
    });
    if (!text && !mayBeEmpty && !this.#changed.length) this.discard();
  }

  /** A blank keeps what it had under another kind. @param {string} field @param {string} kind a builder's label */
  choose(field, kind) {
    const [was, { fillings }] = this.#inHand(field);
    this.#edit(field, (section, builders) => {
      const builder = builders.find(({ label }) => label === kind) ?? builders[0];
      const next = { ...newPart(builder), counts: !builder.rows };
      if (!builder.joiner) {
        const handed = (section.handed ??= {});
        was.blanks.forEach((blank, at) => (handed[keyOf(blank, at)] = fillings[at]));
        next.fillings = builder.blanks.map((blank, at) => handed[keyOf(blank, at)] ?? next.fillings[at]);
      }
      const kept = this.#counted(field).filter(
        ([each, part]) => each.joiner && isComplete(each, part) && (part.isSet || !each.blanks.length),
      );
      section.parts = [...(builder.joiner ? kept.map(([, part]) => part) : []), next];
      section.at = section.parts.length - 1;
    });
  }

  /** Takes out each section that was begun from other values than the table has now. @returns {string[]} their labels */
  dropStale() {
    const stale = this.#changed.filter(([field, builders]) => this.draft?.sections[field].basis !== basisOf(builders));
    for (const [field] of stale) this.#change((draft) => delete draft.sections[field]);
    if (stale.length && !this.#changed.length) this.discard();
    return stale.map(([, [{ label }]]) => label);
  }

  discard = () => void delete store.drafts[this.about.key];

  /** @param {string} label @param {string} [first] its text until that is changed */
  textBox(label, first = "") {
    return textBox(label, this.draft ? this.typed : first, (text) => this.type(text, Boolean(first)));
  }

  draw() {
    const sections = [...this.fields].map(([field, builders]) => this.#drawSection(field, builders));
    return [sections, this.draft && button(".plain.quiet", this.discard, [icon("undo"), "Start this again"])];
  }

  /**
   * The main button. The draft is gone once `send` has succeeded.
   * @param {string} label
   * @param {(lines: Map<string, string>) => Promise<unknown>} send
   * @param {string} [otherwise] what it enters while nothing has been changed; without this, it waits
   */
  main(label, send, otherwise) {
    const { lines, missing } = this;
    const said = missing ? `Choose: ${missing}` : this.words || otherwise;
    const act = async () => (await send(lines)) !== false && this.discard();
    return entering(".primary.sends", act, [h("span", {}, label), said && h("small", {}, said)], {
      disabled: Boolean(missing) || (!lines.size && otherwise === undefined),
      "data-key": `send ${this.about.key}`,
      "data-sends": "",
    });
  }

  get #changed() {
    return [...this.fields].filter(([field]) => this.draft?.sections[field]);
  }

  /** @param {string} field @returns {Section} */
  #section(field) {
    const builders = this.fields.get(field) ?? [];
    const drafted = this.draft?.sections[field];
    if (drafted?.parts.every(({ kind }) => builders.some(({ label }) => label === kind))) return drafted;
    const held = builders.flatMap((each) =>
      (each.rows ?? []).map((row) => ({ ...newPart(each, row), counts: true, isSet: true })),
    );
    return { parts: [...held, newPart(builders[0])], at: held.length };
  }

  /** @param {string} field @returns {[Builder, Part][]} */
  #parts(field) {
    const builders = this.fields.get(field) ?? [];
    return this.#section(field).parts.map((part) => [
      builders.find(({ label }) => label === part.kind) ?? builders[0],
      part,
    ]);
  }

  /** @param {string} field */
  #counted(field) {
    return this.#parts(field).filter(([, part]) => part.counts);
  }

  /** @param {string} field */
  #inHand(field) {
    return this.#parts(field)[this.#section(field).at];
  }

  /** @param {(draft: Draft) => void} edit */
  #change(edit) {
    const { key, title, stamp } = this.about;
    const draft = (store.drafts[key] ??= { title, stamp, words: "", typed: "", sections: {} });
    edit(draft);
    draft.words = this.words;
  }

  /** @param {string} field @param {(section: Section, builders: Builder[]) => void} edit */
  #edit(field, edit) {
    const [section, builders] = [this.#section(field), this.fields.get(field) ?? []];
    this.#change((draft) => {
      draft.sections[field] = Object.assign(section, { basis: section.basis ?? basisOf(builders) });
      if (!builders[0].joiner && draft.typed) say(`What you tap takes the place of "${draft.typed}".`);
      if (!builders[0].joiner) draft.typed = "";
      edit(section, builders);
    });
  }

  /** @param {string} field @param {number} at @param {Filling} filling */
  #put(field, at, filling) {
    this.#edit(field, (section) => {
      const part = Object.assign(section.parts[section.at], { counts: true, isSet: true });
      part.fillings[at] = filling;
    });
  }

  /** In a list, an option of the first blank has a line of its own. @param {string} field @param {number} at @param {string} text */
  #take(field, at, text) {
    const [builder, part] = this.#inHand(field);
    if (builder.rows && !at) {
      const own = this.#parts(field).findIndex(
        ([each, { fillings }]) => each === builder && fillings[0].taken[0] === text,
      );
      if (own >= 0) this.#edit(field, (section) => (section.at = own));
      else if (part.fillings[0].taken.length) this.choose(field, builder.label);
    }
    this.#put(field, at, taking(builder.blanks[at], this.#inHand(field)[1].fillings[at], text));
  }

  /** @param {string} field @param {number} at */
  #takeOut(field, at) {
    this.#edit(field, (section) => {
      const [builder] = this.#inHand(field);
      if (at === section.at) section.parts[at] = newPart(builder);
      else section.parts.splice(at, 1);
      if (at < section.at) section.at -= 1;
    });
  }

  /** @param {string} field @param {Builder[]} builders */
  #drawSection(field, builders) {
    const [[builder, part], { joiner }] = [this.#inHand(field), builders[0]];
    const kinds = builders.map(({ label, blanks }) => {
      const isChosen = label === builder.label && (part.counts || blanks.length > 0);
      return button(".chip", () => this.choose(field, label), label, { "aria-pressed": isChosen });
    });
    const blanks = builder.blanks.map((blank, at) =>
      drawBlank(
        blank,
        part.fillings[at],
        `${field} ${builder.label} ${at}`,
        (text) => this.#take(field, at, text),
        (filling) => this.#put(field, at, filling),
      ),
    );
    const listed = this.#parts(field).map(([each, its], at) => {
      const words = partWords(each, its, builders.length > 1);
      const attributes = { "aria-label": `Take out ${words}`, "data-key": `${at} ${its.kind}` };
      return its.counts && button(".chip", () => this.#takeOut(field, at), [words, icon("close")], attributes);
    });
    const another = () => this.#edit(field, (section) => (section.at = section.parts.push(newPart(builder)) - 1));
    const mayAdd = joiner && !builder.rows && builder.blanks.length > 0 && part.counts && isComplete(builder, part);
    return h(
      "section.builder",
      { "data-key": field },
      builders.length > 1 || !blanks.length
        ? h("div.chips.kinds", {}, kinds)
        : this.fields.size > 1 && builder.label !== builder.blanks[0].label && h("h3.minor", {}, builder.label),
      blanks,
      joiner &&
        h(
          "div.chips.tray",
          {},
          listed.some(Boolean) ? listed : h("span.note", {}, "None yet"),
          mayAdd && button(".chip.plain", another, [icon("plus"), "Another"]),
        ),
    );
  }
}

/** @param {import("../types.js").Blank} blank @param {number} at */
function keyOf({ label, kind, options }, at) {
  return JSON.stringify([at, label, kind, options.map(({ text }) => text)]);
}

/** @param {Builder[]} builders */
function basisOf(builders) {
  return JSON.stringify(
    builders.map(({ template, rows, blanks }) => [template, rows, blanks.map(({ value }) => value)]),
  );
}

/** @param {Builder} builder @param {string[][]} [row] @returns {Part} */
function newPart({ label, blanks }, row) {
  const fillings = blanks.map(({ value }, at) => ({ taken: [...(row?.[at] ?? value)], typed: "" }));
  return { kind: label, fillings, counts: false, isSet: false };
}

/** @param {Builder} builder @param {Part} part */
function isComplete({ blanks }, { fillings }) {
  return blanks.every((blank, at) => isFilled(blank, fillings[at]));
}

/** @param {Builder} builder @param {Part} part */
function partLine({ template, blanks }, { fillings }) {
  const texts = blanks.map((blank, at) => lineOf(blank, fillings[at]));
  return template.replaceAll("{}", () => texts.shift() ?? "").trim();
}

/** @param {Builder} builder @param {Part} part @param {boolean} named */
function partWords({ label, blanks }, { fillings }, named) {
  const words = blanks.map((blank, at) => (isFilled(blank, fillings[at]) ? wordsOf(blank, fillings[at]) : "…"));
  return capital([(named || !blanks.length) && label, words.filter(Boolean).join(", ")].filter(Boolean).join(": "));
}
