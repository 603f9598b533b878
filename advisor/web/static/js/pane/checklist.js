// What the last entry set off, as a list to carry out at the table and as moves on the map, one after another.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { redraw, view } from "../store.js";
import { button } from "../taps.js";

/** @import { GameEvent } from "../types.js" */

const BEAT = 900; // milliseconds for each move

export class Checklist {
  /** The one that is on the map. @type {GameEvent | undefined} */
  shown;
  #timer = 0;

  /** @param {GameEvent[]} events */
  play(events) {
    const [first, ...rest] = events.filter(({ paths }) => paths.flat().length);
    this.stop();
    if (!first || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.shown = first;
    this.#timer = setTimeout(() => this.play(rest), BEAT);
  }

  stop() {
    clearTimeout(this.#timer);
    this.shown = undefined;
    redraw();
  }

  /** @param {number} stamp */
  lookingAt(stamp) {
    return view("checklist", stamp, { isDone: false, isWhole: false });
  }

  /**
   * @param {string} title
   * @param {{events: GameEvent[], earlier?: GameEvent[], revision?: string}} told
   * @param {number} stamp it comes back with the next one, once it has been ticked off
   * @param {boolean} isWhole the earlier events are shown unasked
   */
  draw(title, { events, earlier = [], revision }, stamp, isWhole) {
    const looking = this.lookingAt(stamp);
    const listed = (isWhole && !revision) || looking.isWhole ? [...earlier, ...events] : events;
    const hidden = earlier.length + events.length - listed.length;
    const lines = listed.map((event) => {
      const isShown = event.text === this.shown?.text;
      const show = () => {
        this.stop();
        this.shown = isShown ? undefined : event;
      };
      return h("li", { "data-kind": event.kind }, button(".plain", show, event.text, { "aria-pressed": isShown }));
    });
    const tool = (/** @type {string} */ picture, /** @type {string} */ label, /** @type {() => unknown} */ act) =>
      button(".plain.square", act, icon(picture), { "aria-label": label, title: label });
    const heading = h(
      "div.task-heading",
      {},
      h(
        "h2.minor",
        {},
        title + (revision ? (lines.length ? ". Put the table so:" : ". Nothing on the table changes.") : ""),
      ),
      hidden > 0 && button(".plain", () => (looking.isWhole = true), `${hidden} earlier`),
      listed.some(({ paths }) => paths.flat().length) && tool("play", "Show it on the map", () => this.play(listed)),
      tool("check", "Done", () => (looking.isDone = true)),
    );
    return (
      !looking.isDone &&
      Boolean(revision || hidden || listed.length) &&
      h("section.card.checklist", {}, heading, h("ol", {}, lines))
    );
  }
}
