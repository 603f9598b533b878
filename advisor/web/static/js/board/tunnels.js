// Dangerous Planet's ground: the Shuttle, the tiles of the tunnels, and the Nests.

import { s } from "../dom.js";
import { label, placed, toward, UNIT } from "./scene.js";

/** @import { Place } from "../types.js" */
/** @import { Scene } from "./scene.js" */

const HULL = "M-62 0C-50-26-30-38-4-38H12L34-58H46V-24L52-18V18L46 24V58H34L12 38H-4C-30 38-50 26-62 0Z";

/** The other location of a near one's tile or Nest. @param {Scene} scene @param {string} near */
function farEnd(scene, near) {
  return scene.board.links.find(([inner]) => inner === near)?.[1] ?? near;
}

/** The direction in which the tunnel runs at a place. @param {Scene} scene @param {Place} place */
function heading(scene, place) {
  const { links } = scene.board;
  if (place.kind === "shuttle") {
    const ways = links.filter(([inner]) => inner === place.name).map(([, outer]) => scene.angle(place.name, outer));
    const sum = (/** @type {(angle: number) => number} */ part) => ways.reduce((total, way) => total + part(way), 0);
    return Math.atan2(sum(Math.sin), sum(Math.cos));
  }
  const [near, far] = links.find((link) => link[place.marks.includes("near") ? 0 : 1] === place.name) ?? ["", ""];
  return scene.angle(near, far);
}

/** @param {Scene} scene @param {[string, string]} link */
function passage(scene, [inner, outer]) {
  const [from, to] = [scene.at(inner), scene.at(outer)];
  const [start, end] = [inner, outer].map((name) => heading(scene, /** @type {Place} */ (scene.places.get(name))));
  const pull = Math.hypot(to.x - from.x, to.y - from.y) * 0.5;
  const [first, second] = [
    toward(from, start, Math.min(pull, 1.6 * UNIT)),
    toward(to, end, -Math.min(pull, 1.2 * UNIT)),
  ];
  return `M${from.x} ${from.y}C${first.x} ${first.y} ${second.x} ${second.y} ${to.x} ${to.y}`;
}

/** A tile or a Nest, from its near location. @param {Scene} scene @param {Place} near */
function tile(scene, near) {
  const [start, end, angle] = [scene.at(near.name), scene.at(farEnd(scene, near.name)), heading(scene, near)];
  const middle = toward(start, angle, UNIT / 2);
  if (near.kind === "nest") {
    const letter = toward(end, angle, 0.82 * UNIT);
    return s(
      "g.nest",
      {},
      s("rect", { x: -38, y: -18, width: 110, height: 36, rx: 18, transform: placed(middle, angle) }),
      [start, end].map(({ x, y }) => s("circle.spot", { cx: x, cy: y, r: 9 })),
      [label(".end.detail", start, "n"), label(".end.detail", end, "f")],
      label(".letter", letter, near.details.letter),
    );
  }
  const down = near.marks.includes("face-down");
  const below = angle + (Math.cos(angle) < -0.1 ? -Math.PI / 2 : Math.PI / 2);
  return s(
    down ? "g.tile.face-down" : "g.tile",
    {},
    s("rect", { x: -38, y: -18, width: 76, height: 36, rx: 9, transform: placed(middle, angle) }),
    [start, end].map(({ x, y }) => s("circle.spot", { cx: x, cy: y, r: down ? 3 : 12 })),
    !down && [label(".end.detail", start, "n"), label(".end.detail", end, "f")],
    label(".name", toward(middle, below, 27 + 4 * Math.abs(Math.sin(angle))), near.details.tile),
  );
}

/** @type {import("./view.js").Painter} */
export const tunnels = {
  margin: [1.6, 1.4],
  detailScale: 0.9,
  arranged: true,
  radius: (place) => (place.kind === "shuttle" ? 44 : 19),
  across: (scene, place) => heading(scene, place) + Math.PI / 2,
  describe: (place) => (place.marks.includes("face-down") ? "face down" : ""),
  ground(scene) {
    const { places, links } = scene.board;
    const shuttle = s(
      "g.shuttle",
      { transform: placed(scene.at(places[0].name), heading(scene, places[0])) },
      s("path", { d: HULL }),
      s("path.window", { d: "M-53 0C-50-7-46-12-41-16V16C-46 12-50 7-53 0Z" }),
    );
    return [
      s("path.passage", { d: links.map((link) => passage(scene, link)).join("") }),
      ...places.filter((place) => place.marks.includes("near")).map((near) => tile(scene, near)),
      shuttle,
    ];
  },
};
