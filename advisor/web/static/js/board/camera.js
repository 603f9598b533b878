// Which part of the board is in sight: the part that matters, until fingers, the wheel or a button say otherwise.

import { redraw } from "../store.js";
import { UNIT } from "./scene.js";

/** @import { Point } from "../types.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box in the picture's units */

const READABLE = 0.72; // pixels for a unit, at which the pieces need no enlarging
const CLOSEST = 2.2;
const SLIP = 8; // pixels that a finger may move and still be a tap

/** @param {Point[]} points @param {number} before @param {number} after the margins, in places @returns {Box} */
export function boxOf(points, before, after) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - before * UNIT, Math.min(...ys) - before * UNIT];
  return { left, top, right: Math.max(...xs) + after * UNIT, bottom: Math.max(...ys) + after * UNIT };
}

export class Camera {
  size = { width: 1, height: 1 }; // pixels
  /** Nothing is drawn before, or it would grow from a point, and WebKit would leave its labels out. */
  isMeasured = false;
  centre = { x: 0, y: 0 };
  scale = 1;
  /** Whether the last touch was a drag, and so no tap. */
  dragged = false;
  #framed = "";
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {((to: Point, dropped: boolean) => void) | undefined} */
  #holding;
  #observer = new ResizeObserver(([{ contentRect: box }]) => {
    if (!box.width || !box.height) return;
    [this.size, this.isMeasured] = [{ width: box.width, height: box.height }, true];
    redraw();
  });

  get isHeld() {
    return this.dragged && this.#fingers.size > 0;
  }

  get transform() {
    const [x, y] = [
      this.size.width / 2 - this.scale * this.centre.x,
      this.size.height / 2 - this.scale * this.centre.y,
    ];
    return `translate(${x}px, ${y}px) scale(${this.scale})`;
  }

  /** It moves only if what matters has changed, and is out of sight. @param {Box} whole @param {Box} focus @param {number} floor @param {number} most of the scale */
  frame(whole, focus, floor, most) {
    if (this.#holding && this.isHeld) return; // the picture must not slide from under the finger
    const least = Math.max(floor, Math.min(most, this.#fit(whole)));
    const wanted = least > 0.7 * READABLE ? least : Math.max(least, Math.min(READABLE, most, this.#fit(focus)));
    const [stage, subject] = [JSON.stringify([whole, this.size]), JSON.stringify(focus)];
    const isSeen = this.#framed.startsWith(stage) && this.#shows(focus) && this.scale > 0.8 * wanted;
    if (this.#framed !== stage + subject && !isSeen) {
      this.scale = wanted;
      this.centre = { x: (focus.left + focus.right) / 2, y: (focus.top + focus.bottom) / 2 };
    }
    this.#framed = stage + subject;
    this.scale = Math.min(Math.max(CLOSEST, least), Math.max(least, this.scale));
    const within = (
      /** @type {number} */ at,
      /** @type {number} */ from,
      /** @type {number} */ to,
      /** @type {number} */ seen,
    ) => {
      const [middle, room] = [(from + to) / 2, Math.max(0, to - from - seen / this.scale) / 2];
      return Math.min(middle + room, Math.max(middle - room, at));
    };
    this.centre = {
      x: within(this.centre.x, whole.left, whole.right, this.size.width),
      y: within(this.centre.y, whole.top, whole.bottom, this.size.height),
    };
  }

  /** @param {Box} box */
  #fit({ left, top, right, bottom }) {
    return Math.min(this.size.width / (right - left), this.size.height / (bottom - top));
  }

  /** @param {Box} box */
  #shows({ left, top, right, bottom }) {
    const [{ x, y }, across, down] = [this.centre, this.size.width / this.scale / 2, this.size.height / this.scale / 2];
    return x - across <= left && right <= x + across && y - down <= top && bottom <= y + down;
  }

  /** @param {MouseEvent} event on the picture's element */
  inPicture({ clientX, clientY, currentTarget }) {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const [x, y] = [clientX - box.x - box.width / 2, clientY - box.y - box.height / 2];
    return { x: this.centre.x + x / this.scale, y: this.centre.y + y / this.scale };
  }

  /**
   * The attributes of the picture's element.
   * @param {(at: Point) => ((to: Point, dropped: boolean) => void) | undefined} grab takes over a drag that starts there
   * @returns {import("../dom.js").Attributes}
   */
  listeners(grab) {
    return {
      drawn: (element, isNew) => isNew && this.#observer.observe(element),
      onpointerdown: (event) => {
        this.#fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
        event.target.setPointerCapture(event.pointerId); // a quick mouse may be off the board at its first move
        this.dragged = this.#fingers.size > 1;
        this.#holding = this.dragged ? undefined : grab(this.inPicture(event));
      },
      onpointermove: (event) => this.#move(event),
      onpointerup: (event) => this.#lift(event),
      onpointercancel: (event) => this.#lift(event),
      onwheel: (event) => {
        event.preventDefault();
        this.scale *= Math.exp(-event.deltaY / 500);
        redraw();
      },
    };
  }

  /** @param {PointerEvent & {currentTarget: Element}} event */
  #move(event) {
    const [was, now] = [this.#fingers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
    if (was && !event.buttons) this.#fingers.delete(event.pointerId);
    if (!was || !event.buttons || (!this.dragged && Math.hypot(now.x - was.x, now.y - was.y) < SLIP)) return;
    this.dragged = true;
    event.currentTarget.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, now);
    redraw();
    if (this.#holding) return this.#holding(this.inPicture(event), false);
    const other = [...this.#fingers.values()].find((finger) => finger !== now);
    const gap = (/** @type {Point} */ finger) => (other ? Math.hypot(finger.x - other.x, finger.y - other.y) || 1 : 1);
    const share = this.scale * this.#fingers.size;
    this.centre = { x: this.centre.x + (was.x - now.x) / share, y: this.centre.y + (was.y - now.y) / share };
    this.scale *= gap(now) / gap(was);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const holding = this.#holding;
    this.#fingers.delete(event.pointerId);
    this.#holding = undefined;
    if (this.dragged) holding?.(this.inPicture(event), true);
    if (this.dragged) redraw();
  }
}
