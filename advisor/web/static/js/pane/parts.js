// Small things that several of the pane's tasks show.

import { capital, h } from "../dom.js";
import { icon, symbol } from "../icons.js";
import { close } from "../navigation.js";
import { prefer, preferred } from "../store.js";
import { button } from "../taps.js";

/** @import { Child } from "../dom.js" */
/** @import { Step } from "../types.js" */

const MODES = { plan: "Plan", hints: "Hints", tutor: "Tutor" };

/** A task's heading, with the way out of it. @param {string} title @param {() => void} [leave] */
export function taskHeading(title, leave = close) {
  const back = button(".plain.square", () => leave(), icon("close"), { "aria-label": "Close" });
  return h("div.task-heading", {}, h("h2", { tabindex: -1 }, title), back);
}

/** For an answer that has not come, or is a refusal. @param {{error?: string}} answer @param {string} [words] */
export function awaiting({ error }, words = "") {
  return error ? h("p.card", {}, capital(error)) : h("p.card.waiting.thinking", {}, words);
}

/** @param {Child[]} sentences */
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

/** @param {Step} step @param {Child} [more] */
export function stepWords({ label, words, pictures, guess }, more) {
  const drawn = pictures.filter(({ path }) => path).map(symbol);
  return h(
    "span.what",
    {},
    capital(label),
    drawn.length > 0 && h("span.pictures", {}, drawn),
    words && h("small", {}, ` ${capital(words)}`),
    guessed(guess),
    more,
  );
}

/** A plan's steps, numbered as their arrows are. @param {Step[]} steps @param {(at: number) => Child} [more] */
export function numbered(steps, more) {
  return h(
    "ol.steps",
    {},
    steps.map((step, at) => h("li", {}, stepWords(step), more?.(at))),
  );
}

/** @param {Step[]} steps @param {string} [kind] */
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

/** @param {boolean} practice */
export function adviceKey(practice) {
  return practice ? "advice in practice" : "advice at the table";
}

/** How much the advisor says unasked. A practice game starts with hints alone. @param {boolean} practice */
export function adviceMode(practice) {
  return preferred(adviceKey(practice), practice ? "hints" : "plan");
}

/** @param {boolean} practice */
export function modeSwitcher(practice) {
  return switcher("How much the advisor says", MODES, adviceMode(practice), (mode) =>
    prefer(adviceKey(practice), mode),
  );
}
