// A board with its places laid out in the picture's own units.

import { s } from "../dom.js";
import { pointOf, points } from "./arrangement.js";

/** @import { Arrangement, Board, Point } from "../types.js" */

export const UNIT = 40; // between two neighbouring places
export const LEGIBLE = 11.2; // pixels, the least for any text

export class Scene {
  /** @param {Board} board @param {Arrangement} arrangement */
  constructor(board, arrangement) {
    this.board = board;
    this.points = new Map(
      [...points(board, arrangement)].map(([name, { x, y }]) => [name, { x: x * UNIT, y: y * UNIT }]),
    );
    this.places = new Map(board.places.map((place) => [place.name, place]));
  }

  /** @param {string} name */
  at(name) {
    return pointOf(this.points, name);
  }

  /** @param {string} one @param {string} other */
  linked(one, other) {
    return this.board.links.some((link) => link.includes(one) && link.includes(other));
  }

  /** The direction from one place to another, in radians. @param {string} from @param {string} to */
  angle(from, to) {
    return Math.atan2(this.at(to).y - this.at(from).y, this.at(to).x - this.at(from).x);
  }
}

/** @param {Point} point @param {number} angle @param {number} distance */
export function toward(point, angle, distance) {
  return { x: point.x + Math.cos(angle) * distance, y: point.y + Math.sin(angle) * distance };
}

/** @param {Point} point @param {number} [angle] */
export function placed({ x, y }, angle = 0) {
  return `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`;
}

/** Text about a point. @param {string} classes @param {Point} point @param {string | number} words */
export function label(classes, { x, y }, words) {
  return s(`text${classes}`, { x, y, dy: ".35em" }, words);
}
