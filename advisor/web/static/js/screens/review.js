// A game's review: the habits, its charts, each entry on the board, and each mistake with a second try.

import { Api } from "../api.js";
import { capital, h, s } from "../dom.js";
import { GAMES } from "../games.js";
import { icon } from "../icons.js";
import { close, leaving, open, task } from "../navigation.js";
import { Checklist } from "../pane/checklist.js";
import { adviceKey, adviceMode, arrowsOf, awaiting, numbered, reasons, switcher, taskHeading } from "../pane/parts.js";
import { loaded, prefer, redraw, view } from "../store.js";
import { button, entering, link } from "../taps.js";
import { drawFrame, showTab } from "./frame.js";
import { start } from "./home.js";

/** @import { Arrangement, Board, GameEvent, Line, Pane, Step } from "../types.js" */
/** @typedef {{entry: number | null, when: string, price: string, why: string[], board: Board, played: Step[], better: Step[]}} Exhibit */
/** @typedef {{title: string, sentences: string[], examples: number}} Habit */
/** @typedef {[string, Record<string, string>, string | null, ...any[]]} Tree a tag, its attributes, its text and its children */
/** @typedef {{tree: Tree, turns: number[]}} Chart with the turn of each dot */
/** @typedef {{game: string, arrangement: Arrangement, title: string, subtitle: string, no_mistakes: string, sections: {title: string, figures: string[][], sentences: string[]}[], charts: Chart[], exhibits: Exhibit[], mistakes: number, habits: Habit[], log: Line[]}} Review */

const PAUSE = 300; // milliseconds between two looks at the progress

