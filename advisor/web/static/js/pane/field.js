// One blank of a builder, and what taps have put in it.

import { button, capital, h } from "../dom.js";
import { icon, symbol } from "../icons.js";
import { say } from "../notices.js";

/** @import { Field, Option } from "../types.js" */

const FEW = 8; // a count with no more values than this shows them all
const UNKNOWN = "?"; // holds the place of a card that is not known

export class Blank {
  /** @param {Field} field @param {() => void} onChange */
  constructor(field, onChange) {
    this.field = field;
    this.onChange = onChange;
    this.taken = [...field.value];
    this.single = !["some", "many", "places"].includes(field.kind);
    this.onBoard = field.kind.startsWith("place");
  }

  get complete() {
    return this.taken.length >= (this.single ? 1 : this.field.least);
  }

  get text() {
    return this.taken.join(this.field.joiner) || this.field.empty;
  }

  /** The places that stand for its options, or for those that are taken. @param {boolean} taken */
  places(taken) {
    const options = this.onBoard ? this.field.options.filter(({ text }) => !taken || this.taken.includes(text)) : [];
    return options.flatMap(placesOf);
  }

  /** @param {string} place @returns {boolean} whether it stands for an option */
  touch(place) {
    const option = this.onBoard && this.field.options.find((each) => placesOf(each).includes(place));
    if (option) this.#take(option.text);
    return Boolean(option);
  }

  /** @param {string} text */
  #take(text) {
    if (this.single) this.taken = [text];
    else if (this.field.kind !== "many" && this.taken.includes(text)) this.taken.splice(this.taken.indexOf(text), 1);
    else if (this.taken.length < this.field.most) this.taken.push(text);
    else if (this.taken.includes(UNKNOWN)) this.taken[this.taken.indexOf(UNKNOWN)] = text;
    else say(`${this.field.label}: there is room for ${this.field.most}. Take one out first.`, true);
    this.onChange();
  }

  /** @param {number} number among its builder's blanks */
  draw(number) {
    const { field } = this;
    return h("fieldset.field", {}, h("legend", {}, field.label), this.#controls(`${number} ${field.label}`));
  }

  /** @param {string} key */
  #controls(key) {
    const { kind, options, least, most, label } = this.field;
    if (kind === "text") {
      const onchange = (/** @type {{target: HTMLInputElement}} */ event) => this.#take(event.target.value);
      return h("input", { type: "text", value: this.taken[0], "aria-label": label, "data-key": key, onchange });
    }
    if (this.onBoard)
      return h(
        "p.taken",
        {},
        this.taken.length ? h("b", {}, this.taken.join(", ")) : "",
        h("span.note", {}, "Tap it on the board."),
      );
    if (kind === "count" && most - least >= FEW) return this.#stepper(key);
    const numbers = Array.from({ length: most - least + 1 }, (_, at) => String(least + at));
    const all = kind === "count" ? numbers.map((text) => ({ text, label: text, kind: "count", details: {} })) : options;
    const chips = all.map((option) => {
      const at = this.taken.indexOf(option.text);
      const order = option.kind === "role" && at >= 0 && h("b.order", {}, at + 1);
      return chip(option, () => this.#take(option.text), order, {
        "aria-pressed": kind === "many" ? undefined : at >= 0,
        "data-key": `${key} ${option.text}`,
      });
    });
    return [kind === "many" && this.#tray(key), h("div.chips", {}, chips)];
  }

  /** What has been taken so far, each to be put back by a tap. @param {string} key */
  #tray(key) {
    const chips = this.taken.map((text, at) => {
      const option = this.field.options.find((each) => each.text === text) ?? {
        text,
        label: text,
        kind: "",
        details: {},
      };
      const remove = () => {
        this.taken.splice(at, 1);
        this.onChange();
      };
      return chip(option, remove, icon("close"), {
        "aria-label": `Take out ${option.label}`,
        "data-key": `${key} taken ${at}`,
      });
    });
    return h("div.chips.tray", {}, chips.length ? chips : h("span.note", {}, "None yet"));
  }

  /** @param {string} key */
  #stepper(key) {
    const [{ least, most, label }, now] = [this.field, Number(this.taken[0] ?? this.field.least)];
    const step = (/** @type {number} */ by, /** @type {string} */ name, /** @type {string} */ words) =>
      button(".square", () => this.#take(String(Math.min(most, Math.max(least, now + by)))), icon(name), {
        "aria-label": `${label}: ${words}`,
        "data-key": `${key} ${name}`,
      });
    return h(
      "div.stepper",
      {},
      step(-1, "minus", "one fewer"),
      h("output", {}, this.taken[0] ?? "?"),
      step(1, "plus", "one more"),
    );
  }
}

/** @param {Option} option @returns {string[]} */
function placesOf(option) {
  return option.details.places ?? [option.text];
}

/** @param {Option} option @param {() => void} onclick @param {import("../dom.js").Child} more @param {import("../dom.js").Attributes} attributes */
function chip({ text, label, kind, details }, onclick, more, attributes) {
  const picture = details.path ? symbol(details) : icon(text);
  return button(".chip", onclick, [picture, h("span", {}, capital(label)), more], {
    class: kind,
    "data-tint": text,
    title: details.text,
    ...attributes,
  });
}
