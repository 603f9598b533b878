// A line to type, for whatever taps cannot say.

import { capital, h } from "../dom.js";
import { loaded } from "../store.js";

const PAUSE = 300; // milliseconds without a key, after which the text is read back
export const AS_TYPED = { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false" };

/**
 * It has no button of its own: Enter taps the main button of its form.
 * @param {string} label @param {string} value @param {(text: string) => void} onText @param {string} [key]
 */
export function textBox(label, value, onText, key = label) {
  const onkeydown = (/** @type {KeyboardEvent & {target: Element}} */ { key: pressed, isComposing, target }) => {
    const main = target.closest("[data-form]")?.querySelector("[data-sends]");
    if (pressed === "Enter" && !isComposing && main instanceof HTMLElement) main.click();
  };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => onText(target.value);
  const input = h("input", { type: "text", value, maxlength: 2000, "data-key": key, oninput, onkeydown, ...AS_TYPED });
  return h("label.text-box", { "data-key": `${key} box` }, h("span", {}, label), input);
}

let latest = "";

/** How a line would be taken. @param {import("../types.js").Desk} desk @param {string} entry @param {string} [hint] */
export function readBack(desk, entry, hint = "") {
  const { version } = desk.state;
  const request = async () => {
    await new Promise((done) => setTimeout(done, PAUSE));
    return entry === latest ? desk.api.post("/reading", { entry, version }) : {};
  };
  latest = entry;
  const { value, error, isFresh } = entry ? loaded("reading", `${version} ${entry}`, request) : {};
  const reading = error ? capital(error) : isFresh && value.reading ? `Read as: ${value.reading}` : hint;
  return h("p.note.read-back", { "aria-live": "polite" }, reading);
}
