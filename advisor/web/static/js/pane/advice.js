// The plan with its reasons and its rivals, or else the hints that lead up to it.

import { button, capital, h } from "../dom.js";
import { icon } from "../icons.js";
import { guessed, numbered, reasons } from "./parts.js";
import { explaining } from "./why.js";

/** @import { Advice, Desk, Plan } from "../types.js" */

/** @type {Record<string, string>} */
const STOPS = { reveal: "The plan goes on once the card is known." };

/** @param {Desk} desk @param {Plan} plan @param {number} [count] */
export function follow(desk, plan, count = plan.steps.length) {
  return desk.enter(
    plan.steps
      .slice(0, count)
      .map(({ text }) => text)
      .join("; "),
  );
}

/** @param {Desk} desk @param {Advice} advice @param {number} shown which of its plans @param {(plan: number) => void} show */
export function planCard(desk, advice, shown, show) {
  const plan = advice.plans[shown];
  const beside = (/** @type {number} */ at) => {
    const { cost } = plan.steps[at];
    const upTo = button(".plain.square", () => follow(desk, plan, at + 1), icon("upTo"), {
      "aria-label": `Enter the plan up to step ${at + 1}`,
      title: "Enter the plan up to here",
    });
    return [
      h("small", {}, [cost, plan.spare.includes(at) && "spare"].filter(Boolean).join(", ")),
      plan.steps.length > 1 && upTo,
    ];
  };
  const think = (/** @type {HTMLElement} */ pressed) => {
    pressed.textContent = "Thinking…";
    return desk.change("/thought", {});
  };
  const longer = button(".plain", () => think(longer), "Think longer");
  const why = button(".plain", () => desk.open(() => explaining(desk, plan)), "Why?");
  const rival = (/** @type {Plan} */ each, /** @type {number} */ at) =>
    button(
      ".row",
      () => show(at),
      h(
        "span.what",
        {},
        each.steps.flatMap(({ spoken, guess }, place) => [place > 0 && " · ", spoken, guessed(guess)]),
        h("small.rating", {}, at ? capital(each.margin) : "Back to the best plan"),
      ),
      {
        "aria-pressed": at === shown,
        "data-key": `plan ${at}`,
      },
    );
  return [
    h(
      "section.card.plan",
      {},
      h("div.task-heading", {}, h("h2", {}, shown ? `Another plan: ${plan.margin}` : "The plan"), chance(plan)),
      numbered(plan.steps, beside),
      Object.hasOwn(STOPS, plan.stops_at) && h("p.note", {}, STOPS[plan.stops_at]),
      reasons([...plan.reasons, ...(advice.weighing ? [advice.weighing] : [])]),
      !shown && (advice.pace || advice.alone) && h("p.note", {}, [advice.pace, advice.alone].filter(Boolean).join(" ")),
    ),
    h(
      "section.stack",
      {},
      h("div.task-heading", {}, advice.plans.length > 1 ? h("h2.minor", {}, "Compare") : h("span"), why, longer),
      advice.plans.length > 1 &&
        h("div.rows", {}, advice.plans.map(rival).slice(1), shown > 0 && rival(advice.plans[0], 0)),
    ),
  ];
}

/** @param {Plan} plan */
function chance({ odds }) {
  const [, first, interval] = /^([^(]*)\(?([^)]*)/.exec(odds) ?? [];
  return h(
    "p.odds",
    {},
    h("b", {}, capital(first.trim())),
    first.includes("%") && " to win",
    interval && h("small", {}, interval),
  );
}

/** @param {string[]} hints */
export function hintCard(hints) {
  return h(
    "section.card.hints",
    { "aria-live": "polite" },
    hints.map((hint) => h("p", {}, icon("hint"), hint)),
  );
}

/** @param {string} alarm */
export function alarmCard(alarm) {
  return h("p.card.alarm", { role: "alert" }, icon("warning"), alarm);
}
