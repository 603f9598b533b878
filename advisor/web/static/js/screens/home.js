// The home screen: going on with a game, and starting one.

import { Api } from "../api.js";
import { button, capital, fill, h } from "../dom.js";
import { GAMES } from "../games.js";
import { icon } from "../icons.js";
import { Blank } from "../pane/field.js";
import { taskHeading } from "../pane/parts.js";
import { prefer, preferred } from "../preferences.js";

/** @typedef {{name: string, game: string, practice: boolean, began: string, title: string, turn: number, result: string}} Saved */

const api = new Api("");
/** What a practice game may be dealt with. @type {Record<string, {label: string, several: boolean}>} */
const CHOICES = {
  difficulty: { label: "Difficulty", several: false },
  crew: { label: "Who plays", several: true },
  players: { label: "Players", several: false },
  layout: { label: "Map", several: false },
  variants: { label: "Variants", several: true },
};

/** @type {Record<string, string>} */
const NAMES = { open: "All seats, on this device", each: "Each seat on a phone" };

export function homeScreen() {
  const [resume, starting, saved] = [h("div"), h("section.stack.starting"), h("section.stack")];
  api.get("/home").then((/** @type {{saved: Saved[], problems: string[]}} */ home) => {
    const games = home.saved.filter(({ game }) => game in GAMES);
    const last = games.find(({ result, title }) => result === "playing" && title);
    fill(
      resume,
      last &&
        h(
          "a.button.primary.resume",
          { href: `/games/${last.name}` },
          icon("play"),
          h("span.what", {}, "Resume", h("small", {}, standing(last))),
        ),
    );
    const problems = home.problems.map((problem) => h("p.note", {}, problem));
    fill(saved, games.length > 0 && [h("h2", {}, "Saved games"), h("ul.saved", {}, games.map(savedRow))], problems);
  });
  drawStart(starting);
  const title = h(
    "header.title",
    {},
    h("img", { src: "/static/icon.svg", alt: "" }),
    h("div", {}, h("h1", {}, "advisor"), h("p", {}, "Best moves and honest odds, beside your co-operative game.")),
  );
  return h("div.page", {}, title, h("main.stack.loose", {}, resume, starting, saved));
}

/** @param {Saved} game */
function standing({ game, practice, title, turn }) {
  return [GAMES[game].title + (practice ? " practice" : ""), turn ? `turn ${turn}` : "set-up", title]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Saved} game */
function savedRow(game) {
  const when = new Date(game.began).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const playing = game.result === "playing";
  return h(
    "li",
    {},
    icon(GAMES[game.game].icon),
    h("span.what", {}, standing(game), h("small", {}, `${playing ? "Unfinished" : capital(game.result)} · ${when}`)),
    h("a.button", { href: `/games/${game.name}` }, playing ? "Resume" : "Open"),
    game.title && h("a.button", { href: `/games/${game.name}/review` }, "Review"),
  );
}

/** @param {object} request */
async function start(request) {
  location.assign(`/games/${(await api.post("/games", request)).name}`);
}

/** @param {HTMLElement} element */
function drawStart(element) {
  const [remembered, names] = [preferred("game", ""), Object.keys(GAMES)];
  const game = names.includes(remembered) ? remembered : names[0];
  const choose = (/** @type {string} */ name) => {
    prefer("game", name);
    drawStart(element);
  };
  const games = Object.entries(GAMES).map(([name, each]) =>
    button(".game", () => choose(name), [icon(each.icon), h("b", {}, each.title), h("small", {}, each.series)], {
      "aria-pressed": name === game,
      "data-game": name,
    }),
  );
  /** @param {string} title @param {string} note */
  const words = (title, note) => h("span.what", {}, h("b", {}, title), h("small", {}, note));
  const ways = [
    button(".way", () => start({ game, mode: "new" }), [
      icon("plus"),
      words("New game", "Set up with the box on your table"),
    ]),
    button(".way", () => start({ game, mode: "join" }), [
      icon("pencil"),
      words("Join a game in progress", "Describe the table as it is now"),
    ]),
    button(".way", () => drawPractice(element, game), [
      icon("play"),
      words("Practise", "Play on the screen, with no box"),
    ]),
    h("a.button.way", { href: `/catalog/${game}` }, icon("cards"), words("Catalog", "Read and correct the cards")),
  ];
  fill(
    element,
    h("h2", {}, "Start a game"),
    h("div.games", { role: "group", "aria-label": "Game" }, games),
    h("div.ways", {}, ways),
  );
}

/** @param {HTMLElement} element @param {string} game */
async function drawPractice(element, game) {
  /** @type {Record<string, string[]>} */
  const offered = await api.get(`/choices/${game}`);
  const fields = h("div.stack");
  const draw = () =>
    fill(
      fields,
      [...blanks.values()].map((blank, at) => blank.draw(at)),
    );
  const blanks = new Map(
    Object.entries(CHOICES)
      .filter(([key]) => key in offered)
      .map(([key, { label, several }]) => {
        const options = offered[key].map((text) => ({
          text,
          label: NAMES[text] ?? text.replaceAll("-", " "),
          kind: key === "crew" && !GAMES[game].oneSeat ? "role" : "",
          details: {},
        }));
        const kind = several && !(key === "crew" && GAMES[game].oneSeat) ? "some" : "one";
        return [
          key,
          new Blank({ label, kind, options, value: [], least: 0, most: options.length, joiner: "", empty: "" }, draw),
        ];
      }),
  );
  const deal = () => {
    const chosen = [...blanks].map(([key, { taken }]) => [key, CHOICES[key].several ? taken : taken[0]]);
    return start({ game, mode: "practice", ...Object.fromEntries(chosen) });
  };
  const heading = taskHeading(`Practise ${GAMES[game].title}`, () => drawStart(element));
  const note = h("p.note", {}, "Whatever you leave open is chosen for you.");
  const dealer = button(".primary", deal, "Deal");
  fill(element, h("div.card.stack", {}, heading, h("div.task-heading", {}, note, dealer), draw()));
  dealer.focus();
}
