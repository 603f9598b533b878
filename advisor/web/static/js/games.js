// How each game is introduced, and which painter draws its board.

import { grid } from "./board/grid.js";
import { planets } from "./board/planets.js";
import { tunnels } from "./board/tunnels.js";

/** @type {Record<string, {title: string, series: string, icon: string, oneSeat?: boolean, painter: import("./board/view.js").Painter}>} */
export const GAMES = {
  "dangerous-planet": { title: "Dangerous Planet", series: "The Captain Is Dead", icon: "bugs", painter: tunnels },
  insecta: { title: "Insecta", series: "Corps of Discovery", icon: "mushroom", painter: grid },
  "alien-transmission": {
    title: "Alien Transmission",
    series: "A seat on each phone",
    icon: "ships",
    oneSeat: true,
    painter: planets,
  },
};
