// The home screen: going on with a game, starting one, and all the earlier ones.

import { Api } from "../api.js";
import { capital, h } from "../dom.js";
import { download } from "../files.js";
import { Form } from "../forms/form.js";
import { GAMES, shortTitle } from "../games.js";
import { drafting, isApp } from "../host.js";
import { icon } from "../icons.js";
import { close, go, leaving, open, task } from "../navigation.js";
import { awaiting, modeSwitcher, taskHeading } from "../pane/parts.js";
import { keptOf, loaded, prefer, preferred, redraw } from "../store.js";
import { button, entering, link } from "../taps.js";

/** @typedef {{name: string, game: string, mode: string, began: string, title: string, turn: number, result: string}} Saved */
/** @typedef {{saved: Saved[], deleted: Saved[], problems: {name: string, text: string}[], more: boolean}} Home */

const OTHER = "-from-a-backup"; // as in `log.py`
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
const NAMES = { open: "All seats, with no secrets", each: "Each seat with its secrets" };

/**
 * Goes to a new game. A set-up with no answer is in no list, so asking for it again leads back to its draft.
 * @param {object} request @param {string} [path]
 */
export async function start(request, path = "/games") {
  const earlier = drafting.getItem(JSON.stringify(request)) ?? "";
  const { drafts, views } = keptOf(earlier);
  const game = views.unsaved && Object.keys(drafts).length ? earlier : await create(request, path);
  close();
  go(game);
}

/** The path of the game. @param {object} request @param {string} [path] */
export async function create(request, path = "/games") {
  const game = `/games/${(await api.post(path, request)).name}`;
  drafting.setItem(JSON.stringify(request), game);
  return game;
}

export function homeScreen() {
  let [changes, isWhole] = [0, false];
  /** Deleted on this visit, each still in its place. @type {Set<string>} */
  const gone = new Set();
  const refresh = () => [gone.clear(), (changes += 1), redraw()];
  addEventListener("pageshow", ({ persisted }) => persisted && refresh(), { signal: leaving });
  document.addEventListener("visibilitychange", refresh, { signal: leaving });

  /** @param {string} name @param {string} what */
  const remove = (name, what) =>
    gone.has(name)
      ? entering("", () => api.post(`/games/${name}/restoration`, {}).then(() => gone.delete(name)), "Restore")
      : entering(
          ".plain.square",
          () => api.post(`/games/${name}/deletion`, {}).then(() => gone.add(name)),
          icon("bin"),
          { "aria-label": `Delete ${what}` },
        );

  /** @param {Saved} game @param {import("../dom.js").Child} buttons */
  const row = (game, buttons) => {
    const when = new Date(game.began).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const state = gone.has(game.name) ? "Deleted" : game.result === "playing" ? "Unfinished" : capital(game.result);
    const what = h(
      "span.what",
      {},
      standing(game),
      h("small", {}, `${state} · ${when}${game.name.includes(OTHER) ? " · from a backup" : ""}`),
    );
    return h("li", { "data-key": game.name }, icon(GAMES[game.game].icon), what, h("span.chips", {}, buttons));
  };

  /** @param {Saved} game */
  const savedRow = (game) =>
    row(game, [
      !gone.has(game.name) && [
        link("", `/games/${game.name}`, game.result === "playing" ? "Resume" : "Open"),
        game.title && link("", `/games/${game.name}/review`, "Review"),
        wasSetUp(game) && rematch("", game, "Rematch"),
      ],
      remove(game.name, standing(game)),
    ]);

  /** @param {Saved} game */
  const deletedRow = (game) =>
    row(
      game,
      entering("", () => api.post(`/games/${game.name}/restoration`, {}).then(refresh), "Restore"),
    );

  return () => {
    const answer = loaded("home", `${changes} ${isWhole}`, () => api.get("/home", isWhole ? { all: "" } : undefined));
    /** @type {Home} */
    const { saved, deleted, problems, more } = answer.value ?? { saved: [], deleted: [], problems: [] };
    const [games, bin] = [saved, deleted].map((each) => each.filter(({ game }) => game in GAMES));
    const kept = games.filter(({ name }) => !gone.has(name));
    const last = kept.find(({ result, title }) => result === "playing" && title);
    const resume =
      last &&
      link(".primary.resume", `/games/${last.name}`, [
        icon("play"),
        h("span.what", {}, "Resume", h("small", {}, standing(last))),
      ]);
    const title = h(
      "header.title",
      {},
      h("img", { src: new URL("../../icon.svg", import.meta.url).href, alt: "" }),
      h("div", {}, h("h1", {}, "advisor"), h("p", {}, "Best moves and honest odds, beside your co-operative game.")),
    );
    const earlier = h(
      "section.stack",
      {},
      games.length > 0 && [h("h2", {}, "Saved games"), h("ul.saved", {}, games.map(savedRow))],
      problems.map(({ name, text }) => h("div.row", {}, h("p.note.what", {}, text), remove(name, name))),
      more && button("", () => [(isWhole = true), gone.clear()], "Show every game"),
      bin.length > 0 && h("details", {}, h("summary", {}, "Deleted games"), h("ul.saved", {}, bin.map(deletedRow))),
    );
    const content = task
      ? practising(task.subject)
      : answer.value
        ? [resume, starting(kept), keeping(), earlier]
        : awaiting(answer);
    return h("div.page", {}, title, h("main.stack.loose", {}, content));
  };
}

