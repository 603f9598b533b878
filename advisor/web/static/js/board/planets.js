// Alien Transmission's ground: each player's two planets and starbase, in their corner of the table.

import { capital, grouped, s } from "../dom.js";
import { glyph } from "../icons.js";
import { threat } from "./pieces.js";
import { label, placed, UNIT } from "./scene.js";

/** @import { Place } from "../types.js" */

const TOKENS = ["fortified", "infiltrated"];

/** What fills a planet's spaces: its people, its tokens, and the room that is left. @param {Place} place */
function spaces({ marks, details }) {
  const times = (/** @type {number} */ count, /** @type {string} */ kind) => Array(Math.max(0, count)).fill(kind);
  return [
    ...times(details.population, "population"),
    ...marks.filter((mark) => TOKENS.includes(mark)),
    ...times(details.room, "room"),
  ];
}

/** @param {Place} place */
function planet(place) {
  const filled = spaces(place).map((kind, at) =>
    s(
      "g.space",
      { class: kind, transform: `translate(${at % 2 ? 12.5 : -12.5} ${at < 2 ? -12.5 : 12.5})` },
      s("circle", { r: 11.5 }),
      glyph(kind, 16),
    ),
  );
  const fallen = place.marks.includes("fallen");
  return [
    s(fallen ? "circle.globe.fallen" : "circle.globe", { r: 36 }),
    ...filled,
    s("g.orbit", { transform: "translate(30 -29)" }, s("circle", { r: 11 }), label("", { x: 0, y: 0 }, place.name)),
    label(".legend", { x: 0, y: 45 }, fallen ? "fallen" : place.details.orbit),
    place.marks.includes("threatened") && threat({ x: -30, y: -29 }),
  ];
}

/** @param {Place} place */
function starbase(place) {
  return [
    s("path.globe", { d: "M0-30 26-15V15L0 30-26 15V-15Z" }),
    label(".legend.owner", { x: 0, y: 44 }, capital(place.name)),
  ];
}

/** @type {import("./view.js").Painter} */
export const planets = {
  margin: [1.2, 1.45],
  radius: (place) => (place.kind === "planet" ? 37 : 30),
  describe: ({ kind, marks, details }) =>
    kind === "planet"
      ? [`${details.owner}'s planet`, `population ${details.population}`, ...marks].join(", ")
      : "starbase",
  ground(scene) {
    return [...grouped(scene.board.places, (place) => place.details.owner)].map(([owner, places]) => {
      const xs = places.map(({ x }) => x * UNIT);
      const [x, y] = [Math.min(...xs) - 46, places[0].y * UNIT - 43];
      return s(
        "g.sector",
        { "data-tint": owner },
        s("rect", { x, y, width: Math.max(...xs) + 46 - x, height: 96, rx: 16 }),
        places.map((place) =>
          s(
            "g",
            { transform: placed(scene.at(place.name)) },
            place.kind === "planet" ? planet(place) : starbase(place),
          ),
        ),
      );
    });
  },
};
