// Correcting whatever was touched, so that the advisor's table is the real one again.

import { fill, h } from "../dom.js";
import { building } from "./builder.js";
import { taskHeading } from "./parts.js";
import { orTyped, textBox } from "./text_box.js";

/** @import { Builder, Desk, Task, Touch } from "../types.js" */

/** @param {Desk} desk @param {Touch} touch @returns {Task} */
export function correcting(desk, { title, setting }) {
  const [body, dock] = [h("div.stack"), h("div.buttons")];
  /** @type {Task | undefined} */
  let built;
  const onLine = (/** @type {string} */ line) => desk.enter(`set ${line}`);
  desk.api.get("/corrections", { setting }).then((/** @type {Builder[]} */ builders) => {
    built = builders.length ? building(builders, { action: "Correct the table", onLine, mark: desk.mark }) : undefined;
    const typed = (built ? orTyped : textBox)({
      label: "The correction",
      value: `${setting} `,
      action: "Set",
      onText: onLine,
    });
    fill(body, built?.element, typed);
    fill(dock, built?.dock);
  });
  const element = h("div.stack", {}, taskHeading(`Correct: ${title}`, desk.close), body);
  return { element, dock, touch: (touch) => built?.touch?.(touch) ?? false };
}
