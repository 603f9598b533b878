// The plan with its reasons and its rivals, the hints that lead up to it, and what more the coach has to say.

import { capital, h } from "../dom.js";
import { icon } from "../icons.js";
import { close } from "../navigation.js";
import { loaded, view } from "../store.js";
import { button, entering } from "../taps.js";
import { arrowsOf, awaiting, guessed, numbered, reasons, taskHeading } from "./parts.js";

/** @import { Advice, Desk, Pane, Plan, Step, Task } from "../types.js" */

/** @param {Step[]} steps */
export function entryOf(steps) {
  return steps.map(({ text }) => text).join("; ");
}

/** @param {Desk} desk @param {Advice} advice @param {Plan} plan */
export function planCard(desk, advice, plan) {
  const isBest = plan === advice.plans[0];
  const beside = (/** @type {number} */ at) => {
    const entry = entryOf(plan.steps.slice(0, at + 1));
    const upTo = entering(".plain.square", () => desk.enter(entry), icon("upTo"), {
      "aria-label": `Enter the plan up to step ${at + 1}`,
      title: "Enter the plan up to here",
      "data-key": entry,
    });
    const remarks = [plan.steps[at].cost, plan.spare.includes(at) && "spare"];
    return [h("small", {}, remarks.filter(Boolean).join(", ")), plan.steps.length > 1 && upTo];
  };
  const notes = [
    plan.stops_at === "reveal" && "The plan goes on once the card is known.",
    ...(isBest ? [advice.pace, advice.alone] : []),
  ];
  return h(
    "section.card.plan",
    {},
    h("div.task-heading", {}, h("h2", {}, isBest ? "The plan" : `Another plan: ${plan.margin}`), chance(plan)),
    numbered(plan.steps, beside),
    reasons([...plan.reasons, ...(advice.weighing ? [advice.weighing] : [])]),
    notes.some(Boolean) && h("p.note", {}, notes.filter(Boolean).join(" ")),
  );
}

/** @param {Desk} desk @param {Advice} advice @param {Plan} shown @param {(plan: Plan) => void} show */
export function rivals(desk, { plans, simulations }, shown, show) {
  const thought = view("thought", `${desk.state.version} ${simulations}`, { asked: false });
  const think = () => {
    thought.asked = true;
    desk.api.post("/thought", {}).catch(() => (thought.asked = false)); // the advice comes by the stream
  };
  const rival = (/** @type {Plan} */ plan) => {
    const steps = plan.steps.map(({ label, guess }, at) => [at > 0 && " · ", capital(label), guessed(guess)]);
    const rating = h("small.rating", {}, plan === plans[0] ? "Back to the best plan" : capital(plan.margin));
    const attributes = {
      "aria-pressed": plan === shown,
      "data-key": entryOf(plan.steps),
      "data-plan": plans.indexOf(plan),
    };
    return button(".row.rival", () => show(plan), h("span.what", {}, steps, rating), attributes);
  };
  return h(
    "section.stack",
    { "data-key": "rivals" },
    h(
      "div.task-heading",
      {},
      plans.length > 1 ? h("h2.minor", {}, "Compare") : h("span"),
      button(".plain", () => desk.open({ kind: "why", plan: shown }), "Why?"),
      button(".plain", think, thought.asked ? "Thinking…" : "Think longer"),
    ),
    h("div.rows", {}, plans.slice(1).map(rival), shown !== plans[0] && rival(plans[0])),
  );
}

/** @param {Plan} plan */
function chance({ odds }) {
  const [, first, interval] = /^([^(]*)(.*)/.exec(odds) ?? [];
  return h(
    "p.odds",
    {},
    h("b", {}, capital(first.trim())),
    first.includes("%") && " to win",
    interval && ` ${interval}`,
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

/** In the turn in which the game plan is first told, or changes. @param {Advice} advice */
export function newAims({ new_aims, all_new }) {
  const title = all_new ? "The game plan" : "The game plan changes";
  return new_aims.length > 0 && h("section.card.stack", {}, h("h2.minor", {}, title), aims(new_aims));
}

/** @param {string[]} lines each starts with its heading and a colon */
function aims(lines) {
  return reasons(lines.map((line) => [h("b", {}, line.split(":", 1)), line.slice(line.indexOf(":"))]));
}

/** @param {Desk} desk @returns {Pane} */
export function gamePlan(desk) {
  const answer = loaded("game plan", desk.state.version, () => desk.api.post("/game-plan", {}));
  const told = answer.isFresh && answer.value;
  const body = told
    ? [
        aims(told.aims),
        told.outlook.map((/** @type {string} */ sentence) => h("p", {}, sentence)),
        h("p.note", {}, "This is drawn from quick games that the advisor has played on from here."),
      ]
    : awaiting(answer, "Playing the game on from here…");
  return { content: [taskHeading("The game plan"), body] };
}

/** The coming round. @param {Desk} desk @param {Task} task @returns {Pane} */
export function explaining(desk, task) {
  const [plan, { version }] = [/** @type {Plan} */ (task.plan), desk.state];
  const steps = plan.steps.map(({ text }) => text);
  const answer = loaded("why", `${version} ${steps}`, () => desk.api.post("/why", { steps, version }));
  /** @type {{player: string, text: string}[] | undefined} */
  const round = answer.isFresh ? answer.value?.round : undefined;
  const coming = round?.length && [
    h("h3", {}, "The coming round"),
    reasons(round.map(({ player, text }) => [h("b", {}, `${player}: `), text])),
  ];
  return {
    content: [
      taskHeading("Why this plan"),
      reasons(plan.reasons),
      round ? coming || null : awaiting(answer, "Looking ahead…"),
    ],
    overlay: { arrows: arrowsOf(plan.steps) },
  };
}

/** @param {Desk} desk @param {Task} task @returns {Pane} */
export function secondThoughts(desk, { entry, notes }) {
  return {
    content: [
      taskHeading("A word from the tutor"),
      notes.map((/** @type {string} */ note) => h("p.card.hints", {}, note)),
    ],
    dock: [entering("", () => desk.enter(entry), "Play it anyway"), button(".primary", close, "Think again")],
  };
}
