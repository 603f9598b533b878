// Small things that several of the pane's tasks show.

import { button, capital, h } from "../dom.js";
import { icon, symbol } from "../icons.js";

/** @import { Child } from "../dom.js" */

/** A task's heading, with the way out of it. @param {string} title @param {() => void} close @param {Child} [more] */
export function taskHeading(title, close, more) {
  const back = button(".plain.square", close, icon("close"), { "aria-label": "Close" });
  return h("div.task-heading", {}, h("h2", { tabindex: -1 }, title), more, back);
}

/** @param {string[]} sentences */
export function reasons(sentences) {
  return (
    sentences.length > 0 &&
    h(
      "ul.reasons",
      {},
      sentences.map((sentence) => h("li", {}, sentence)),
    )
  );
}

/** @param {string} guess a step's */
export function guessed(guess) {
  return guess && h("span.guess", {}, ` ${guess}`);
}

/** @param {import("../types.js").Step} step @param {Child} [more] */
export function stepWords({ label, words, pictures, guess }, more) {
  const drawn = pictures.filter(({ path }) => path).map(symbol);
  return h(
    "span.what",
    {},
    capital(label),
    guessed(guess),
    drawn.length > 0 && h("span.pictures", {}, drawn),
    words && h("small", {}, capital(words)),
    more,
  );
}

/** A plan's steps, numbered as their arrows are. @param {import("../types.js").Step[]} steps @param {(at: number) => Child | Child[]} [more] */
export function numbered(steps, more) {
  return h(
    "ol.steps",
    {},
    steps.map((step, at) => h("li", {}, stepWords(step), more?.(at))),
  );
}

/** @param {import("../types.js").Step[]} steps @param {string} [kind] */
export function arrowsOf(steps, kind) {
  return steps.map(({ path }, at) => ({ path, number: at + 1, kind }));
}

/** @param {string} label @param {Record<string, string>} choices their labels, by value @param {string} chosen @param {(value: string) => void} choose */
export function switcher(label, choices, chosen, choose) {
  const buttons = Object.entries(choices).map(([value, text]) =>
    button("", () => choose(value), text, { "aria-pressed": value === chosen }),
  );
  return h("div.switcher", { role: "group", "aria-label": label }, buttons);
}
