// The set-up: its questions one by one, each answered by taps, beside the table that the answers make.

import { button, capital, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { arranging } from "./arranging.js";
import { building } from "./builder.js";
import { orTyped, textBox } from "./text_box.js";

/** @import { Builder, Desk, Question, SetUp, Step, Task } from "../types.js" */

/** Which question is open. It stays so while its answer is changed, as a map is. */
export class Questions {
  #key = "";

  /** @param {Desk} desk @param {() => void} redraw */
  constructor(desk, redraw) {
    this.desk = desk;
    this.redraw = redraw;
  }

  /** @param {string} key */
  #go(key) {
    this.#key = key;
    this.redraw();
  }

  /** Every question with its answer so far, to go back to. @param {SetUp} setUp */
  summary({ questions }) {
    const rows = questions.map(({ key, prompt, answer }) =>
      button(
        ".row",
        () => this.#go(key),
        [h("span.what", {}, prompt), h("small", {}, answer ?? ""), answer !== null && icon("check")],
        { "data-key": key },
      ),
    );
    return h("div.rows", {}, rows);
  }

  /** @param {SetUp} setUp @returns {Task} */
  draw(setUp) {
    const { desk } = this;
    const { questions } = setUp;
    const question = questions.find(({ key }) => key === this.#key) ?? questions.find(({ answer }) => answer === null);
    let keepBlanks = async () => true;
    const begin = async () => (await keepBlanks()) && desk.state.set_up && desk.enter("start");
    const start = (/** @type {string} */ classes) => setUp.may_start && button(classes, begin, "Start the game");
    desk.mark({});
    if (!question)
      return {
        element: h("div.stack", {}, h("h2", {}, "The table is ready"), this.summary(setUp)),
        dock: h("div.buttons", {}, start(".primary")),
      };
    const at = questions.indexOf(question);
    const [body, next] = [h("div.stack"), h("span.buttons")];
    const back =
      at > 0 && button(".square", () => this.#go(questions[at - 1].key), icon("left"), { "aria-label": "Back" });
    const heading = h(
      "div.task-heading",
      {},
      h("h2", {}, question.prompt),
      h("small", {}, at ? `${at + 1} of ${questions.length}` : ""),
    );
    /** @type {Task} */
    const task = { element: h("div.stack", {}, heading, body), dock: h("div.buttons", {}, back, start(""), next) };
    desk.api.get("/question", { question: question.key }).then((ways) => {
      if (!body.isConnected) return;
      const { element, dock, touch, drag, line } = this.#answering(setUp, question, ways);
      keepBlanks = async () => {
        const text = line?.();
        return !text || desk.change("/answers", { key: question.key, text, version: desk.state.version });
      };
      fill(body, element);
      fill(next, dock);
      Object.assign(task, { touch, drag });
    });
    return task;
  }

  /** @param {SetUp} setUp @param {Question & {answer: string | null}} question @param {{builders: Builder[], reshapings: Step[]}} ways @returns {Task & {line?: () => string | undefined}} */
  #answering({ board }, question, { builders, reshapings }) {
    const { desk } = this;
    const { key, hint, completions } = question;
    const standing = question.answer ?? question.default ?? undefined;
    /** @param {string} text @param {string} then the question to be open afterwards; none for the first unanswered */
    const answer = (text, then = "") => {
      this.#key = then;
      return desk.change("/answers", { key, text, version: desk.state.version });
    };
    const keep = (/** @type {string | undefined} */ text) =>
      h(
        "span.buttons",
        {},
        text !== undefined && button(".primary", () => answer(text), "Next", { "data-key": "send" }),
      );
    if (board && reshapings.length) {
      return { ...arranging(desk, board, reshapings, (text) => answer(text, key)), dock: keep(standing) };
    }
    const box = builders.length || completions.length ? orTyped : textBox;
    const typed = box({ label: question.prompt, hint, completions, action: "Answer", onText: answer });
    if (builders.length) {
      const built = building(builders, { action: "Next", onLine: answer, mark: desk.mark, otherwise: standing });
      const open =
        Boolean(standing) && built.line() === standing && builders[0].blanks.every(({ value }) => !value.length);
      const note = open && h("p.note", {}, `If you leave this open, it is: ${standing}.`);
      return { ...built, element: h("div.stack", {}, built.element, note, typed) };
    }
    const chips = completions.map((text) =>
      button(".chip", () => answer(text), capital(text), { "aria-pressed": text === standing }),
    );
    return { element: h("div.stack", {}, h("div.chips", {}, chips), typed), dock: keep(standing) };
  }
}
