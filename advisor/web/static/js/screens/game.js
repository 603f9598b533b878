// A game's screen. It draws the state that the advisor sends, and lets one task at a time have the pane.

import { Api, Refusal } from "../api.js";
import { capital, h } from "../dom.js";
import { GAMES } from "../games.js";
import { drafting, isApp, watch } from "../host.js";
import { icon } from "../icons.js";
import { close, go, leaving, open, task } from "../navigation.js";
import { outdateRefusals, say } from "../notices.js";
import { Checklist } from "../pane/checklist.js";
import { seatCard, seatRequests } from "../pane/devices.js";
import { checking } from "../pane/guesses.js";
import { logList } from "../pane/log.js";
import { adviceMode } from "../pane/parts.js";
import { settingUp, summary } from "../pane/set_up.js";
import { stampOf, TASKS } from "../pane/tasks.js";
import { atTurn } from "../pane/turn.js";
import { redraw, store, view } from "../store.js";
import { button, entering, isBusy, overtake } from "../taps.js";
import { drawFrame, showTab } from "./frame.js";
import { create } from "./home.js";

/** @import { Desk, Pane, State, Task, Touch } from "../types.js" */

/** @param {string} name */
export function gameScreen(name) {
  const desk = new GameDesk(new Api(`/games/${name}`));
  return () => desk.draw();
}

/** @implements {Desk} */
class GameDesk {
  /** Nothing but the frame is drawn until the first has come. */
  state = /** @type {State} */ (/** @type {unknown} */ (undefined));
  #checklist = new Checklist();
  #trouble = "";
  #sending = 0;

