// A backup, a saved game, a box or a position that comes from elsewhere. It is shown before anything is saved.

import { Api, Refusal } from "../api.js";
import { capital, h } from "../dom.js";
import { textBox } from "../forms/typing.js";
import { GAMES, shortTitle } from "../games.js";
import { go } from "../navigation.js";
import { say } from "../notices.js";
import { awaiting, reasons } from "../pane/parts.js";
import { loaded, view } from "../store.js";
import { button, entering, link, perform } from "../taps.js";
import { drawFrame, homeLink } from "./frame.js";

/** @typedef {{name: string, content: string}} Incoming a file in base64; or with no name, what a link holds */
/** @typedef {{words: string, details: string[], new: boolean}} Arrival */

const MOST = 16; // MB, as in `backup.py`
const api = new Api("/incoming");

/** @param {File} file @returns {Promise<Incoming>} */
function read(file) {
  if (file.size > MOST << 20) throw new Refusal(`${file.name} is larger than the limit of ${MOST} MB.`, 413);
  return new Promise((done, failed) => {
    const reader = new FileReader();
    reader.onload = () => done({ name: file.name, content: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => failed(new Refusal(`${file.name} could not be read.`, 400));
    reader.readAsDataURL(file);
  });
}

/** @param {string} [packed] what a link holds */
export function openingScreen(packed) {
  /** @type {Incoming | undefined} */
  let incoming = packed ? { name: "", content: packed } : undefined;
  let chosen = 0;
  const looking = view("opening", "", { link: "" });

  async function save() {
    const { name } = await api.post("", { ...incoming, save: true });
    go(name ? `/games/${name}` : "/", "replaceState");
    if (!name) say("Saved.");
  }

  function choosing() {
    const take = (/** @type {Incoming} */ next) => ([incoming, chosen] = [next, chosen + 1]);
    const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      const [file] = target.files ?? [];
      target.value = "";
      if (file) perform(async () => take(await read(file)));
    };
    const content = looking.link.replace(/\s/g, "").match(/#\/open\/([\w-]+)/)?.[1];
    const follow = () => (content ? take({ name: "", content }) : say("That is no link to a box or a position."));
    return [
      h(
        "label.card.stack",
        {},
        h("b", {}, "A backup, a saved game, a catalog or a position"),
        h("input", { type: "file", onchange }),
      ),
      h(
        "div.card.inline",
        { "data-form": "" },
        textBox("Or paste a shared link", looking.link, (text) => (looking.link = text)),
        button("", follow, "Open it", { "data-sends": "" }),
      ),
    ];
  }

  /** @param {Arrival[]} arrivals */
  function listing(arrivals) {
    const isNew = arrivals.some((each) => each.new);
    const note = isNew ? "Nothing is saved yet. Saving adds to what you have." : "There is nothing new to save.";
    return [
      h("p", { role: "status" }, note),
      arrivals.map(({ words, details }) => h("section.card.stack", {}, h("b", {}, words), reasons(details))),
      h(
        "div.buttons.saving",
        {},
        link("", "/", isNew ? "Cancel" : "Home"),
        isNew && entering(".primary", save, "Save"),
      ),
    ];
  }

  /** @param {{game: string, title: string, board: import("../types.js").Board, notes: string[]}} position */
  function table({ game, title, board, notes }) {
    const content = [
      h(
        "p.card",
        {},
        "This is a position from elsewhere. Nothing is saved until you play on from it, and your catalog stays as it is.",
      ),
      notes.map((note) => h("p.note", {}, capital(note))),
    ];
    return drawFrame({
      ...{ game, board },
      heading: [h("small", {}, `${GAMES[game].title} · ${shortTitle(game, title)}`), capital(board.heading)],
      pane: { content, dock: [link("", "/", "Cancel"), entering(".primary", save, "Play from here")] },
      tabs: { pane: "Position", log: "Log", lines: () => h("p", {}, "A position comes without its log.") },
    });
  }

  return () => {
    const answer = incoming && loaded("incoming", chosen, () => api.post("", { ...incoming }));
    const found = answer?.isFresh && answer.value;
    if (found?.board) return table(found);
    const content = found ? listing(found.arrivals) : [answer && awaiting(answer, "Reading…"), choosing()];
    const bar = h("header.bar", {}, homeLink(), h("h1", {}, "Open a file or a link"));
    return h("div.page", {}, bar, h("main.stack.loose", {}, content));
  };
}
