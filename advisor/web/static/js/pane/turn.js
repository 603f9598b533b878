// What the pane shows between tasks: the card that is awaited, the advice, or how the game ended.

import { capital, h } from "../dom.js";
import { icon } from "../icons.js";
import { view } from "../store.js";
import { button, entering } from "../taps.js";
import { alarmCard, entryOf, hintCard, newAims, planCard, rivals } from "./advice.js";
import { builderButton, legalSteps, stepList } from "./choosing.js";
import { passOn } from "./devices.js";
import { ending } from "./ending.js";
import { arrowsOf, awaiting, guessed, modeSwitcher } from "./parts.js";
import { asking, askingAhead } from "./reveal.js";

/** @import { Desk, Pane, Step, Table } from "../types.js" */
/** @typedef {{plan: string, hints: number}} Looking the plan in sight by its entry, and the hints that were given */

const FEW = 12; // places; if the steps of one kind lead to no more, they are marked unasked

/** @param {Desk} desk @param {Table} table @returns {Pane} */
export function atTurn(desk, table) {
  const { advice, question, deciding, turn } = table;
  if (table.result !== "playing") return ending(desk, table);
  if (question) return asking(desk, table, question);
  const { seats, version, mode } = desk.state;
  const moment = seats.length ? `${turn} ${deciding} ${table.builders[0]?.label}` : version;
  const looking = view("turn", moment, { plan: "", hints: 0 });
  const knowsPlan = desk.mode === "plan" || (advice && looking.hints >= Math.max(1, advice.hints.length));
  const pane = !deciding
    ? waiting(desk, table)
    : knowsPlan
      ? advised(desk, table, looking)
      : unaided(desk, table, looking);
  const notes = table.notes.map((note) => h("p.note", {}, capital(note)));
  const content = [
    advice?.alarm && alarmCard(advice.alarm),
    pane.content,
    deciding && modeSwitcher(mode === "practice"),
    notes,
  ];
  return { ...pane, content, key: `turn ${moment} ${knowsPlan} ${looking.plan} ${looking.hints}` };
}

/** @param {Desk} desk @param {Table} table @returns {Pane} */
function waiting(desk, table) {
  const words = `Waiting for ${new Intl.ListFormat("en").format(table.awaited.map(capital))}.`;
  return { content: h("p.card.waiting", {}, words), dock: [builderButton(desk, table), passOn(desk, table)] };
}

/** @param {Desk} desk @param {Table} table @param {Looking} looking @returns {Pane} */
function advised(desk, { advice, ahead }, looking) {
  const own = button("", () => desk.open({ kind: "moves", title: "Your own move" }), "Own move");
  if (!advice) {
    const thinking = button(".primary", () => {}, "Thinking…", { disabled: true });
    return { content: awaiting({}, "Looking for the best plan…"), dock: [own, thinking] };
  }
  const plan = advice.plans.find(({ steps }) => entryOf(steps) === looking.plan) ?? advice.plans[0];
  const [entry, isBest] = [entryOf(plan.steps), plan === advice.plans[0]];
  const play = entering(".primary", () => desk.enter(entry), isBest ? "Follow the plan" : "Play this plan", {
    "data-key": entry,
    "data-main": "",
  });
  return {
    content: [
      planCard(desk, advice, plan),
      isBest && ahead && ahead.offers.length > 0 && askingAhead(desk, entry, ahead),
      newAims(advice),
      rivals(desk, advice, plan, ({ steps }) => (looking.plan = entryOf(steps))),
    ],
    dock: [own, play],
    overlay: { arrows: arrowsOf(plan.steps), alarmed: advice.alarm_places },
  };
}

/** @param {Desk} desk @param {Table} table @param {Looking} looking @returns {Pane} */
function unaided(desk, table, looking) {
  const [{ advice }, { hints }, steps] = [table, looking, legalSteps(desk)];
  const last = steps?.find(({ text }) => text === "end");
  const words = !advice || hints + 1 < advice.hints.length ? (hints ? "Another hint" : "Hint") : "Show the plan";
  const list = steps && [
    h(
      "div.task-heading",
      {},
      h("h2", {}, "Your move"),
      h("p.note", {}, "Tap a piece, a place or a card, or choose here."),
    ),
    builderButton(desk, table),
    stepList(
      desk,
      steps.filter((step) => step !== last),
      { kind: "moves" },
    ),
  ];
  return {
    content: [
      hints > 0 && (advice ? hintCard(advice.hints.slice(0, hints)) : awaiting({}, "Thinking of a hint…")),
      list,
    ],
    dock: [
      button("", () => (looking.hints += 1), [icon("hint"), words], { disabled: hints > 0 && !advice }),
      last &&
        entering(".primary", () => desk.enter(last.text, true), [last.label, guessed(last.guess)], { "data-main": "" }),
    ],
    overlay: { alarmed: advice?.alarm_places, hinted: hints > 1 ? advice?.hint_places : [], open: handy(steps ?? []) },
  };
}

/** The places of the first kind of step that has only a few. @param {Step[]} steps */
function handy(steps) {
  const verb = steps.find(({ path }) => path.length)?.verb;
  const places = new Set(steps.filter((step) => step.verb === verb).flatMap(({ path }) => path.slice(-1)));
  return places.size <= FEW ? [...places] : [];
}
