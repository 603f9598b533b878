// The layout that a game and its review share: a bar, the tracks, the board, the cards, and a pane with its buttons.

import { BoardView } from "../board/view.js";
import { fill, h } from "../dom.js";
import { GAMES } from "../games.js";
import { icon } from "../icons.js";
import { drawItems, drawPanel } from "../panels.js";
import { switcher } from "../pane/parts.js";

/** @import { Child } from "../dom.js" */
/** @import { Arrangement, Board, Touch } from "../types.js" */

const AT_HAND = ["threat", "message"];

export function homeLink() {
  return h("a.button.plain.square", { href: "/", "aria-label": "Home" }, icon("home"));
}

export class Frame {
  heading = h("h1", {}, "Opening the game…");
  tools = h("div.tools");
  trouble = h("p.trouble", { role: "alert" });
  requests = h("div", { role: "alert" });
  pane = h("section.pane", { "aria-label": "What to do", tabindex: 0 });
  #log = h("section.log.stack", { "aria-label": "Log", tabindex: 0 });
  dock = h("div.dock");
  /** On a phone, where the cards have a tab of their own, those that the move at hand depends on. */
  atHand = h("div.at-hand");
  #tracks = h("section.tracks", { "aria-label": "Tracks" });
  #panels = h("section.panels", { "aria-label": "Cards", tabindex: 0 });
  #tabs = h("nav.tabs", { "aria-label": "Parts of the page" });
  #main;
  #shown = "";
  #bare = { noBoard: false, paneAlone: false };
  /** @type {() => Child | Child[]} */
  #logLines = () => [];
  /** @type {Record<string, string>} */
  #titles = {};

  /** @param {(touch: Touch) => void} onTouch */
  constructor(onTouch) {
    this.onTouch = onTouch;
    this.view = new BoardView(onTouch);
    this.#main = h(
      "main.table",
      {},
      this.#tracks,
      this.view.element,
      this.#tabs,
      this.pane,
      this.#log,
      this.dock,
      this.#panels,
    );
    this.element = h(
      "div.frame",
      {},
      h("header", {}, h("div.bar", {}, homeLink(), this.heading, this.tools), this.trouble, this.requests),
      this.#main,
    );
    this.tab("pane");
  }

  /** @param {string} pane @param {string} log the titles of their tabs */
  name(pane, log) {
    if (this.#titles.pane === pane) return;
    this.#titles = { pane, panels: "Cards", log };
    this.tab("pane");
  }

  /** A long log is drawn only while its tab is open. @param {() => Child | Child[]} lines */
  log(lines) {
    this.#logLines = lines;
    if (this.#main.dataset.tab === "log") fill(this.#log, lines());
  }

  /** On a small screen the cards have a tab too. @param {string} part */
  tab(part) {
    if (part === "log") fill(this.#log, this.#logLines());
    this.#main.dataset.tab = part;
    fill(
      this.#tabs,
      switcher("Show", this.#titles, part, (chosen) => this.tab(chosen)),
    );
  }

  /** For either reason, the pane has the whole screen. @param {{noBoard?: boolean, paneAlone?: boolean}} reasons */
  bare(reasons) {
    this.#main.classList.toggle("bare", Object.values(Object.assign(this.#bare, reasons)).includes(true));
  }

  /** @param {string} game @param {Board | null} board @param {Arrangement} arrangement */
  show(game, board, arrangement) {
    this.#main.dataset.game = game;
    this.bare({ noBoard: !board });
    if (!board) return;
    this.view.show(board, GAMES[game].painter, arrangement);
    const shown = JSON.stringify(board.panels);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const needed = board.panels.filter(({ kind, marks }) => AT_HAND.includes(kind) || marks.includes("current"));
    fill(
      this.atHand,
      needed.map((panel) => drawPanel(panel, this.onTouch)),
    );
    const [tracks, ...panels] = board.panels;
    fill(this.#tracks, drawItems(tracks.items, tracks.title, this.onTouch));
    fill(
      this.#panels,
      panels.map((panel) => drawPanel(panel, this.onTouch)),
    );
  }
}
