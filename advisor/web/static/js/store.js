// All that a player is in the middle of. A screen is drawn from this and from what the server has sent, and from
// nothing that lies in the document. It outlives a reload, and leaving the screen.

import { Refusal } from "./api.js";
import { patch } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Draft, Task } from "./types.js" */

const RETRY = 1500; // milliseconds until a request that reached no server is made again

/** @type {{drafts: Record<string, Draft>, views: Record<string, any>}} */
export const store = JSON.parse(sessionStorage.getItem(location.pathname) ?? '{"drafts": {}, "views": {}}');

/** @type {() => Child} */
let screen = () => null;
/** @type {(() => void)[]} */
const watchers = [];
let isDue = false;

/** @param {() => Child} draw @param {() => void} onDrawn */
export function mount(draw, onDrawn) {
  screen = draw;
  watchers.push(onDrawn);
  for (const kind of ["click", "input", "change", "keydown", "resize", "pageshow"]) addEventListener(kind, redraw);
  redraw();
}

/** It follows every tap and key by itself, so only what happens later needs to call it. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    patch(document.body, screen());
    watchers.forEach((watcher) => watcher());
    sessionStorage.setItem(location.pathname, JSON.stringify(store));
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

// The task that has the pane is kept in the browser's history, so that Back closes it.

/** @type {Task | null} */
export let task = history.state?.task ?? null;

/** @param {Task | null} next */
export function open(next) {
  task = next;
  if (history.state) history.replaceState({ task }, "");
  else if (task) history.pushState({ task }, "");
  redraw();
}

export const close = () => open(null);

addEventListener("popstate", ({ state }) => {
  if (!task && !state) history.back(); // the entry that it has left was that of a closed task
  task = state?.task ?? null;
  redraw();
});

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

/** The key stays in the address, since a scanner's "Open in Safari" takes no cookie along. @param {string} path */
export function href(path) {
  return path + location.search;
}
