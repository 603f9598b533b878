// What is drawn over the board for the moment: a plan's arrows, the places that can be tapped, a move of the checklist.

import { grouped, s } from "../dom.js";
import { label, LEGIBLE, placed, toward, UNIT } from "./scene.js";

/** @import { Arrow, Overlay, Place, Point } from "../types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Painter } from "./view.js" */

const CLEAR = 15; // between an arrow's ends and the middle of their places
const LATE = 0.7; // how far along its arc a jump has its number

/** A walk follows its places, and a jump is an arc. @param {Scene} scene @param {string[]} path */
function course(scene, path) {
  const spots = path.map((name) => scene.at(name));
  const [first, last] = [spots[0], spots[spots.length - 1]];
  const jump = path.length === 2 && !scene.linked(path[0], path[1]);
  if (jump) {
    const [angle, length] = [scene.angle(path[0], path[1]), Math.hypot(last.x - first.x, last.y - first.y)];
    spots.splice(1, 0, toward(toward(first, angle, length / 2), angle - Math.PI / 2, Math.min(70, 18 + length / 4)));
  }
  const from = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.atan2(b.y - a.y, b.x - a.x);
  const arriving = from(spots[spots.length - 2], last);
  const tip = toward(last, arriving, jump ? -CLEAR : -2);
  const through = [
    toward(first, from(first, spots[1]), jump ? CLEAR : 4),
    ...spots.slice(1, -1),
    toward(tip, arriving, -9),
  ];
  const bend = (/** @type {"x" | "y"} */ axis) =>
    (1 - LATE) ** 2 * first[axis] + 2 * LATE * (1 - LATE) * spots[1][axis] + LATE ** 2 * last[axis];
  const onArc = { x: bend("x"), y: bend("y") };
  const [start, ...rest] = through.map(({ x, y }) => `${x} ${y}`);
  return { d: `M${start}${jump ? "Q" : "L"}${rest.join(" ")}`, tip, arriving, jump, onArc };
}

/** @param {Scene} scene @param {string[]} path @param {string} kind */
function arrow(scene, path, kind) {
  const { d, tip, arriving, jump } = course(scene, path);
  const head = { d: "M0 0-15-9-15 9Z", transform: placed(tip, arriving) };
  return s(
    jump ? "g.arrow.jump" : "g.arrow",
    { class: kind },
    s("path.halo", { d }),
    s("path.halo", head),
    s("path.shaft", { d }),
    s("path.head", head),
  );
}

/** @param {Scene} scene @param {Painter} painter @param {string} name @param {string} classes */
export function outline(scene, painter, name, classes) {
  const place = scene.places.get(name);
  if (!place) return false;
  const [{ x, y }, r] = [scene.at(name), painter.radius(place)];
  return s(`rect${classes}`, {
    "data-key": name,
    x: x - r,
    y: y - r,
    width: 2 * r,
    height: 2 * r,
    rx: painter.square ? 5 : r,
  });
}

/** @param {string[]} path */
const moves = (path) => path[0] !== path[path.length - 1];

/**
 * A jump has its number on its arc. Any other step has it above the place where it ends.
 * @param {Scene} scene @param {Painter} painter @param {Arrow[]} arrows @param {number} pixel
 */
function numbers(scene, painter, arrows, pixel) {
  const size = Math.max(painter.square ? 7 : 10.5, (10 / 14) * LEGIBLE * pixel);
  const spotOf = (/** @type {Arrow} */ { path }) => {
    const end = path[path.length - 1];
    const [way, place] = [moves(path) && course(scene, path), /** @type {Place} */ (scene.places.get(end))];
    const [{ x, y }, r] = [scene.at(end), painter.radius(place)];
    return way && way.jump ? way.onArc : painter.square ? { x: x - r + 5, y: y - r + 5 } : { x, y: y - r - size };
  };
  const together = grouped(
    arrows.filter(({ number }) => number),
    (each) => JSON.stringify(spotOf(each)),
  );
  return [...together.values()].flatMap((steps) =>
    steps.map((step, at) => {
      const spot = toward(spotOf(step), 0, (at - (steps.length - 1) / 2) * (2 * size + 1));
      const badge = s(
        "g.number",
        { class: step.kind },
        s("circle", { r: 10 }),
        label("", { x: 0, y: 0 }, step.number ?? ""),
      );
      return s("g", { transform: `${placed(spot)} scale(${size / 10})` }, badge);
    }),
  );
}

/**
 * The part that lies under the pieces, and the part that lies over them.
 * @param {Scene} scene @param {Painter} painter @param {Overlay} overlay @param {number} pixel in the picture's units
 */
export function drawOverlay(scene, painter, overlay, pixel) {
  const { arrows = [], open = [], chosen = [], alarmed = [], hinted = [], event, ghost } = overlay;
  const struck = event?.paths ?? [];
  const onBoard = (/** @type {Arrow} */ { path }) => path.length > 0 && path.every((name) => scene.places.has(name));
  const drawn = [...arrows, ...struck.map((path) => ({ path, kind: "event" }))].filter(onBoard);
  const still = arrows.filter(({ path }) => !moves(path)).flatMap(({ path }) => path);
  const ring = (/** @type {string[]} */ names, /** @type {string} */ classes) =>
    [...new Set(names)].map((name) => outline(scene, painter, name, `.ring${classes}`));
  return {
    under: [
      ...ring(open, ".open"),
      ...ring(still, ".planned"),
      ...drawn.filter(({ path }) => moves(path)).map(({ path, kind }) => arrow(scene, path, kind ?? "")),
    ],
    over: [
      ...ring(alarmed, ".alarmed"),
      ...ring(hinted, ".hinted"),
      ...ring(chosen, ".chosen"),
      ...ring(
        struck.flatMap((path) => path.slice(-1)),
        ".struck",
      ),
      ...numbers(scene, painter, drawn, pixel),
      ghost &&
        s(
          "g.ghost",
          {},
          s("path", { d: `M${Object.values(scene.at(ghost.from))}L${ghost.to.x * UNIT} ${ghost.to.y * UNIT}` }),
        ),
    ],
  };
}

/** The places that have to be in sight. @param {Overlay} overlay */
export function focusOf({ arrows = [], open = [], chosen = [], alarmed = [], hinted = [], event }) {
  return [
    ...arrows.flatMap(({ path }) => path),
    ...open,
    ...chosen,
    ...alarmed,
    ...hinted,
    ...(event?.paths.flat() ?? []),
  ];
}
