// A game's screen. It draws the state that the server sends, and lets one task at a time have the pane.

import { Api, Refusal } from "../api.js";
import { watch } from "../connection.js";
import { button, capital, fill, h } from "../dom.js";
import { GAMES } from "../games.js";
import { icon } from "../icons.js";
import { hush, report, say } from "../notices.js";
import { Checklist } from "../pane/checklist.js";
import { touching } from "../pane/choosing.js";
import { seatCard, seatRequests } from "../pane/devices.js";
import { Guesses } from "../pane/guesses.js";
import { logList } from "../pane/log.js";
import { menu } from "../pane/menu.js";
import { taskHeading } from "../pane/parts.js";
import { Questions } from "../pane/set_up.js";
import { Turn } from "../pane/turn.js";
import { adviceMode } from "../preferences.js";
import { Frame } from "./frame.js";

/** @import { Arrangement, Desk, Overlay, State, Step, Task, Touch } from "../types.js" */

/** @param {string} name */
export function gameScreen(name) {
  return new GameDesk(new Api(`/games/${encodeURIComponent(name)}`)).frame.element;
}

/** @implements {Desk} */
class GameDesk {
  /** Nothing is drawn until the first has come. */
  state = /** @type {State} */ (/** @type {unknown} */ (undefined));
  frame = new Frame((touch) => this.#touch(touch));
  #checklist = new Checklist(() => this.#drawOverlay());
  #questions = new Questions(this, () => this.close());
  #guesses = new Guesses(this);
  #turn = this.#newTurn();
  /** @type {Task | undefined} */
  #task;
  /** What the pane shows: the task, or what stands there between tasks. @type {Task | undefined} */
  #shown;
  /** @type {Promise<Step[]> | undefined} */
  #steps;
  /** @type {Overlay} */
  #overlay = {};
  #sending = false;
  #unanswered = 0;

  /** @param {Api} api */
  constructor(api) {
    this.api = api;
    const { frame } = this;
    watch(
      api,
      (state, first) => this.#receive(state, first),
      (trouble) => fill(frame.trouble, trouble),
    );
    frame.view.dragger = () => this.#shown?.drag;
    /** @param {string} picture @param {string} label @param {() => unknown} act */
    const tool = (picture, label, act) =>
      button(".plain.square", () => this.state && act(), icon(picture), { "aria-label": label, title: label });
    fill(
      frame.tools,
      tool("undo", "Undo", () => this.enter("undo")),
      tool("redo", "Redo", () => this.enter("redo")),
      tool("menu", "More", () => this.open(() => menu(this))),
    );
    addEventListener("keydown", (event) => event.key === "Escape" && this.#task && this.close());
  }

  /** @param {string} entry @param {boolean} [own] */
  enter = (entry, own = false) => {
    const mode = own ? adviceMode(this.state.practice) : "plan";
    return this.change("/entries", {
      entry,
      version: this.state.version,
      seen: this.state.table?.log.length,
      tutor: mode === "tutor",
      advised: mode === "plan",
    });
  };

  /** A second tap is dropped while the first is on its way. @param {string} path @param {object} body */
  change = async (path, body) => {
    const exclusive = "version" in body;
    if (exclusive && this.#sending) return false;
    this.#sending ||= exclusive;
    this.#await(1);
    try {
      const answer = await this.api.post(path, body);
      hush();
      this.#receive(answer.state ?? answer, false);
      const { held, notes = [] } = answer.reply ?? {};
      if (held && "entry" in body) this.open(() => this.#secondThoughts(String(body.entry), notes));
      else if (notes.length) say(notes.join(" "));
      return !held;
    } catch (error) {
      report(error);
      if (error instanceof Refusal && error.status === 409) this.#receive(await this.api.get(""), false);
      return false;
    } finally {
      if (exclusive) this.#sending = false;
      this.#await(-1);
    }
  };

  steps = () => {
    const { table } = this.state;
    this.#steps ??= table?.deciding ? this.api.get("/steps") : Promise.resolve([]);
    this.#steps.catch(() => (this.#steps = undefined));
    return this.#steps;
  };

  /** @param {Overlay} overlay */
  mark = (overlay) => {
    this.#overlay = overlay;
    this.#drawOverlay();
  };

  /** @param {Arrangement} arrangement */
  lay = (arrangement) => {
    const { game, table, set_up: setUp } = this.state;
    this.frame.show(game, (table ?? setUp)?.board ?? null, arrangement);
  };

  /** @param {() => Task} make */
  open = (make) => {
    this.#checklist.stop();
    this.mark({});
    this.#task = make();
    this.#turnToPane();
    this.frame.pane.querySelector("h2")?.focus({ preventScroll: true });
  };

  close = () => {
    this.#task = undefined;
    this.#turnToPane();
  };

  check = () => {
    this.#guesses.asked = !this.state.table?.checking;
    this.#task = undefined;
    this.#drawPane();
    this.frame.tab("pane");
  };

  get #checking() {
    return Boolean(this.state.table?.checking) || this.#guesses.asked;
  }

  #newTurn() {
    return new Turn(this, () => {
      this.#checklist.stop();
      this.#drawPane();
    });
  }

  /** The screen is busy until every change has been answered and drawn. @param {number} more */
  #await(more) {
    this.#unanswered += more;
    this.frame.element.setAttribute("aria-busy", String(this.#unanswered > 0));
  }

  /** @param {string} entry @param {string[]} notes @returns {Task} */
  #secondThoughts(entry, notes) {
    const said = notes.map((note) => h("p.card.hints", {}, note));
    return {
      element: h("div.stack", {}, taskHeading("A word from the tutor", this.close), said),
      dock: h(
        "div.buttons",
        {},
        button("", () => this.enter(entry), "Play it anyway"),
        button(".primary", this.close, "Think again"),
      ),
    };
  }

  /** @param {Touch} touch */
  #touch(touch) {
    if (!this.#shown?.touch?.(touch) && this.state.table) this.open(() => touching(this, touch));
  }

  /**
   * The pane is drawn again only if it must be, since a button that is replaced under a finger loses its tap.
   * @param {State} state
   * @param {boolean} first of a connection, whose revisions may count from 0 again
   */
  #receive(state, first) {
    const before = /** @type {State | undefined} */ (this.state);
    if (before && !first && state.revision <= before.revision) return;
    const moved = state.version !== before?.version || state.seat !== before.seat;
    const stands = !moved || (!this.#sending && onlyOthersChose(before, state));
    if (stands && state.table) state.table.advice ??= before?.table?.advice ?? null;
    this.state = state;
    this.lay(state.arrangement);
    if (moved) this.#drawRecord(before);
    if (differ(state.seats, before?.seats)) fill(this.frame.requests, seatRequests(this));
    if (before && differ(state.seat_changes, before.seat_changes)) this.#tellOfSeats(before);
    if (!stands) {
      this.#steps = undefined;
      this.#turn = this.#newTurn();
      if (!this.#task?.lasting) this.#task = undefined;
      const scrolled = this.#checking && before?.table ? this.frame.pane.scrollTop : 0;
      this.#drawPane();
      this.frame.pane.scrollTop = scrolled;
      if (this.#sending || this.#checking) this.frame.tab("pane");
    } else if (!this.#task && !this.#checking) {
      const advised = differ(state.table?.advice, before?.table?.advice) && this.#turn.heeds(state.table?.advice);
      if (advised || differ(state.seats, before?.seats)) this.#drawPane();
    }
    this.frame.element.dataset.version = String(state.version);
  }

  /** @param {State} before */
  #tellOfSeats(before) {
    const { table, seat_changes: changes } = this.state;
    if (table) this.frame.log(() => logList(this, table.log));
    const news = changes.slice(before.seat_changes.length).filter(({ routine }) => !routine);
    if (news.length) say(news.map(({ text }) => text).join(" "), true);
  }

  /** The heading, the log and the checklist. @param {State | undefined} before */
  #drawRecord(before) {
    const { frame } = this;
    const { game, practice, seat, table, set_up: setUp } = this.state;
    const stage = table?.turn ? `Turn ${table.turn}` : "Set-up";
    document.title = `${stage} · ${GAMES[game].title}`;
    fill(
      frame.heading,
      h(
        "small",
        {},
        [seat && `You are ${capital(seat)}`, stage, practice && "Practice", GAMES[game].title]
          .filter(Boolean)
          .join(" · "),
      ),
      capital(table?.board.heading ?? "Lay out the table"),
    );
    frame.tools.classList.toggle("setting-up", !table);
    frame.name(table ? "Turn" : "Question", table ? "Log" : "Answers");
    frame.log(() => (table ? logList(this, table.log) : setUp && this.#questions.summary(setUp)));
    const grown = (table?.log.length ?? 0) - (before?.table?.log.length ?? 0);
    const added = Boolean(before?.table?.question) && grown >= 0 && grown <= 1;
    const events = added && !grown ? [] : (table?.events ?? []);
    this.#checklist.set(practice ? "What happened" : "On the table", events, { added, played: before !== undefined });
  }

  #turnToPane() {
    this.#drawPane();
    this.frame.tab("pane");
    this.frame.pane.scrollTop = 0;
  }

  #drawPane() {
    const { frame } = this;
    const { table, set_up: setUp, seat, seats, practice } = this.state;
    const byKeyboard = frame.pane.contains(document.activeElement) || frame.dock.contains(document.activeElement);
    frame.bare({ paneAlone: this.#checking });
    this.#shown =
      this.#task ??
      (table ? (this.#checking ? this.#guesses : this.#turn).draw(table) : setUp && this.#questions.draw(setUp));
    const seating = seats.length > 0 && !seat && table?.result === "playing" && seatCard(this);
    const [checklist, main] = [this.#checklist.element, this.#shown?.element];
    // At a real table the pieces are moved first. On the screen they move by themselves, and the next move matters more.
    const notice = table?.notice && h("p.card.hints", { role: "alert" }, table.notice);
    const between = practice
      ? [seating, notice, frame.atHand, main, checklist]
      : [seating, notice, checklist, GAMES[this.state.game].oneSeat && frame.atHand, main];
    fill(frame.pane, this.#task || !table || this.#checking ? main : between);
    fill(frame.dock, this.#shown?.dock);
    if (byKeyboard && document.activeElement === document.body) {
      const first = frame.dock.querySelector(".primary") ?? frame.pane.querySelector(".offer");
      (first instanceof HTMLElement ? first : frame.pane).focus({ preventScroll: true });
    }
  }

  #drawOverlay() {
    const event = this.#task ? undefined : this.#checklist.shown;
    this.frame.view.mark(event ? { event } : this.#overlay);
  }
}

/** @param {unknown} one @param {unknown} other */
function differ(one, other) {
  return JSON.stringify(one) !== JSON.stringify(other);
}

/** Seats choose at the same time, and another's face-down card changes nothing for this one. @param {State | undefined} before @param {State} now */
function onlyOthersChose(before, now) {
  const [was, is] = [before?.table, now.table];
  if (!now.seat || now.seat !== before?.seat || !was?.deciding || !is?.deciding) return false;
  return (
    !is.notice && was.turn === is.turn && was.log.length < is.log.length && !differ(was.board.places, is.board.places)
  );
}
