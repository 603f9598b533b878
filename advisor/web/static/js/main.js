// Starts the screen that the frame names.

import { notices, report } from "./notices.js";
import { catalogScreen } from "./screens/catalog.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { reviewScreen } from "./screens/review.js";

/** @type {Record<string, (name: string) => HTMLElement>} */
const SCREENS = { home: homeScreen, game: gameScreen, review: reviewScreen, catalog: catalogScreen };

history.replaceState(null, "", location.pathname); // the key is in a cookie by now, and need not stay in sight
addEventListener("unhandledrejection", (event) => {
  report(event.reason);
  event.preventDefault();
});
const { screen = "home", name = "" } = document.body.dataset;
document.body.append(SCREENS[screen](name), notices);
