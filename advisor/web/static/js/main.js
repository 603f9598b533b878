// Starts the screen that the frame names.

import { notices } from "./notices.js";
import { catalogScreen } from "./screens/catalog.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { reviewScreen } from "./screens/review.js";
import { close, mount, task } from "./store.js";
import { watchButtons } from "./taps.js";

/** @type {Record<string, (name: string) => () => import("./dom.js").Child>} */
const SCREENS = { home: homeScreen, game: gameScreen, review: reviewScreen, catalog: catalogScreen };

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
  if (event.key === "Escape" && task) close();
});

const { screen = "home", name = "" } = document.body.dataset;
const draw = SCREENS[screen](name);
mount(
  () => [draw(), notices()],
  () => [watchButtons(), keepFocus()],
);