  /** @param {Api} api */
  constructor(api) {
    this.api = api;
    watch(
      api.root,
      leaving,
      (state, first) => this.#receive(state, first),
      (trouble, status) => (status === 404 && store.views.unsaved ? this.#beginAgain() : this.#report(trouble)),
    );
    keepAwake(leaving);
  }

  get mode() {
    return adviceMode(this.state.mode === "practice");
  }

  /** @param {string} entry @param {boolean} [own] */
  enter = async (entry, own = false) => {
    const [mode, { version, table }] = [own ? this.mode : "plan", this.state];
    const [seen, ticked] = [table?.log.length, this.#checklist.lookingAt(version).isDone];
    const body = { entry, version, seen, ticked, tutor: mode === "tutor", advised: mode === "plan" };
    const opened = task;
    const { held, notes } = await this.change("/entries", body);
    if (held) this.open({ kind: "tutor", entry, notes });
    else if (task === opened && task && !TASKS[task.kind].lasts && !["undo", "redo"].includes(entry)) close();
    showTab();
    return !held;
  };

  /** @param {string} path @param {object} body */
  change = async (path, body) => {
    this.#sending += 1;
    try {
      const { state, reply = {}, ...whole } = await this.api.post(path, body);
      this.#receive(state ?? whole, false);
      if (reply.notes?.length && !reply.held) say(reply.notes.join(" "));
      return reply;
    } catch (error) {
      if (error instanceof Refusal && error.status === 409) this.#receive(await this.api.get(""), false);
      throw error;
    } finally {
      this.#sending -= 1;
    }
  };

  /** @param {Task} next */
  open = (next) => {
    this.#checklist.stop();
    open({ ...next, stamp: stampOf(this.state, next.kind, next.subject) });
    showTab();
  };

  /** @param {string} kind @param {string | number} subject @param {string} title */
  about = (kind, subject, title) => ({ key: `${kind} ${subject}`, title, stamp: stampOf(this.state, kind, subject) });

  /** @param {string} trouble */
  #report(trouble) {
    if (trouble !== this.#trouble) redraw();
    if (this.#trouble && !trouble) outdateRefusals();
    this.#trouble = trouble;
  }

  /** A set-up with no answer has no file, so an advisor that was started again has forgotten it. */
  async #beginAgain() {
    const { unsaved, ...views } = store.views;
    store.views = views;
    const path = await create(unsaved);
    drafting.setItem(path, JSON.stringify(store));
    go(path, "replaceState");
  }

  /** @param {State} state @param {boolean} first of a connection, whose revisions may count from 0 again */
  #receive(state, first) {
    const before = /** @type {State | undefined} */ (this.state);
    if (before && !first && state.revision <= before.revision) return;
    if (isApp) state.seat_changes = []; // with one phone, they are only its way round the table
    const [table, moved] = [state.table, state.version !== before?.version];
    if (moved) outdateRefusals();
    const stands = !moved || (!this.#sending && onlyOthersChose(before, state));
    if (stands && table && state.seat === before?.seat) table.advice ??= before.table?.advice ?? null;
    if (before && !stands && !this.#sending && concerns(before, state)) overtake(news(state));
    const seats = state.seat_changes.slice(before?.seat_changes.length ?? Infinity).filter(({ routine }) => !routine);
    if (seats.length) say(seats.map(({ text }) => text).join(" "), "lasting");
    const warnings = before?.table && table?.notes.filter((note) => !before.table?.notes.includes(note));
    if (warnings?.length) say(warnings.map(capital).join(" "), "lasting");
    if (moved && before && !stands) this.#checklist.play(table?.events ?? []);
    if (table || state.set_up?.questions.some(({ answer }) => answer !== null)) delete store.views.unsaved;
    else store.views.unsaved = { game: state.game, mode: state.mode };
    this.state = state;
    redraw();
  }

  /** Whatever the player was in the middle of stays for as long as it makes sense. They are told when it does not. */
  #sweep() {
    const { state } = this;
    const sitting = view("seat", "", { seat: state.seat });
    if (sitting.seat && sitting.seat !== state.seat && Object.keys(store.drafts).length) {
      store.drafts = {};
      say(`What ${capital(sitting.seat)} had begun and not entered was put aside.`); // its words may be secret
    }
    sitting.seat = state.seat;
    const last = state.table?.log.at(-1);
    const cause = state.table?.revision || (last ? `That was after the entry "${last.spoken || last.text}"` : "");
    const tell = (/** @type {string} */ what) =>
      say(`The table moved on, so ${what} was put aside. ${cause && `${cause}.`}`, "lasting");
    for (const [key, draft] of Object.entries(store.drafts)) {
      const [kind, subject] = key.split(/ (.*)/);
      if (task?.kind === kind && TASKS[kind].outlastsTurn && task.subject === subject)
        draft.stamp = stampOf(state, kind, subject);
      if (draft.stamp && draft.stamp === stampOf(state, kind, subject)) continue;
      delete store.drafts[key];
      tell(`your draft for "${draft.title}" (${draft.words})`);
    }
    if (task && !this.#holds(task)) {
      if (task.kind === "tutor" || (task.kind === "moves" && state.table?.result === "playing"))
        tell("the move that you had begun");
      close();
    }
  }

  /** @param {Task} opened */
  #holds({ kind, subject, stamp }) {
    const now = stampOf(this.state, kind, subject);
    return Boolean(now) && (now === stamp || Boolean(TASKS[kind].outlastsTurn));
  }

  /** @returns {Pane} */
  #pane() {
    const { table, set_up: setUp, seat, seats, mode } = this.state;
    if (task && this.#holds(task))
      return { key: JSON.stringify([task.kind, task.subject, task.title]), ...TASKS[task.kind].draw(this, task) };
    if (!table) return settingUp(this, /** @type {NonNullable<typeof setUp>} */ (setUp));
    if (table.checking) return checking(this);
    const turn = atTurn(this, table);
    const seating = seats.length > 0 && !seat && table.result === "playing" && seatCard(this);
    const notice = table.notice && h("p.card.hints", { role: "alert" }, table.notice);
    const isPractice = mode === "practice";
    const title = table.revision || (isPractice ? "What happened" : "On the table");
    const checklist = this.#checklist.draw(title, table, this.state.version, Boolean(table.question));
    const event = this.#checklist.shown;
    // At a real table the pieces are moved first. On the screen they move by themselves, and the next move matters more.
    const content =
      isPractice && !table.revision
        ? [seating, notice, turn.content, checklist]
        : [seating, notice, checklist, turn.content];
    return { ...turn, content, overlay: event ? { event } : turn.overlay };
  }

  draw() {
    const banners = [
      h("p.trouble", { role: "alert" }, this.#trouble),
      this.state && h("div", { role: "alert" }, seatRequests(this)),
    ];
    if (!this.state)
      return drawFrame({ heading: this.#trouble ? "The game" : "Opening the game…", banners, pane: { content: null } });
    if (!isBusy) this.#sweep();
    const { game, mode, seat, version, arrangement, table, set_up: setUp } = this.state;
    const [stage, pane] = [table?.turn ? `Turn ${table.turn}` : "Set-up", this.#pane()];
    const about = [seat && `You are ${capital(seat)}`, stage, mode === "practice" && "Practice", GAMES[game].title];
    const tool = (/** @type {string} */ label, /** @type {string} */ entry) =>
      entering(".plain.square", () => this.enter(entry), icon(entry), { "aria-label": label, title: label });
    const more = () => (task?.kind === "menu" ? close() : this.open({ kind: "menu" }));
    const onTouch = (/** @type {Touch} */ touch) => {
      if (!pane.touch?.(touch) && table) this.open({ kind: "moves", title: touch.title, touch });
    };
    document.title = `${stage} · ${GAMES[game].title}`;
    return drawFrame({
      ...{ game, version, arrangement, banners, pane, onTouch },
      heading: [
        h("small", {}, about.filter(Boolean).join(" · ")),
        capital(table?.board.heading ?? "Lay out the table"),
      ],
      tools: [
        tool("Undo", "undo"),
        table && tool("Redo", "redo"),
        button(".plain.square", more, icon("menu"), { "aria-label": "More" }),
      ],
      board: (table ?? setUp)?.board,
      events: table?.events,
      tabs: {
        pane: table ? "Turn" : "Question",
        log: table ? "Log" : "Answers",
        lines: () => (table ? logList(this, table.log) : setUp && summary(setUp)),
      },
    });
  }
}

/** A browser allows it only on this computer, or under HTTPS. @param {AbortSignal} signal */
function keepAwake(signal) {
  const ask = async () => {
    const lock = await navigator.wakeLock?.request().catch(() => {});
    signal.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}

/** In a set-up each device may be at a question of its own, and a draft is checked against the answers that it saw. @param {State} before @param {State} now */
function concerns(before, now) {
  return (
    Boolean(before.table || now.table) ||
    JSON.stringify(before.set_up?.board?.links) !== JSON.stringify(now.set_up?.board?.links)
  );
}

/** @param {State} state */
function news({ table }) {
  const last = table?.log.at(-1);
  return table?.revision || !last
    ? "Another device changed the table"
    : `Another device entered "${last.spoken || last.text}"`;
}

/** Seats choose at the same time, and another's face-down card changes nothing for this one. @param {State | undefined} before @param {State} now */
function onlyOthersChose(before, now) {
  const [was, is] = [before?.table, now.table];
  if (!now.seat || now.seat !== before?.seat || !was?.deciding || !is?.deciding) return false;
  const isAlike = JSON.stringify(was.board.places) === JSON.stringify(is.board.places);
  return !is.notice && was.turn === is.turn && was.log.length < is.log.length && isAlike;
}
