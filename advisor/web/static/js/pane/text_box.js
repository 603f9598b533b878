// A line to type, for whatever taps cannot say.

import { Refusal } from "../api.js";
import { capital, h } from "../dom.js";

const PAUSE = 350; // milliseconds without a key, after which the text is read back

/**
 * @param {object} options
 * @param {string} options.label
 * @param {(text: string) => unknown} options.onText
 * @param {string} [options.value]
 * @param {string} [options.hint]
 * @param {string} [options.action] on its button
 * @param {string[]} [options.completions]
 * @param {(text: string) => Promise<string>} [options.read] says how the text would be taken
 */
export function textBox({ label, onText, value = "", hint = "", action = "Enter", completions = [], read }) {
  const list = h(
    "datalist",
    { id: `list-${Math.random()}` },
    completions.map((text) => h("option", { value: text })),
  );
  const attributes = {
    type: "text",
    value,
    maxlength: 2000,
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  };
  const input = /** @type {HTMLInputElement} */ (
    h("input", { ...attributes, list: completions.length > 0 && list.id })
  );
  const echo = h("p.note", { "aria-live": "polite" }, hint);
  let timer = 0;

  async function readBack() {
    const text = input.value.trim();
    let reading = hint;
    try {
      const words = text && (await read?.(text));
      if (words) reading = `Read as: ${words}`;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reading = capital(error.message);
    }
    if (text === input.value.trim()) echo.textContent = reading;
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(readBack, PAUSE);
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (input.value.trim()) onText(input.value.trim());
  };
  return h(
    "form.text-box",
    { onsubmit },
    h("label", {}, h("span", {}, label), input),
    h("button", {}, action),
    list,
    echo,
  );
}

/** A text box that is folded away, beside the taps that make the same line. @param {Parameters<typeof textBox>[0]} options */
export function orTyped(options) {
  return h("details", {}, h("summary", {}, "Type it instead"), textBox(options));
}

/** @param {import("../types.js").Desk} desk */
export function reader(desk) {
  return async (/** @type {string} */ entry) =>
    (await desk.api.post("/reading", { entry, version: desk.state.version })).reading;
}
