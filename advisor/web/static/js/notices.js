// Messages that come and go, above whatever screen is open.

import { capital, h } from "./dom.js";
import { icon } from "./icons.js";
import { redraw } from "./store.js";

const SHOWN = { passing: 2500, plain: 7000, lasting: 0 }; // milliseconds; a lasting one stays until the next entry
const MOST = 3;

/** @type {{text: string, kind: keyof SHOWN, isRefusal?: boolean}[]} */
let said = [];

/** @param {string} text @param {keyof SHOWN} [kind] */
export function say(text, kind = "plain") {
  const notice = { text, kind };
  said = [...said.filter((each) => each.text !== text && each.kind !== "passing"), notice].slice(-MOST);
  if (SHOWN[kind]) setTimeout(() => hush(notice), SHOWN[kind]);
  redraw();
}

/** @param {string} text */
export function refuse(text) {
  say(text, "lasting");
  said[said.length - 1].isRefusal = true;
}

/** What a refusal says may be true no longer. It stays for as long as it takes to read. */
export function outdateRefusals() {
  for (const notice of said) if (notice.isRefusal) setTimeout(() => hush(notice), SHOWN.plain);
}

/** @param {object} [notice] or all of them */
export function hush(notice) {
  said = said.filter((each) => notice && each !== notice);
  redraw();
}

export function notices() {
  return h(
    "div.notices",
    { role: "status" },
    said.map((notice) =>
      h(
        "div.notice",
        { class: notice.kind, "data-key": notice.text },
        h("p", {}, capital(notice.text)),
        notice.kind !== "passing" &&
          h("button.plain.square", { onclick: () => hush(notice), "aria-label": "Dismiss" }, icon("close")),
      ),
    ),
  );
}
