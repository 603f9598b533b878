// How each game is introduced, and which painter draws its board. A game that is not named here gets a plain one.
import { grid } from "./board/grid.js";
import { planets } from "./board/planets.js";
import { label, placed } from "./board/scene.js";
import { tunnels } from "./board/tunnels.js";
import { capital, s } from "./dom.js";
import { isApp } from "./host.js";

/** @typedef {{title: string, series: string, icon: string, oneSeat?: boolean, painter: import("./board/view.js").Painter}} Look */

/** @type {Look["painter"]} */
const plain = {
  margin: [0.8, 1],
  radius: () => 18,
  describe: ({ kind, marks }) => [kind, ...marks].join(", "),
  ground: (scene) => [
    ...scene.board.links.map((ends) =>
      s("polyline.plain", { points: ends.map((end) => Object.values(scene.at(end))).join(" ") }),
    ),
    ...scene.board.places.map(({ name }) =>
      s(
        "g",
        { transform: placed(scene.at(name)) },
        s("circle.plain", { r: 18 }),
        label(".name", { x: 0, y: 27 }, capital(name)),
      ),
    ),
  ],
};

/** @type {Record<string, Partial<Look>>} */
const LOOKS = {
  "dangerous-planet": { series: "The Captain Is Dead", icon: "bugs", painter: tunnels },
  insecta: { series: "Corps of Discovery", icon: "mushroom", painter: grid },
  "alien-transmission": {
    series: isApp ? "Pass the phone round" : "A seat on each phone",
    icon: "ships",
    oneSeat: true,
    painter: planets,
  },
};

/** @type {Record<string, Look>} */
export const GAMES = Object.fromEntries(
  Object.entries(JSON.parse(document.body.dataset.titles ?? "{}")).map(([name, title]) => [
    name,
    { title, series: "", icon: "cards", painter: plain, ...LOOKS[name] },
  ]),
);

/** A table's title, for where the game is named already. @param {string} game @param {string} title */
export function shortTitle(game, title) {
  return title.replace(`${GAMES[game].title}, `, "");
}
