// The layout that a game and its review share: a bar, the tracks, the board, the cards, and a pane with its buttons.

import { drawBoard } from "../board/view.js";
import { h } from "../dom.js";
import { GAMES } from "../games.js";
import { icon } from "../icons.js";
import { drawItems, drawPanel } from "../panels.js";
import { taskHeading } from "../pane/parts.js";
import { view } from "../store.js";
import { button, isBusy, link } from "../taps.js";

/** @import { Child } from "../dom.js" */
/** @import { Arrangement, Board, GameEvent, Pane, Panel, Touch } from "../types.js" */

/**
 * @typedef {object} Framing
 * @property {Child} heading
 * @property {Pane} pane
 * @property {Child} [tools]
 * @property {Child} [banners]
 * @property {string} [game]
 * @property {number} [version]
 * @property {Board | null} [board]
 * @property {Arrangement} [arrangement]
 * @property {GameEvent[]} [events]
 * @property {(touch: Touch) => void} [onTouch]
 * @property {{pane: string, log: string, lines: () => Child}} [tabs] a long log is drawn only while its tab is open
 */

export function homeLink() {
  return link(".plain.square", "/", icon("home"), { "aria-label": "Home" });
}

/** @param {string} [part] */
export function showTab(part = "pane") {
  view("tab", "", { part }).part = part;
}

/** @param {Framing} framing */
export function drawFrame({
  heading,
  pane,
  tools,
  banners,
  game = "",
  version,
  board,
  arrangement = {},
  events = [],
  onTouch = () => {},
  tabs,
}) {
  const isBare = !board || !tabs || pane.alone;
  const tab = isBare ? "pane" : view("tab", "", { part: "pane" }).part;
  const [tracks, ...panels] = board?.panels ?? [];
  const showing = {
    arrangement: pane.arrangement ?? arrangement,
    overlay: pane.overlay ?? {},
    events,
    onTouch,
    drag: pane.drag,
  };
  const titles = Object.entries({ pane: tabs?.pane, panels: "Cards", log: tabs?.log });
  const switches = titles.map(([part, title]) =>
    button("", () => showTab(part === tab ? "pane" : part), title, { "aria-pressed": part === tab }),
  );
  const main = h(
    "main.table",
    {
      class: isBare ? "bare" : (pane.isTall || tab !== "pane") && "tall",
      "data-game": game,
      "data-tab": tab,
      "data-form": "",
      drawn: fitBoard,
    },
    !isBare && [
      h("section.tracks", { "aria-label": "Tracks" }, drawItems(tracks.items, tracks.title, onTouch)),
      drawBoard({ board, painter: GAMES[game].painter, ...showing }),
      h(
        "section.at-hand",
        { "aria-label": "The cards in question", tabindex: 0 },
        atHand(panels).map((panel) => drawPanel(panel, onTouch)),
      ),
      h("nav.tabs.switcher", { "aria-label": "Parts of the page" }, switches),
    ],
    h("section.pane", { "aria-label": "What to do", tabindex: 0, "data-key": pane.key }, pane.content),
    tab === "log" &&
      tabs &&
      h("section.log.stack", { "aria-label": tabs.log, tabindex: 0 }, taskHeading(tabs.log, showTab), tabs.lines()),
    h(
      "div.dock.buttons",
      {},
      tab === "pane" ? pane.dock : button("", () => showTab(), `Back to the ${tabs?.pane.toLowerCase()}`),
    ),
    !isBare &&
      h(
        "section.panels",
        { "aria-label": "Cards", tabindex: 0 },
        taskHeading("Cards", showTab),
        panels.map((panel) => drawPanel(panel, onTouch)),
      ),
  );
  const bar = h("div.bar", {}, homeLink(), h("h1", {}, heading), h("div.tools", {}, tools));
  return h(
    "div.frame",
    { class: isBare && "bare", "aria-busy": isBusy, "data-version": version },
    h("header", {}, bar, banners),
    main,
  );
}

/** On a phone, where the cards have a tab of their own, those that the move at hand depends on. @param {Panel[]} panels */
function atHand(panels) {
  const marked = (/** @type {string} */ mark) => panels.filter(({ marks }) => marks.includes(mark));
  const shown = [
    ...["message", "threat", "supplies"].flatMap((wanted) => panels.filter(({ kind }) => kind === wanted)),
    ...marked("you").filter(({ items }) => items.some(({ kind }) => kind === "card")),
  ];
  return (
    [shown, marked("asked"), marked("current").filter(({ items }) => items.length)].find(({ length }) => length) ?? []
  );
}

/** On a phone the board gives up as much height as the plan needs, down to its first reason. @param {HTMLElement} main */
function fitBoard(main) {
  const last = /** @type {HTMLElement | null} */ (
    main.querySelector(".plan .reasons li") ?? main.querySelector(".plan .steps")
  );
  main.style.setProperty("--needed", last && `${last.offsetTop + last.offsetHeight + 6}px`);
}
