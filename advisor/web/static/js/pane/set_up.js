// The set-up: its questions, a screen at a time, beside the table that the answers make.

import { Refusal } from "../api.js";
import { grouped, h } from "../dom.js";
import { Form } from "../forms/form.js";
import { icon } from "../icons.js";
import { say } from "../notices.js";
import { showTab } from "../screens/frame.js";
import { loaded, store, view } from "../store.js";
import { button, entering } from "../taps.js";
import { arranging, keepMap } from "./arranging.js";
import { awaiting } from "./parts.js";

/** @import { Builder, Desk, Pane, SetUp, Step } from "../types.js" */

const DONT_KNOW = "?";

/** The screen that the player has gone to; with none, the first that has an open question. */
const looking = () => view("set-up", "", { title: "", isTall: true });

/** @param {string} title */
function go(title) {
  looking().title = title;
  showTab();
}

/** Every question with its answer so far, to go back to. @param {SetUp} setUp */
export function summary({ questions }) {
  const rows = questions.map(({ key, prompt, answer, standing, screen }) =>
    button(
      ".row",
      () => go(screen),
      [h("span.what", {}, prompt), h("small", {}, answer ?? standing), answer !== null && icon("check")],
      { "data-key": key },
    ),
  );
  return h("div.rows", {}, rows);
}

/** It does not start while an answer has been begun and not entered. @param {Desk} desk */
async function startGame(desk) {
  const left = Object.entries(store.drafts).find(([key]) => key.startsWith("set-up "))?.[1];
  if (!left) return desk.enter("start").then(() => go(""));
  go(left.title);
  say("You began this answer and did not enter it. Tap “Next”, or “Start this again”.", "lasting");
}

/** @param {Desk} desk @param {SetUp} setUp @returns {Pane} */
export function settingUp(desk, setUp) {
  const screens = grouped(setUp.questions, ({ screen }) => screen);
  const titles = [...screens.keys()];
  const isOpen = (/** @type {string} */ each) => screens.get(each)?.some(({ answer }) => answer === null);
  const title = screens.has(looking().title) ? looking().title : titles.find(isOpen);
  const at = title ? titles.indexOf(title) : titles.length;
  const back =
    at > 0 &&
    button(".square", () => go(titles[at - 1]), icon("left"), { "aria-label": "Back", "data-key": `back ${at}` });
  if (!title) {
    const start = entering(".primary", () => startGame(desk), "Start the game");
    return {
      key: "ready",
      content: [h("h2", {}, "The table is ready"), summary(setUp)],
      dock: [back, start],
      isTall: true,
    };
  }

  const [questions, { version }] = [screens.get(title) ?? [], desk.state];
  const answer = loaded(`screen ${title}`, version, () => desk.api.get("/screen", { title }));
  /** @type {{builders: Builder[], reshapings: Step[], version: number}} */
  const ways = answer.value ?? { builders: [], reshapings: [] };
  const form = new Form(desk.about("set-up", title, title), ways.builders);
  const seen = Object.fromEntries(questions.map((each) => [each.key, each.answer]));
  if (form.draft) {
    form.draft.seen ??= seen;
    looking().title = title; // so that another device's answer does not lead away from it
  }

  /** @param {(question: (typeof questions)[number]) => string | null | undefined} answerTo */
  const send = async (answerTo) => {
    const answers = Object.fromEntries(questions.map((each) => [each.key, answerTo(each) ?? each.standing]));
    await desk.change("/answers", { answers, seen: form.draft?.seen ?? seen }).catch((error) => {
      if (error instanceof Refusal && error.status === 409) delete form.draft?.seen;
      throw error;
    });
    form.discard();
  };
  const onward = () => go(titles[at + 1] ?? "");
  const next = async (/** @type {Map<string, string>} */ lines) => {
    if (map) await keepMap(desk);
    await send(({ key }) => lines.get(key)).then(onward);
  };
  const start = async () => {
    if (map) await keepMap(desk);
    if (form.draft) await send(({ key }) => form.lines.get(key));
    await startGame(desk);
  };
  const isNeeded = questions.some(({ standing }) => standing === null);
  const standing = questions.length > 1 || ways.reshapings.length ? "" : (questions[0].standing ?? "");
  const map =
    setUp.board && ways.reshapings.length > 0 ? arranging(desk, setUp.board, ways, () => go(title)) : undefined;
  const unknown =
    !map &&
    questions.every((each) => each.default !== null) &&
    entering(".plain", () => send(() => DONT_KNOW).then(onward), "Don't know", {
      "data-key": title,
      disabled: Boolean(form.draft),
    });
  const heading = h(
    "div.task-heading",
    {},
    h("h2", {}, title),
    unknown,
    h("small", {}, setUp.may_start && `${at + 1} of ${titles.length}`),
  );
  if (answer.value) looking().isTall = !map && !form.overlay.open.length;
  return {
    key: title,
    overlay: form.overlay,
    touch: form.touch,
    isTall: looking().isTall,
    ...map,
    content: [heading, map?.content ?? (answer.value ? form.draw() : awaiting(answer))],
    dock: [
      back,
      setUp.may_start && entering("", start, "Start now", { disabled: Boolean(form.missing) }),
      answer.value && form.main("Next", next, isNeeded ? undefined : standing),
    ],
  };
}
