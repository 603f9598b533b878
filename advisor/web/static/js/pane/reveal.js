// Saying which card the table showed: one of those on offer, one that is built by taps, or its text.

import { h, percent } from "../dom.js";
import { Form } from "../forms/form.js";
import { readBack } from "../forms/typing.js";
import { hasIcon, icon } from "../icons.js";
import { store, view } from "../store.js";
import { button, entering } from "../taps.js";
import { stepWords, taskHeading } from "./parts.js";

/** @import { Desk, Pane, Question, Step, Table } from "../types.js" */

const MOST_OFFERS = 60;

/** @param {Step} step */
export function offerFace(step) {
  const words = [...step.label.toLowerCase().split(/\W+/), ...step.text.split(" ")];
  const content = [
    icon(words.find(hasIcon) ?? ""),
    stepWords(step),
    step.chance !== null && h("small", {}, percent(step.chance)),
  ];
  return { content, attributes: { "data-tint": words[0], "data-step": step.text, "data-key": step.text } };
}

/** @param {Desk} desk @param {Step} step @param {string} [before] an entry that is made with it */
function offer(desk, step, before) {
  const { content, attributes } = offerFace(step);
  const act = async () => {
    if (!step.builder) return desk.enter([before, step.text].filter(Boolean).join("; "));
    if (before) await desk.enter(before);
    formOf(desk).choose("", step.builder);
    desk.open({ kind: "card" });
  };
  return entering(".offer", act, content, attributes);
}

/** @param {Desk} desk */
function formOf(desk) {
  const { builders, question } = /** @type {Table} */ (desk.state.table);
  return new Form(desk.about("card", "", question?.prompt ?? ""), builders);
}

/** A card that has run out in this turn leaves a gap, so that the others keep their places. @param {Desk} desk @param {Table} table @param {Question & {offers: Step[]}} question */
function inTheirPlaces(desk, { turn }, { key, offers }) {
  const [texts, kept] = [
    offers.map(({ text }) => text),
    view(`offers ${key}`, turn, { texts: /** @type {string[]} */ ([]) }),
  ];
  if (texts.some((text) => !kept.texts.includes(text))) kept.texts = texts;
  return kept.texts
    .slice(0, MOST_OFFERS)
    .map((text) => (texts.includes(text) ? offer(desk, offers[texts.indexOf(text)]) : h("span")));
}

/** @param {Desk} desk @param {Table} table @param {Question & {offers: Step[]}} question @returns {Pane} */
export function asking(desk, table, question) {
  const begun = store.drafts["card "]?.words;
  const words = begun ? `Go on with: ${begun}` : question.offers.length ? "Something else" : "Enter it";
  const offers = h("div.offers", {}, inTheirPlaces(desk, table, question));
  return {
    key: `question ${question.key} ${table.turn}`,
    content: h("section.card.question", {}, h("h2", {}, question.prompt), offers),
    dock: [
      button(question.offers.length ? "" : ".primary", () => desk.open({ kind: "card" }), [
        icon("pencil"),
        h("span", {}, words),
      ]),
      question.default !== null && entering("", () => desk.enter("?"), "Don't know", { "data-key": question.prompt }),
    ],
    overlay: {
      chosen: table.board.places
        .filter(({ name, details }) => question.prompt.split(" ").includes(details.tile ?? name))
        .map(({ name }) => name),
    },
  };
}

/** @param {Desk} desk @returns {Pane} */
export function describing(desk) {
  const [form, { prompt, hint }] = [formOf(desk), /** @type {Question} */ (desk.state.table?.question)];
  const line = [...form.lines.values()].join();
  const typed = [
    form.textBox("Type it as it is printed"),
    readBack(desk, form.typed.trim() && line, form.fields.size ? "Or put it together:" : hint),
  ];
  return {
    content: [taskHeading(prompt), typed, form.draw()],
    dock: form.main("Enter", () => desk.enter(line)),
    isTall: true,
  };
}

/** One tap enters a plan and the card that it turns. @param {Desk} desk @param {string} plan @param {NonNullable<Table["ahead"]>} ahead */
export function askingAhead(desk, plan, { prompt, offers }) {
  return h(
    "section.card.question",
    { "data-key": plan },
    h("h2", {}, `Then: ${prompt}`),
    h("p.note", {}, "Play the plan on the table, and tap the card. If it is not here, tap “Follow the plan”."),
    h(
      "div.offers",
      {},
      offers.slice(0, MOST_OFFERS).map((step) => offer(desk, step, plan)),
    ),
  );
}
