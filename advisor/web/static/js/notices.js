// Messages that come and go, above whatever screen is open.

import { Refusal } from "./api.js";
import { button, capital, fill, h } from "./dom.js";
import { icon } from "./icons.js";

const SHOWN = 7000; // milliseconds, for a message that needs no answer

export const notices = h("div.notices", { role: "status" });
let timer = 0;

/** @param {string} text @param {boolean} [refused] a refusal stays until it is dismissed, or an entry is made */
export function say(text, refused = false) {
  clearTimeout(timer);
  const dismiss = button(".plain.square", hush, icon("close"), { "aria-label": "Dismiss" });
  fill(notices, h(refused ? "div.notice.refused" : "div.notice", {}, h("p", {}, capital(text)), dismiss));
  if (!refused) timer = setTimeout(hush, SHOWN);
}

export function hush() {
  fill(notices);
}

/** Shows why the server refused. Any other error is the page's own, and is thrown on. @param {unknown} error */
export function report(error) {
  if (!(error instanceof Refusal)) throw error;
  say(error.message, true);
}
