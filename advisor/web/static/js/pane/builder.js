// Making a line of text by taps, from the blanks that the game gives.

import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { Blank } from "./field.js";

/** @import { Builder, Overlay, Task } from "../types.js" */

/**
 * @param {Builder[]} builders the ways to make the line; the player picks one, or several if they have a joiner
 * @param {object} options
 * @param {string} options.action on the button that sends the line
 * @param {(line: string) => unknown} options.onLine
 * @param {(overlay: Overlay) => void} options.mark
 * @param {string} [options.otherwise] the line to send while the blanks are not filled
 * @returns {Task & {dock: HTMLElement, line: () => string | undefined}}
 */
export function building(builders, { action, onLine, mark, otherwise }) {
  const [element, dock] = [h("div.builder"), h("div.buttons")];
  /** @type {string[]} */
  let parts = [];
  /** @type {Builder | undefined} */
  let builder;
  /** @type {Blank[]} */
  let blanks = [];

  /** @param {Builder | undefined} chosen */
  function choose(chosen) {
    builder = chosen;
    blanks = chosen?.blanks.map((field) => new Blank(field, draw)) ?? [];
    if (chosen && !chosen.joiner) parts = [];
    draw();
  }

  /** The parts so far, and the one in hand if its blanks are filled. */
  function allParts() {
    const texts = blanks.map((blank) => blank.text);
    const inHand =
      blanks.every((blank) => blank.complete) && builder?.template.replaceAll("{}", () => texts.shift() ?? "");
    return inHand ? [...parts, inHand.trim()] : parts;
  }

  const whole = () => allParts().join(builders[0].joiner) || otherwise;

  function another() {
    parts = allParts();
    choose(builders.length > 1 ? undefined : builders[0]);
  }

  /** @param {string} part @param {number} at */
  function partChip(part, at) {
    const remove = () => {
      parts.splice(at, 1);
      draw();
    };
    return button(".chip", remove, [part, icon("close")], { "aria-label": `Take out ${part}` });
  }

  function draw() {
    const line = whole();
    const kinds = builders.map((each) =>
      button(".chip", () => choose(each), each.label, { "aria-pressed": each === builder }),
    );
    fill(
      element,
      parts.length > 0 && h("div.chips.tray", {}, parts.map(partChip)),
      builders.length > 1 && h("div.chips.kinds", {}, kinds),
      blanks.map((blank, at) => blank.draw(at)),
      builder?.joiner &&
        button("", another, [icon("plus"), "Add another"], { disabled: allParts().length === parts.length }),
    );
    const said = builders[0].joiner && line && h("small", {}, line);
    fill(
      dock,
      button(".primary", () => line !== undefined && onLine(line), [action, said], {
        disabled: line === undefined,
        "data-key": "send",
      }),
    );
    mark({
      open: blanks.flatMap((blank) => blank.places(false)),
      chosen: blanks.flatMap((blank) => blank.places(true)),
    });
  }

  choose(builders[0]);
  return {
    element,
    dock,
    line: whole,
    touch: ({ place }) => Boolean(place && blanks.some((blank) => blank.touch(place.name))),
  };
}
