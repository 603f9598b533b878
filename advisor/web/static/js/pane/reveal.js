// Saying which card the table showed: one of the likeliest, one that is built by taps, or its text.

import { button, h, percent } from "../dom.js";
import { hasIcon, icon } from "../icons.js";
import { building } from "./builder.js";
import { stepWords, taskHeading } from "./parts.js";
import { reader, textBox } from "./text_box.js";

/** @import { Desk, Question, Step, Table, Task } from "../types.js" */

const MOST_OFFERS = 60;

/** @param {Desk} desk @param {Step} step @param {Step[]} [before] are entered with it */
function offer(desk, step, before = []) {
  const { text, label, chance } = step;
  const words = [...label.toLowerCase().split(/\W+/), ...text.split(" ")];
  const content = [
    icon(words.find(hasIcon) ?? ""),
    stepWords(step),
    chance !== null && h("small", {}, percent(chance)),
  ];
  return button(".offer", () => desk.enter([...before.map((each) => each.text), text].join("; ")), content, {
    "data-tint": words[0],
    "data-step": text,
  });
}

/** @param {Desk} desk @param {Table} table @param {Question & {offers: Step[]}} question */
export function asking(desk, table, question) {
  const other = () => desk.open(() => describing(desk, table, question));
  return {
    element: h(
      "section.card.question",
      {},
      h("h2", {}, question.prompt),
      h(
        "div.offers",
        {},
        question.offers.slice(0, MOST_OFFERS).map((step) => offer(desk, step)),
      ),
    ),
    dock: h(
      "div.buttons",
      {},
      button(question.offers.length ? "" : ".primary", other, [
        icon("pencil"),
        question.offers.length ? "Something else" : "Enter it",
      ]),
      question.default !== null && button("", () => desk.enter("?"), "Don't know"),
    ),
  };
}

/** @param {Desk} desk @param {Table} table @param {Question} question @returns {Task} */
function describing(desk, { builders }, { prompt, hint, completions }) {
  const onLine = (/** @type {string} */ line) => desk.enter(line);
  const built = builders.length ? building(builders, { action: "Enter", onLine, mark: desk.mark }) : undefined;
  const typed = textBox({
    label: "Or type it as it is printed",
    hint,
    completions,
    read: reader(desk),
    onText: onLine,
  });
  return { ...built, element: h("div.stack", {}, taskHeading(prompt, desk.close), built?.element, typed) };
}

/** One tap enters a plan and the card that it turns. @param {Desk} desk @param {Step[]} plan @param {NonNullable<Table["ahead"]>} ahead */
export function askingAhead(desk, plan, { prompt, offers }) {
  return h(
    "section.card.question",
    {},
    h("h2", {}, `Then: ${prompt}`),
    h("p.note", {}, "Play the plan on the table, and tap the card. If it is not here, tap “Follow the plan”."),
    h(
      "div.offers",
      {},
      offers.slice(0, MOST_OFFERS).map((step) => offer(desk, step, plan)),
    ),
  );
}
