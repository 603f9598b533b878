// A game's review: the habits, its charts, each entry on the board, and each mistake with a second try.

import { Api } from "../api.js";
import { button, capital, fill, h, s } from "../dom.js";
import { GAMES } from "../games.js";
import { icon } from "../icons.js";
import { Checklist } from "../pane/checklist.js";
import { arrowsOf, numbered, reasons, switcher, taskHeading } from "../pane/parts.js";
import { adviceKey, adviceMode, prefer } from "../preferences.js";
import { Frame } from "./frame.js";

/** @import { Arrangement, Board, Line, Step } from "../types.js" */
/** @typedef {{entry: number | null, when: string, price: string, why: string[], board: Board, played: Step[], better: Step[]}} Exhibit */
/** @typedef {{title: string, sentences: string[], examples: number}} Habit */
/** @typedef {[string, Record<string, string>, string | null, ...any[]]} Tree a tag, its attributes, its text and its children */
/** @typedef {{tree: Tree, turns: number[]}} Chart with the turn of each dot */
/** @typedef {{game: string, arrangement: Arrangement, title: string, subtitle: string, no_mistakes: string, sections: {title: string, figures: string[][], sentences: string[]}[], charts: Chart[], exhibits: Exhibit[], mistakes: number, habits: Habit[], log: Line[]}} Review */

/** @param {string} name */
export function reviewScreen(name) {
  const api = new Api(`/games/${encodeURIComponent(name)}`);
  const frame = new Frame(() => {});
  const progress = h("progress", { value: 0, max: 1, "aria-label": "Reviewing" });
  fill(frame.heading, "Review");
  fill(frame.tools, h("a.button.plain", { href: `/games/${encodeURIComponent(name)}` }, "Open the game"));
  fill(frame.pane, h("div.card.stack", {}, h("p", {}, "Going through the game’s decisions…"), progress));
  frame.name("Review", "Log");
  frame.show("", null, {});

  async function wait() {
    const review = await api.get("/review");
    if (review.log) return new Replay(api, frame, review).go(0);
    progress.setAttribute("value", review.progress);
    return wait();
  }

  wait().catch((error) => fill(frame.pane, h("p.card", {}, capital(error.message))));
  return frame.element;
}

class Replay {
  #entry = 0;

