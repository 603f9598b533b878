// A link that holds a position or a box, for someone else's app.

import { h } from "../dom.js";
import { sharedLink } from "../files.js";
import { say } from "../notices.js";
import { loaded } from "../store.js";
import { button } from "../taps.js";
import { awaiting, taskHeading } from "./parts.js";

/**
 * The link is made first, since a browser lets a page copy or share only in the moment of a tap.
 * @param {import("../api.js").Api} api @param {string} title @param {string} note @param {string | number} stamp
 */
export function sharing(api, title, note, stamp) {
  const answer = loaded("link", stamp, () => api.get("/link"));
  const url = answer.isFresh && answer.value && sharedLink(answer.value);
  const copy = () =>
    navigator.clipboard.writeText(url).then(
      () => say("The link is copied."),
      () => say("This browser would not copy it. Select the link, and copy it yourself."),
    );
  const send = () => navigator.share({ url }).catch(() => {}); // the player has closed the browser's own sheet
  return {
    content: [
      taskHeading(title),
      h("p", {}, note),
      url ? h("textarea", { rows: 3, readonly: true, value: url, "aria-label": "The link" }) : awaiting(answer),
    ],
    dock: url && ["share" in navigator && button("", send, "Send it"), button(".primary", copy, "Copy the link")],
  };
}
