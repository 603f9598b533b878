// Starts the screen that the address names.

import { h } from "./dom.js";
import { close, moves, path, task } from "./navigation.js";
import { hush, notices } from "./notices.js";
import { catalogScreen } from "./screens/catalog.js";
import { showTab } from "./screens/frame.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { openingScreen } from "./screens/opening.js";
import { reviewScreen } from "./screens/review.js";
import { mount } from "./store.js";
import { isBusy, watchButtons } from "./taps.js";

/** @type {[RegExp, (name: string) => () => import("./dom.js").Child][]} */
const SCREENS = [
  [/^\/games\/([\w-]+)$/, gameScreen],
  [/^\/games\/([\w-]+)\/review$/, reviewScreen],
  [/^\/catalog\/([\w-]+)$/, catalogScreen],
  [/^\/open\/?([\w-]*)/, openingScreen],
];

let byKeyboard = false;
let focused = "";

/** If the keyboard's element is gone, it goes to that one's successor, or else to the main button. */
function keepFocus() {
  if (!byKeyboard || document.activeElement !== document.body) return;
  const places = [`[data-key="${CSS.escape(focused)}"]`, ".dock .primary", ".offer", ".pane h2"];
  const next = places.map((selector) => document.querySelector(selector)).find(Boolean);
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

addEventListener("focusin", ({ target }) => (focused = /** @type {HTMLElement} */ (target).dataset.key ?? ""));
addEventListener("pointerdown", () => (byKeyboard = false));
addEventListener("keydown", (event) => {
  byKeyboard = true;
  if (event.key !== "Escape") return;
  if (document.querySelector('[data-tab]:not([data-tab="pane"])')) showTab();
  else if (task) close();
});

function start() {
  const [pattern, screen] = SCREENS.find(([each]) => each.test(path)) ?? [/^/, homeScreen];
  document.title = "advisor";
  hush();
  const draw = screen(path.match(pattern)?.[1] ?? "");
  return () => [draw(), notices(), isBusy && h("div.working.thinking")];
}

const show = () => mount(start, () => [watchButtons(), keepFocus()]);
moves.addEventListener("screen", show);
show();