  /** @param {Api} api @param {Frame} frame @param {Review} review */
  constructor(api, frame, review) {
    this.api = api;
    this.frame = frame;
    this.review = review;
    this.checklist = new Checklist(() => frame.view.mark({ event: this.checklist.shown }));
    const { game, title, subtitle, log } = review;
    document.title = `Review · ${GAMES[game].title}`;
    fill(frame.heading, h("small", {}, `Review · ${GAMES[game].title} · ${subtitle}`), title);
    const oninput = (/** @type {{target: HTMLInputElement}} */ event) => this.go(Number(event.target.value));
    this.slider = /** @type {HTMLInputElement} */ (
      h("input", { type: "range", min: 0, max: log.length, "aria-label": "Entry", oninput })
    );
    this.stepping = h(
      "div.buttons",
      {},
      button(".square", () => this.go(this.#entry - 1), icon("left"), { "aria-label": "The entry before" }),
      this.slider,
      button(".square", () => this.go(this.#entry + 1), icon("right"), { "aria-label": "The next entry" }),
    );
    const rows = log.map(({ number, text, spoken }) =>
      button(".row", () => this.go(number), [h("small", {}, number), h("span.what", {}, spoken || text)]),
    );
    frame.log(() => h("div.rows", {}, rows));
  }

  /** Shows the table after an entry. @param {number} wanted */
  async go(wanted) {
    const { frame, review } = this;
    const entry = (this.#entry = Math.min(review.log.length, Math.max(0, wanted)));
    this.slider.value = String(entry);
    const { board, events } = await this.api.get("/moment", { entry: String(entry) });
    if (entry !== this.#entry) return;
    const line = review.log[entry - 1];
    frame.show(review.game, board, review.arrangement);
    this.checklist.set("What happened", events, { added: false, played: true });
    const rows = review.exhibits.map((mistake, at) =>
      button(".row", () => this.#showMistake(at, "played"), [
        h("span.what", {}, mistake.when, h("small", {}, mistake.played.map(({ spoken }) => spoken).join(" · "))),
        h("small", {}, mistake.price),
        icon("right"),
      ]),
    );
    const examples = rows.splice(review.mistakes);
    const habits = review.habits.map(({ title, sentences, examples: many }, at) =>
      h(
        "section.card.stack",
        {},
        h("h2", {}, `${at ? "Another habit" : "Your costliest habit"}: ${title}`),
        h("p", {}, sentences.join(" "), many > 0 && " Open a turn to see it, and to try it again."),
        h("div.rows", {}, examples.splice(0, many)),
      ),
    );
    fill(
      frame.pane,
      !entry && habits,
      review.charts.map((chart) => this.#chart(chart, line?.turn ?? 0)),
      h(
        "p",
        { "aria-live": "polite" },
        line
          ? [h("b", {}, `${line.turn ? `Turn ${line.turn}` : "Set-up"}, entry ${entry}: `), line.spoken || line.text]
          : "The table at the start.",
      ),
      this.checklist.element,
      entry > 0 && habits,
      h(
        "section.stack",
        {},
        h("h2", {}, rows.length ? "Mistakes, the costliest first" : review.no_mistakes),
        h("div.rows", {}, rows),
        review.sections.flatMap((each) => [
          h("h2.minor", {}, each.title),
          figures(each.figures),
          reasons(each.sentences),
        ]),
      ),
    );
    if (!this.stepping.isConnected) fill(frame.dock, this.stepping);
    frame.tab("pane");
  }

  /** @param {Chart} chart @param {number} now */
  #chart({ tree, turns }, now) {
    const { log } = this.review;
    const picture = drawn(tree);
    const dots = [...picture.querySelectorAll("circle")];
    dots[now ? turns.indexOf(now) : 0]?.classList.add("now");
    const onclick = (/** @type {MouseEvent} */ { clientX }) => {
      const gaps = dots.map((dot) => Math.abs(dot.getBoundingClientRect().x - clientX));
      const turn = turns[gaps.indexOf(Math.min(...gaps))] ?? Infinity;
      this.go((log.find((line) => line.turn >= turn)?.number ?? Infinity) - 1);
    };
    return turns.length > 0 && h("section.card.chart", { onclick }, picture);
  }

  /** @param {number} at @param {string} which of the two plans */
  #showMistake(at, which) {
    const { frame, review } = this;
    const mistake = review.exhibits[at];
    const steps = which === "played" ? mistake.played : mistake.better;
    this.checklist.stop();
    frame.show(review.game, mistake.board, review.arrangement);
    frame.view.mark({ arrows: arrowsOf(steps, which) });
    const plans = switcher("Plan", { played: "What was played", better: "The better plan" }, which, (other) =>
      this.#showMistake(at, other),
    );
    const card = h(
      "section.card.mistake",
      {},
      taskHeading(mistake.when, () => this.go(mistake.entry === null ? this.#entry : mistake.entry - 1)),
      h("p", {}, `${capital(mistake.price)}.`),
      plans,
      numbered(steps),
      which === "played" && reasons(mistake.why),
    );
    const retry = async () => {
      if (adviceMode(true) === "plan") prefer(adviceKey(true), "tutor");
      location.assign(`/games/${(await this.api.post("/retry", { mistake: at })).name}`);
    };
    fill(frame.pane, card);
    fill(frame.dock, h("div.buttons", {}, button(".primary", retry, [icon("play"), "Try this again"])));
  }
}

/** @param {Tree} tree @returns {SVGElement} */
function drawn([tag, attributes, text, ...children]) {
  return s(tag, attributes, text, children.map(drawn));
}

/** @param {string[][]} table its headings, and rows that each start with their name */
function figures([headings, ...rows]) {
  const body = rows.map(([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  const head =
    headings?.some(Boolean) &&
    h(
      "tr",
      {},
      headings.map((heading) => (heading ? h("th", { scope: "col" }, heading) : h("td"))),
    );
  return rows.length > 0 && h("table.figures", {}, head, body);
}
