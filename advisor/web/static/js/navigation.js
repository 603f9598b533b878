// Where the page is: a screen, and the task that has its pane. Both are in the browser's history, so Back closes a task.
//
// All screens share one document, since the app's engine lives in it and takes seconds to start.

import { addressOf, here } from "./host.js";

/** @import { Task } from "./types.js" */

export let path = here();
/** @type {Task | null} */
export let task = history.state?.task ?? null;

let isOnTask = Boolean(history.state); // the entry of the history, even if that task has been closed
let visit = new AbortController();
/** It is aborted when the screen is left. */
export let leaving = visit.signal;

/** What happens to this: "screen" when another is entered, and "task" when one is opened or closed. */
export const moves = new EventTarget();

function arrive() {
  visit.abort();
  visit = new AbortController();
  [path, task, leaving] = [here(), history.state?.task ?? null, visit.signal];
  isOnTask = Boolean(history.state);
  moves.dispatchEvent(new Event("screen"));
}

/** @param {string} to a path @param {"pushState" | "replaceState"} [how] */
export function go(to, how = "pushState") {
  history[how](null, "", addressOf(to));
  arrive();
  scrollTo(0, 0);
}

/** @param {Task | null} next */
export function open(next) {
  task = next;
  if (history.state) history.replaceState({ task }, "");
  else if (task) history.pushState({ task }, "");
  isOnTask = Boolean(history.state);
  moves.dispatchEvent(new Event("task"));
}

export const close = () => open(null);

addEventListener("popstate", ({ state }) => {
  if (here() !== path) return arrive();
  if (isOnTask && !task && !state) history.back(); // leaving a closed task has changed nothing
  [task, isOnTask] = [state?.task ?? null, Boolean(state)];
  moves.dispatchEvent(new Event("task"));
});