/** @param {Saved} game */
const wasSetUp = ({ mode, title }) => Boolean(title) && ["new", "join"].includes(mode);

/** @param {string} classes @param {Saved} game @param {import("../dom.js").Child} content */
function rematch(classes, { game, name }, content) {
  return entering(classes, () => start({ game, mode: "new", like: name }), content);
}

/** @param {Saved} game */
function standing({ game, mode, title, turn }) {
  const [name, stage] = [GAMES[game].title, turn ? `turn ${turn}` : "set-up"];
  return [name + (mode === "practice" ? " practice" : ""), stage, shortTitle(game, title)].filter(Boolean).join(" · ");
}

/** @param {string} picture @param {string} title @param {string} note */
const face = (picture, title, note) => [icon(picture), h("span.what", {}, h("b", {}, title), h("small", {}, note))];

/** @param {Saved[]} saved */
function starting(saved) {
  const [remembered, names] = [preferred("game", ""), Object.keys(GAMES)];
  const game = names.includes(remembered) ? remembered : names[0];
  const games = Object.entries(GAMES).map(([name, each]) =>
    button(
      ".game",
      () => prefer("game", name),
      [icon(each.icon), h("b", {}, each.title), h("small", {}, each.series)],
      {
        "aria-pressed": name === game,
        "data-game": name,
      },
    ),
  );
  const last = saved.find((each) => each.game === game && wasSetUp(each));
  const ways = [
    entering(".way", () => start({ game, mode: "new" }), face("plus", "New game", "Set up with the box on your table")),
    entering(
      ".way",
      () => start({ game, mode: "join" }),
      face("pencil", "Join a game in progress", "Describe the table as it is now"),
    ),
    button(
      ".way",
      () => open({ kind: "practice", subject: game }),
      face("play", "Practise", "Play on the screen, with no box"),
    ),
    link(".way", `/catalog/${game}`, face("cards", "Catalog", "Read and correct the cards")),
    last && rematch(".way", last, face("redo", "Rematch", last.title)),
  ];
  return h(
    "section.stack",
    {},
    h("h2", {}, "Start a game"),
    h("div.games", { role: "group", "aria-label": "Game" }, games),
    h("div.ways", {}, ways),
  );
}

function keeping() {
  const ways = [
    entering(".way", () => download("/backup"), face("save", "Save a backup", "Your cards and games, in one file")),
    link(".way", "/open", face("open", "Open a file or a link", "A backup, a box or a position")),
  ];
  const note = "Everything is kept in this browser alone, which may clear it. A backup keeps it safe.";
  return h("section.stack", {}, h("h2", {}, "Your files"), isApp && h("p.note", {}, note), h("div.ways", {}, ways));
}

/** Its draft stays, as the choices for the next one. @param {string} game */
function practising(game) {
  /** @type {Record<string, string[]>} */
  const offered = loaded(`choices ${game}`, "", () => api.get(`/choices/${game}`)).value ?? {};
  const { oneSeat, title } = GAMES[game];
  const builders = Object.keys(CHOICES)
    .filter((key) => key in offered)
    .map((key) => {
      const [{ label, several }, isSeat] = [CHOICES[key], key === "crew" && oneSeat];
      const kind = key === "crew" && !isSeat ? "role" : "";
      const options = offered[key].map((text) => ({
        text,
        label: NAMES[text] ?? text.replaceAll("-", " "),
        kind,
        details: {},
      }));
      const taken = {
        kind: isSeat ? "one" : "some",
        value: isSeat ? [offered[key][0]] : [],
        least: 0,
        most: several ? options.length : 1,
      };
      return {
        label,
        template: "{}",
        blanks: [{ label, options, ...taken, joiner: "\n", empty: "", typed: "" }],
        joiner: "",
        rows: null,
        prefix: "",
        field: key,
      };
    });
  const form = new Form({ key: game, title, stamp: "" }, builders);
  const deal = () => {
    const chosen = builders.map(({ field, blanks: [{ value }] }) => {
      const taken = form.lines.get(field)?.split("\n") ?? value;
      return [field, CHOICES[field].several ? taken : taken[0]];
    });
    return start({ game, mode: "practice", ...Object.fromEntries(chosen) });
  };
  const dealer = builders.length > 0 && entering(".primary", deal, "Deal");
  const note = h("p.note", {}, "Whatever you leave open is chosen for you.");
  return h(
    "div.card.stack",
    {},
    taskHeading(`Practise ${title}`),
    h("div.task-heading", {}, note, dealer),
    modeSwitcher(true),
    form.draw(),
  );
}
