// All that a player is in the middle of. A screen is drawn from this and from what the advisor has sent, and from
// nothing that lies in the document. It outlives a reload, and leaving the screen.

import { Refusal } from "./api.js";
import { patch } from "./dom.js";
import { drafting } from "./host.js";
import { moves, path } from "./navigation.js";

/** @import { Child } from "./dom.js" */
/** @import { Draft } from "./types.js" */

const RETRY = 1500; // milliseconds until a request that was not answered is made again

/** @type {{drafts: Record<string, Draft>, views: Record<string, any>}} */
export const store = { drafts: {}, views: {} };

/** @type {() => Child} */
let screen = () => null;
let onDrawn = () => {};
let isDue = false;
let keep = () => {};

/** @param {string} at a screen's path @returns {typeof store} */
export function keptOf(at) {
  return JSON.parse(drafting.getItem(at) ?? '{"drafts": {}, "views": {}}');
}

/** Starts a screen afresh, with what was kept of it. @param {() => () => Child} start @param {() => void} afterDrawing */
export function mount(start, afterDrawing) {
  keep();
  const at = path;
  keep = () => drafting.setItem(at, JSON.stringify(store));
  Object.assign(store, keptOf(path));
  answers.clear();
  patch(document.body, null);
  [screen, onDrawn] = [start(), afterDrawing];
  redraw();
}

for (const kind of ["click", "input", "change", "keydown", "resize", "pageshow"]) addEventListener(kind, redraw);
moves.addEventListener("task", redraw);

/** It follows every tap and key by itself, so only what happens later needs to call it. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    patch(document.body, screen());
    onDrawn();
    keep();
  });
}

/**
 * A choice of what to look at. It starts afresh when its stamp changes.
 * @template {object} T @param {string} name @param {string | number} stamp @param {T} fresh @returns {T}
 */
export function view(name, stamp, fresh) {
  if (store.views[name]?.stamp !== stamp) store.views[name] = { ...fresh, stamp };
  return store.views[name];
}

/** @typedef {{stamp: string | number, value?: any, error?: string, isFresh: boolean}} Loaded */
/** @type {Map<string, Loaded>} */
const answers = new Map();

/**
 * The answer to a request, which is made again whenever the stamp changes. The last answer stands in meanwhile.
 * @param {string} name @param {string | number} stamp @param {() => Promise<any>} request @returns {Loaded}
 */
export function loaded(name, stamp, request) {
  const known = answers.get(name);
  if (known?.stamp === stamp) return known;
  /** @type {Loaded} */
  const awaited = { stamp, value: known?.value, isFresh: false };
  answers.set(name, awaited);
  request()
    .then((value) => Object.assign(awaited, { value, isFresh: true }))
    .catch(async (error) => {
      if (!(error instanceof Refusal)) throw error;
      if (error.status) return Object.assign(awaited, { value: undefined, error: error.message, isFresh: true });
      await new Promise((done) => setTimeout(done, RETRY));
      awaited.stamp = NaN;
    })
    .finally(redraw);
  return awaited;
}

// What each device remembers for itself.

/** @param {string} key @param {string} otherwise */
export function preferred(key, otherwise) {
  return localStorage.getItem(key) ?? otherwise;
}

/** @param {string} key @param {string} value */
export function prefer(key, value) {
  localStorage.setItem(key, value);
}
