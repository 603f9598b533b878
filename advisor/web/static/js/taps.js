// Buttons, and the rule that a tap does what its button said when the finger set out.
//
// A finger needs a moment to come down. So a button takes no tap for that long after it has appeared, moved or been
// tapped; nor does one that enters something, just after another device's entry. A tap that is not taken is answered.

import { Refusal } from "./api.js";
import { h, textOf } from "./dom.js";
import { addressOf } from "./host.js";
import { go, moves } from "./navigation.js";
import { hush, refuse, say } from "./notices.js";
import { preferred, redraw } from "./store.js";

/** @import { Attributes, Child } from "./dom.js" */

const SETTLE = Number(preferred("settle", "450")); // milliseconds
const FINGER = 24; // pixels between two taps that are one double tap
const BUTTONS = "button, a.button";
const MOVED = "The screen had just changed, so that tap did nothing.";
const REPEATED = "A second tap so soon does nothing.";
const BUSY = "Your last tap is still on its way, so that one did nothing.";

/** @typedef {{until: number, why: string}} Hold */
/** @type {WeakMap<Element, Hold & {x: number, y: number}>} */
const known = new WeakMap();
/** @type {Hold} */
let overtaken = { until: 0, why: "" };
/** @type {{at: number, button: Element | null}} */
let press = { at: 0, button: null };
/** The last tap that was taken. @type {{at: number, x: number, y: number, button: Element | null}} */
let taken = { at: 0, x: 0, y: 0, button: null };
let timer = 0;
export let isBusy = false;

/**
 * Its `data-key`, which is its text unless that is given, stands for what it does. With `data-repeats`, each of several
 * quick taps counts.
 * @param {string} classes such as ".primary", or none
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Child} content
 * @param {Attributes} [attributes]
 */
export function button(classes, onclick, content, attributes = {}) {
  const key = String(attributes["aria-label"] ?? textOf(content));
  return h(`button${classes}`, { type: "button", onclick, "data-key": key, ...attributes }, content);
}

/**
 * A `button` that changes something that is saved. One does so at a time, and a refusal is shown.
 * @param {string} classes @param {() => unknown} act @param {Child} content @param {Attributes} [attributes]
 */
export function entering(classes, act, content, attributes = {}) {
  return button(classes, (event) => perform(act, event.currentTarget), content, { ...attributes, "data-enters": "" });
}

/** @param {string} classes @param {string} path @param {Child} content @param {Attributes} [attributes] */
export function link(classes, path, content, attributes = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(path);
  };
  return h(`a.button${classes}`, { href: addressOf(path), onclick, "data-key": path, ...attributes }, content);
}

/** @param {() => unknown} act @param {EventTarget | null} [tapped] */
export async function perform(act, tapped) {
  if (isBusy) return say(BUSY, "passing");
  isBusy = true;
  hush();
  try {
    await act();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuse(error.message);
  } finally {
    isBusy = false;
    if (tapped instanceof Element) hold(tapped, REPEATED);
    redraw();
  }
}

/** Another device has changed the game, and a player here may be entering the same thing. @param {string} what */
export function overtake(what) {
  overtaken = { until: performance.now() + 2 * SETTLE, why: `${what} just before your tap, so yours was not entered.` };
}

/** @param {Element} element @param {string} why */
function hold(element, why) {
  const record = known.get(element);
  if (record && !element.hasAttribute("data-repeats"))
    Object.assign(record, { until: performance.now() + SETTLE, why });
}

/** Why it takes no tap that began at this time; empty if it does. @param {Element} element @param {number} at */
function objection(element, at) {
  const [record, enters] = [known.get(element), element.hasAttribute("data-enters")];
  if (enters && at < overtaken.until) return overtaken.why;
  return record && at < record.until ? record.why : enters && isBusy ? BUSY : "";
}

/** After each drawing. It notes which buttons have come or moved, and marks those that take no tap just now. */
export function watchButtons() {
  const now = performance.now();
  const buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(BUTTONS)]);
  let next = overtaken.until > now ? overtaken.until : Infinity;
  for (const element of buttons) {
    const [was, { offsetWidth: width, offsetHeight: height }] = [known.get(element), element];
    const { x, y } = middle(element);
    const stays = was && Math.abs(was.x - x) < width / 3 && Math.abs(was.y - y) < height / 3;
    const record = stays ? { ...was, x, y } : { x, y, until: width ? now + SETTLE : 0, why: MOVED };
    known.set(element, record);
    if (record.until > now) next = Math.min(next, record.until);
  }
  for (const element of buttons) {
    if (objection(element, now)) element.setAttribute("aria-disabled", "true");
    else element.removeAttribute("aria-disabled");
  }
  clearTimeout(timer);
  if (next < Infinity) timer = setTimeout(watchButtons, next - now + 1);
}

/** Scrolling does not change it. @param {HTMLElement} element */
function middle(element) {
  let [x, y] = [element.offsetWidth / 2, element.offsetHeight / 2];
  for (let /** @type {any} */ each = element; each; each = each.offsetParent)
    [x, y] = [x + each.offsetLeft, y + each.offsetTop];
  return { x, y };
}

/** @param {Event} event */
const buttonOf = ({ target }) => (target instanceof Element ? target.closest(BUTTONS) : null);

/** The second half of a double tap, whose button has gone and laid something else bare. @param {MouseEvent} event */
function isEcho({ clientX, clientY, detail }) {
  const isNear = detail > 0 && Math.hypot(clientX - taken.x, clientY - taken.y) < FINGER;
  return isNear && taken.button?.isConnected === false && press.at - taken.at < SETTLE;
}

moves.addEventListener("screen", () => (isBusy = false));
addEventListener("pointerdown", (event) => (press = { at: event.timeStamp, button: buttonOf(event) }), true);
addEventListener("pointerup", () => press.button?.isConnected === false && say(MOVED, "passing"), true);
addEventListener(
  "click",
  (event) => {
    const [element, byKey] = [buttonOf(event), !event.detail];
    const why = isEcho(event) ? REPEATED : element && objection(element, byKey ? event.timeStamp : press.at);
    if (!why || (byKey && why === MOVED)) {
      taken = { at: event.timeStamp, x: event.clientX, y: event.clientY, button: byKey ? null : element };
      return element && hold(element, REPEATED);
    }
    event.preventDefault();
    event.stopPropagation();
    if (why === overtaken.why) refuse(why);
    else say(why, "passing");
  },
  true,
);