/** @param {string} name */
export function reviewScreen(name) {
  const path = `/games/${name}`;
  const [api, checklist, looking] = [new Api(path), new Checklist(), view("review", "", { entry: 0 })];
  const tools = link(".plain", path, "Open the game");
  let progress = 0;

  /** @returns {Promise<Review>} */
  async function graded() {
    const [review, screen] = [await api.get("/review"), leaving];
    if (review.log) return review;
    progress = review.progress;
    redraw();
    await new Promise((done) => setTimeout(() => screen.aborted || requestAnimationFrame(done), PAUSE));
    return graded();
  }

  /** @param {number} entry */
  async function moment(entry) {
    const shown = await api.get("/moment", { entry: String(entry) });
    checklist.play(shown.events);
    return shown;
  }

  /** @param {Review} review @param {GameEvent[]} events @returns {Pane} */
  function overview(review, events) {
    const { log, exhibits, mistakes } = review;
    const [{ entry }, line] = [looking, log[looking.entry - 1]];
    const go = (/** @type {number} */ wanted) => (looking.entry = Math.min(log.length, Math.max(0, wanted)));
    const rows = exhibits.map(({ when, played, price }, at) =>
      button(".row", () => [checklist.stop(), open({ kind: "mistake", subject: at, which: "played" })], [
        h("span.what", {}, when, h("small", {}, played.map(({ label }) => capital(label)).join(" · "))),
        h("small", {}, price),
        icon("right"),
      ]),
    );
    const examples = rows.splice(mistakes);
    const habits = review.habits.map(({ title, sentences, examples: many }, at) =>
      h(
        "section.card.stack",
        {},
        h("h2", {}, `${at ? "Another habit" : "Your costliest habit"}: ${title}`),
        h("p", {}, sentences.join(" "), many > 0 && " Open a turn to see it, and to try it again."),
        h("div.rows", {}, examples.splice(0, many)),
      ),
    );
    const toTurn = (/** @type {number} */ turn) => go((log.find((each) => each.turn >= turn)?.number ?? Infinity) - 1);
    const now = line
      ? [h("b", {}, `${line.turn ? `Turn ${line.turn}` : "Set-up"}, entry ${entry}: `), line.spoken || line.text]
      : "The table at the start.";
    const sections = review.sections.map((each) => [
      h("h2.minor", {}, each.title),
      figures(each.figures),
      reasons(each.sentences),
    ]);
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => go(Number(target.value));
    const step = (/** @type {number} */ by, /** @type {string} */ picture, /** @type {string} */ label) =>
      button(".square", () => go(entry + by), icon(picture), { "aria-label": label, "data-repeats": true });
    return {
      content: [
        !entry && habits,
        h("p", { "aria-live": "polite" }, now),
        checklist.draw("What happened", { events }, entry, true),
        review.charts.map((each) => chart(each, line?.turn ?? 0, toTurn)),
        entry > 0 && habits,
        h(
          "section.stack",
          {},
          h("h2", {}, rows.length ? "Mistakes, the costliest first" : review.no_mistakes),
          h("div.rows", {}, rows),
          sections,
        ),
      ],
      dock: [
        step(-1, "left", "The entry before"),
        h("input", { type: "range", min: 0, max: log.length, value: String(entry), "aria-label": "Entry", oninput }),
        step(1, "right", "The next entry"),
      ],
      overlay: { event: checklist.shown },
    };
  }

  /** @param {Exhibit} exhibit @param {import("../types.js").Task} opened @returns {Pane} */
  function mistake({ when, price, why, played, better }, opened) {
    const steps = opened.which === "played" ? played : better;
    const plans = switcher("Plan", { played: "What was played", better: "The better plan" }, opened.which, (which) =>
      open({ ...opened, which }),
    );
    const retry = () => {
      if (adviceMode(true) === "plan") prefer(adviceKey(true), "tutor");
      return start({ mistake: opened.subject }, `${path}/retry`);
    };
    return {
      key: "mistake",
      content: h(
        "section.card.mistake",
        {},
        taskHeading(when),
        h("p", {}, `${capital(price)}.`),
        plans,
        numbered(steps),
        opened.which === "played" && reasons(why),
      ),
      dock: entering(".primary", retry, [icon("play"), "Try this again"]),
      overlay: { arrows: arrowsOf(steps, opened.which) },
    };
  }

  return () => {
    const answer = loaded("review", "", graded);
    /** @type {Review | undefined} */
    const review = answer.value;
    if (!review) {
      const bar = h(
        "div.card.stack",
        {},
        h("p", {}, "Going through the game’s decisions…"),
        h("progress", { value: progress, "aria-label": "Reviewing" }),
      );
      return drawFrame({ heading: "Review", tools, pane: { content: answer.error ? awaiting(answer) : bar } });
    }
    const { game, title, subtitle, log, arrangement } = review;
    const entry = (looking.entry = Math.min(looking.entry, log.length));
    const { board, events = [] } = loaded("moment", entry, () => moment(entry)).value ?? {};
    const exhibit = task && review.exhibits[task.subject];
    const row = (/** @type {Line} */ { number, text, spoken }) =>
      button(".row", () => [(looking.entry = number), close(), showTab()], [
        h("small", {}, number),
        h("span.what", {}, spoken || text),
      ]);
    document.title = `Review · ${GAMES[game].title}`;
    return drawFrame({
      ...{ game, arrangement, tools, events },
      heading: [h("small", {}, `Review · ${GAMES[game].title} · ${subtitle}`), title],
      board: exhibit ? exhibit.board : board,
      pane: exhibit && task ? mistake(exhibit, task) : overview(review, events),
      tabs: { pane: "Review", log: "Log", lines: () => h("div.rows", {}, log.map(row)) },
    });
  };
}

/** @param {Chart} shown @param {number} now the turn @param {(turn: number) => void} go */
function chart({ tree, turns }, now, go) {
  let ahead = now ? turns.indexOf(now) : 0; // dots before the current one
  /** @param {Tree} branch @returns {import("../dom.js").Sketch} */
  const drawn = ([tag, attributes, text, ...children]) => {
    const isNow = tag === "circle" && ahead-- === 0;
    return s(isNow ? "circle.now" : tag, attributes, text, children.map(drawn));
  };
  const onclick = (/** @type {MouseEvent & {currentTarget: Element}} */ { clientX, currentTarget }) => {
    const gaps = [...currentTarget.querySelectorAll("circle")].map((dot) =>
      Math.abs(dot.getBoundingClientRect().x - clientX),
    );
    go(turns[gaps.indexOf(Math.min(...gaps))] ?? Infinity);
  };
  return turns.length > 0 && h("section.card.chart", { onclick }, drawn(tree));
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
