// How the app's page reaches the advisor: in a Web Worker. The build puts this in the place of the server's `host.js`.

import { capital } from "./dom.js";
import { giveUp, install } from "./installing.js";
import { readListing } from "./storage.js";
import { Thread } from "./thread.js";

/** @import { Answer, Request, State } from "./types.js" */

await readListing().catch(() =>
  giveUp("This browser does not let the advisor store anything. Allow this site’s data, or leave private browsing."),
);
await install();
const thread = new Thread();
let hasAskedToKeep = false;

export const isApp = true;

/** A phone closes a page without warning, and its drafts must outlive that. */
export const drafting = localStorage;

/** A static host has one page, so the screen is in the fragment. */
export const here = () => location.hash.slice(1) || "/";

/** @param {string} path */
export const addressOf = (path) => `#${path}`;

/** @param {Request} asked @returns {Promise<Answer>} */
export async function request(asked) {
  if (asked.method === "POST" && !hasAskedToKeep) {
    hasAskedToKeep = true;
    navigator.storage?.persist?.();
  }
  const isListing = asked.path === "/home" && !Object.keys(asked.query).length;
  const listing = isListing && !thread.hasAnswered && (await readListing().catch(() => {}));
  return listing ? { status: 200, data: JSON.parse(listing) } : new Promise((done) => thread.ask(asked, done));
}

/** @type {typeof import("../../advisor/web/static/js/host.js").watch} */
export function watch(path, signal, onState, onTrouble) {
  /** @param {Answer} answer */
  const onAnswer = ({ status, data }) => {
    if (signal.aborted) return;
    onTrouble(status === 200 ? "" : capital(data.error), status);
    if (status === 200) onState(/** @type {State} */ (data), true); // they come in order, so none is older than the last
  };
  const ask = () => thread.ask({ method: "WATCH", path: signal.aborted ? "" : path, query: {}, body: "" }, onAnswer);
  // Another tab may have played on meanwhile.
  document.addEventListener("visibilitychange", () => document.hidden || ask(), { signal });
  addEventListener("focus", ask, { signal });
  signal.addEventListener("abort", ask);
  ask();
}
