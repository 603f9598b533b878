// What the last entry set off, as a list to carry out at the table and as moves on the map, one after another.

import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";

/** @import { GameEvent } from "../types.js" */

const BEAT = 900; // milliseconds for each move

export class Checklist {
  element = h("section.card.checklist", { hidden: true });
  /** @type {GameEvent[]} */
  #events = [];
  #at = -1;
  #timer = 0;
  #title = "";

  /** @param {() => void} onShown is called when another move is to be shown on the map */
  constructor(onShown) {
    this.onShown = onShown;
  }

  /** @returns {GameEvent | undefined} */
  get shown() {
    return this.#events[this.#at];
  }

  /**
   * @param {string} title
   * @param {GameEvent[]} events
   * @param {object} how
   * @param {boolean} how.added they follow from a card that was awaited, so the earlier ones stay
   * @param {boolean} how.played
   */
  set(title, events, { added, played }) {
    const first = added ? this.#events.length : 0;
    const playing = added && this.#timer;
    this.#title = title;
    this.#events = [...this.#events.slice(0, first), ...events];
    if (playing) this.#draw();
    else if (played && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.#play(first);
    else this.#show(-1);
  }

  stop() {
    if (this.shown) this.#show(-1);
  }

  /** @param {number} from */
  #play(from) {
    const next = this.#events.findIndex((event, at) => at >= from && event.paths.flat().length);
    this.#show(next);
    if (next >= 0) this.#timer = setTimeout(() => this.#play(next + 1), BEAT);
  }

  /** @param {number} at */
  #show(at) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#at = at;
    this.#draw();
    this.onShown();
  }

  #draw() {
    const lines = this.#events.map(({ text, kind }, at) =>
      h(
        "li",
        { "data-kind": kind },
        button(".plain", () => this.#show(at === this.#at ? -1 : at), text, {
          "aria-pressed": at === this.#at,
          "data-key": `event ${at}`,
        }),
      ),
    );
    const again = button(".plain.square", () => this.#play(0), icon("play"), {
      "aria-label": "Show it on the map",
      title: "Show it on the map",
    });
    const done = button(".plain.square", () => this.set("", [], { added: false, played: false }), icon("check"), {
      "aria-label": "Done",
      title: "Done",
    });
    const list = h("ol", {}, lines);
    const scrolled = this.element.querySelector("ol")?.scrollTop ?? 0;
    this.element.hidden = !lines.length;
    fill(
      this.element,
      h(
        "div.task-heading",
        {},
        h("h2.minor", {}, this.#title),
        this.#events.some(({ paths }) => paths.flat().length) && again,
        done,
      ),
      list,
    );
    list.scrollTop = this.#timer || this.#at < 0 ? scrolled : lines[this.#at].offsetTop - list.offsetTop - 30;
  }
}
