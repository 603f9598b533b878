// What the pane shows between tasks: the card that is awaited, the advice, or how the game ended.

import { button, capital, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { adviceKey, adviceMode, prefer } from "../preferences.js";
import { alarmCard, follow, hintCard, planCard } from "./advice.js";
import { building } from "./builder.js";
import { choosing, stepList } from "./choosing.js";
import { ending } from "./ending.js";
import { newAims } from "./game_plan.js";
import { arrowsOf, guessed, switcher, taskHeading } from "./parts.js";
import { asking, askingAhead } from "./reveal.js";

/** @import { Desk, Overlay, Step, Table } from "../types.js" */

const MODES = { plan: "Plan", hints: "Hints", tutor: "Tutor" };
const FEW = 12; // places; if the steps of one kind lead to no more, they are marked unasked

/** The choices that last until the next entry. */
export class Turn {
  #plan = 0;
  #hints = 0;

  /** @param {Desk} desk @param {() => void} redraw */
  constructor(desk, redraw) {
    this.desk = desk;
    this.redraw = redraw;
  }

  /** Whether any of this advice would be shown. @param {import("../types.js").Advice | null | undefined} advice */
  heeds(advice) {
    return adviceMode(this.desk.state.practice) === "plan" || this.#hints > 0 || Boolean(advice?.alarm);
  }

  /** @param {Table} table @returns {{element: HTMLElement, dock?: HTMLElement}} */
  draw(table) {
    const { desk } = this;
    const { advice, question } = table;
    desk.mark({});
    if (table.result !== "playing") return ending(desk, table);
    if (question) return asking(desk, table, question);
    const mode = adviceMode(desk.state.practice);
    const choose = (/** @type {string} */ chosen) => {
      prefer(adviceKey(desk.state.practice), chosen);
      this.redraw();
    };
    const { parts, buttons } = !table.deciding
      ? this.#waiting(table)
      : mode === "plan" || (advice && this.#hints >= Math.max(1, advice.hints.length))
        ? this.#advised(table)
        : this.#unaided(table);
    const modes = table.deciding && switcher("How much the advisor says", MODES, mode, choose);
    const notes = table.notes.map((note) => h("p.note", {}, capital(note)));
    return {
      element: h("div.stack", {}, advice?.alarm && alarmCard(advice.alarm), parts, modes, notes),
      dock: h("div.buttons", {}, buttons),
    };
  }

  /** @param {Table} table */
  #waiting(table) {
    return {
      parts: [h("p.card.waiting", {}, `Waiting for ${new Intl.ListFormat("en").format(table.awaited.map(capital))}.`)],
      buttons: this.#built(table),
    };
  }

  /** @param {Table} table */
  #advised(table) {
    const { desk } = this;
    const { advice } = table;
    const own = () => desk.open(() => withBuilders(desk, table, choosing(desk, "Your own move", desk.steps())));
    const other = button("", own, "Own move");
    if (!advice) {
      const thinking = button(".primary", () => {}, "Thinking…", { "aria-disabled": true, "data-key": "main" });
      return { parts: [h("p.card.waiting.thinking", {}, "Looking for the best plan…")], buttons: [other, thinking] };
    }
    const shown = Math.min(this.#plan, advice.plans.length - 1);
    const plan = advice.plans[shown];
    desk.mark({ arrows: arrowsOf(plan.steps), alarmed: advice.alarm_places });
    const show = (/** @type {number} */ at) => {
      this.#plan = at;
      this.redraw();
    };
    const play = button(".primary", () => follow(desk, plan), shown ? "Play this plan" : "Follow the plan", {
      "data-key": "main",
    });
    const [card, rivals] = planCard(desk, advice, shown, show);
    const ahead = !shown && table.ahead?.offers.length ? [askingAhead(desk, plan.steps, table.ahead)] : [];
    return { parts: [card, ...ahead, newAims(advice), rivals], buttons: [other, play] };
  }

  /** @param {Table} table */
  #unaided(table) {
    const { desk } = this;
    const { advice } = table;
    const [list, end] = [h("section.stack"), h("span.buttons")];
    /** @type {Overlay} */
    const overlay = { alarmed: advice?.alarm_places, hinted: this.#hints > 1 ? advice?.hint_places : [] };
    desk.mark(overlay);
    desk.steps().then((steps) => {
      if (!list.isConnected) return;
      desk.mark({ ...overlay, open: (overlay.open = handy(steps)) });
      const last = steps.find((step) => step.text === "end");
      const narrow = (/** @type {string} */ title, /** @type {Step[]} */ some) =>
        desk.open(() => choosing(desk, title, Promise.resolve(some)));
      const note = h("p.note", {}, "Tap a piece, a place or a card, or choose here.");
      fill(
        list,
        h("h2", {}, "Your move"),
        note,
        this.#built(table),
        stepList(
          desk,
          steps.filter((step) => step !== last),
          overlay,
          narrow,
        ),
      );
      fill(
        end,
        last &&
          button(".primary", () => desk.enter(last.text, true), [last.label, guessed(last.guess)], {
            "data-key": "main",
          }),
      );
    });
    const hint = () => {
      this.#hints += 1;
      this.redraw();
    };
    const words =
      !advice || this.#hints + 1 < advice.hints.length ? (this.#hints ? "Another hint" : "Hint") : "Show the plan";
    const hints = advice && this.#hints > 0 ? [hintCard(advice.hints.slice(0, this.#hints))] : [];
    const awaited = !advice && this.#hints > 0 ? [h("p.card.waiting.thinking", {}, "Thinking of a hint…")] : [];
    return {
      parts: [...hints, ...awaited, list],
      buttons: [button("", hint, [icon("hint"), words], { "data-key": "hint" }), end],
    };
  }

  /** @param {Table} table */
  #built(table) {
    return builderButtons(this.desk, table);
  }
}

/** The places of the first kind of step that has only a few. @param {Step[]} steps */
function handy(steps) {
  const verb = steps.find(({ path }) => path.length)?.verb;
  const places = new Set(steps.filter((step) => step.verb === verb).flatMap(({ path }) => path.slice(-1)));
  return places.size <= FEW ? [...places] : [];
}

/** The way to the steps that are too many to list. @param {Desk} desk @param {Table} table */
function builderButtons(desk, { builders }) {
  const open = () =>
    desk.open(() => {
      const built = building(builders, { action: "Enter", onLine: (line) => desk.enter(line, true), mark: desk.mark });
      return { ...built, element: h("div.stack", {}, taskHeading(builders[0].label, desk.close), built.element) };
    });
  return builders.length ? [button("", open, [icon("pencil"), `${builders[0].label}…`])] : [];
}

/** @param {Desk} desk @param {Table} table @param {import("../types.js").Task} task */
function withBuilders(desk, table, task) {
  return { ...task, dock: h("div.buttons", {}, builderButtons(desk, table)) };
}
