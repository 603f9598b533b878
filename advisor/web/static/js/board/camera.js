// Zooming and moving the board's picture, by fingers, the wheel or buttons.

/** @import { Point } from "../types.js" */

const CLOSEST = 4;
const SLIP = 8; // pixels that a finger may move and still be a tap

export class Camera {
  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    this.whole = { x: 0, y: 0, width: 1, height: 1 };
    this.scale = 1;
    this.shift = { x: 0, y: 0 };
    /** Whether the last touch was a drag, and so no tap. */
    this.dragged = false;
    /** Takes over a drag that starts on this element, if it returns a function. @type {(target: Element) => ((to: Point, dropped: boolean) => void) | undefined} */
    this.grab = () => undefined;
    /** @type {Map<number, Point>} */
    this.fingers = new Map();
    /** @type {ReturnType<Camera["grab"]>} */
    this.holding = undefined;
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    svg.addEventListener("pointerup", (event) => this.#lift(event));
    svg.addEventListener("pointercancel", (event) => this.#lift(event));
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 500));
    });
  }

  /** @param {DOMRect} box @param {number} margin */
  frame({ x, y, width, height }, margin) {
    if (this.holding && this.dragged) return; // the picture must not slide from under the finger
    this.whole = { x: x - margin, y: y - 2 * margin, width: width + 2 * margin, height: height + 3 * margin };
    this.zoom(1);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.scale = Math.min(CLOSEST, Math.max(1, this.scale * factor));
    const { whole, shift } = this;
    const [width, height] = [whole.width / this.scale, whole.height / this.scale];
    const room = { x: (whole.width - width) / 2, y: (whole.height - height) / 2 };
    shift.x = Math.min(room.x, Math.max(-room.x, shift.x));
    shift.y = Math.min(room.y, Math.max(-room.y, shift.y));
    this.svg.setAttribute("viewBox", `${whole.x + room.x + shift.x} ${whole.y + room.y + shift.y} ${width} ${height}`);
  }

  /** @param {Point} onScreen */
  #inPicture({ x, y }) {
    return new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM()?.inverse());
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    this.dragged = this.fingers.size > 1;
    this.holding = event.target instanceof Element && !this.dragged ? this.grab(event.target) : undefined;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [was, now] = [this.fingers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
    if (!was || !event.buttons || (!this.dragged && Math.hypot(now.x - was.x, now.y - was.y) < SLIP)) return;
    this.dragged = true;
    this.svg.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, now);
    if (this.holding) return this.holding(this.#inPicture(now), false);
    const [from, to] = [this.#inPicture(was), this.#inPicture(now)];
    const other = [...this.fingers.values()].find((finger) => finger !== now);
    const gap = (/** @type {Point} */ finger) => (other ? Math.hypot(finger.x - other.x, finger.y - other.y) || 1 : 1);
    this.shift.x += (from.x - to.x) / this.fingers.size;
    this.shift.y += (from.y - to.y) / this.fingers.size;
    this.zoom(gap(now) / gap(was));
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const { holding } = this;
    this.fingers.delete(event.pointerId);
    this.holding = undefined;
    if (this.dragged) holding?.(this.#inPicture({ x: event.clientX, y: event.clientY }), true);
  }
}
