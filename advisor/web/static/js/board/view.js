// The board in SVG: a painter's ground, the pieces and an overlay, with each place open to a tap or the keyboard.

import { button, capital, fill, h, s } from "../dom.js";
import { icon } from "../icons.js";
import { touchOfPiece, touchOfPlace } from "../touches.js";
import { Camera } from "./camera.js";
import { drawOverlay, outline } from "./overlay.js";
import { describePiece, drawPiece, standing } from "./pieces.js";
import { Scene, UNIT } from "./scene.js";

/** @import { Arrangement, Board, Overlay, Place, Point, Task, Touch } from "../types.js" */

/**
 * How one game's ground is drawn.
 * @typedef {object} Painter
 * @property {number} margin around the ground, in the distance between neighbours
 * @property {(scene: Scene, lens: string) => SVGElement[]} ground
 * @property {(place: Place) => number} radius
 * @property {(place: Place) => string} describe for those who cannot see it
 * @property {boolean} [square] its places are squares, which the pieces must not cover
 * @property {boolean} [arranged] its map can be turned and bent
 * @property {(scene: Scene, place: Place) => number} [across] the direction in which pieces stand side by side
 * @property {(board: Board) => string[]} [lenses] the ways in which the ground can be shown
 * @property {(place: Place) => HTMLElement[]} [details] more about a place that was touched
 */

/** @type {Record<string, number>} */
const DIRECTIONS = { ArrowRight: 0, ArrowDown: Math.PI / 2, ArrowLeft: Math.PI, ArrowUp: -Math.PI / 2 };
const SLIDE = 450; // milliseconds that a piece takes to its new place

export class BoardView {
  #ground = s("g", { "aria-hidden": true });
  #under = s("g", { "aria-hidden": true });
  #targets = s("g", { onkeydown: (event) => this.#key(event) });
  #pieces = s("g", { "aria-hidden": true });
  #over = s("g.over", { "aria-hidden": true });
  #lenses = h("div.lenses", { role: "group", "aria-label": "The heat map shows" });
  #caption = h("p.caption", { "aria-hidden": true });
  #lens = "";
  #shown = { ground: "", pieces: "" };
  #cursor = "";
  /** @type {Overlay} */
  #overlay = {};
  /** @type {Map<string, Point>} */
  #stood = new Map();
  /** @type {{scene: Scene, painter: Painter} | undefined} */
  #now;
  /** Gives whatever now takes the dragging of a place. @type {() => Task["drag"]} */
  dragger = () => undefined;

  /** @param {(touch: Touch) => void} onTouch */
  constructor(onTouch) {
    const layers = [this.#ground, this.#under, this.#targets, this.#pieces, this.#over];
    const svg = s("svg", { role: "group", "aria-label": "The board. The arrow keys move between its places." }, layers);
    const camera = (this.camera = new Camera(/** @type {SVGSVGElement} */ (svg)));
    this.onTouch = onTouch;
    camera.grab = (target) => {
      const [name, drag] = [target.getAttribute("data-place"), this.dragger()];
      return name && drag ? ({ x, y }, dropped) => drag(name, { x: x / UNIT, y: y / UNIT }, dropped) : undefined;
    };
    const zoom = h(
      "div.zoom",
      {},
      button(".square", () => camera.zoom(1.5), icon("plus"), { "aria-label": "Zoom in" }),
      button(".square", () => camera.zoom(1 / 1.5), icon("minus"), { "aria-label": "Zoom out" }),
    );
    this.element = h(
      "section.board",
      { "aria-label": "Board" },
      h("div.picture", {}, svg, zoom, this.#caption),
      this.#lenses,
    );
  }

  /** @param {Board} board @param {Painter} painter @param {Arrangement} arrangement */
  show(board, painter, arrangement) {
    const ground = JSON.stringify([board.places, board.pieces.flatMap(({ reach }) => reach), arrangement]);
    const pieces = JSON.stringify(board.pieces);
    const was = this.#shown;
    if (ground === was.ground && pieces === was.pieces) return;
    this.#shown = { ground, pieces };
    const scene = new Scene(board, painter.arranged ? arrangement : {});
    this.#now = { scene, painter };
    if (ground !== was.ground) {
      this.#drawGround(scene, painter);
      this.camera.frame(/** @type {SVGGElement} */ (this.#ground).getBBox(), painter.margin * UNIT);
    }
    this.#drawTargets(scene, painter);
    this.#drawPieces(scene, painter);
    this.mark(this.#overlay);
  }

  /** @param {Overlay} overlay */
  mark(overlay) {
    this.#overlay = overlay;
    fill(this.#caption, overlay.event?.text);
    if (!this.#now) return;
    const { under, over } = drawOverlay(this.#now.scene, this.#now.painter, overlay);
    fill(this.#under, under);
    fill(this.#over, over);
  }

  /** @param {Scene} scene @param {Painter} painter */
  #drawGround(scene, painter) {
    const lenses = painter.lenses?.(scene.board) ?? [];
    const lens = lenses.includes(this.#lens) ? this.#lens : (lenses[0] ?? "");
    const reaches = scene.board.pieces.flatMap((piece) =>
      piece.reach.map((name) => outline(scene, painter, name, piece.kind === "device" ? ".reach" : ".reach.harm")),
    );
    fill(this.#ground, painter.ground(scene, lens), reaches);
    const choose = (/** @type {string} */ each) => {
      this.#lens = each;
      this.#drawGround(scene, painter);
    };
    fill(
      this.#lenses,
      lenses.map((each) =>
        button(".chip", () => choose(each), icon(each) || capital(each), {
          "aria-pressed": each === lens,
          "aria-label": each,
          title: capital(each),
        }),
      ),
    );
  }

  /** @param {Scene} scene @param {Painter} painter */
  #drawTargets(scene, painter) {
    const { places, pieces } = scene.board;
    if (!scene.places.has(this.#cursor)) this.#cursor = places[0].name;
    const targets = places.map((place) => {
      const here = pieces.filter((piece) => piece.place === place.name).map(describePiece);
      const [{ x, y }, r] = [scene.at(place.name), painter.radius(place) + 1];
      return s("rect.target", {
        ...{ x: x - r, y: y - r, width: 2 * r, height: 2 * r, rx: painter.square ? 5 : r / 2 },
        role: "button",
        tabindex: place.name === this.#cursor ? 0 : -1,
        "aria-label": [place.name, painter.describe(place), ...here].filter(Boolean).join(", "),
        "data-place": place.name,
        "data-key": place.name,
        onclick: () => this.camera.dragged || this.onTouch(touchOfPlace(place)),
      });
    });
    fill(this.#targets, targets);
  }

  /** @param {Scene} scene @param {Painter} painter */
  #drawPieces(scene, painter) {
    const stood = this.#stood;
    const calm = this.dragger() || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#stood = new Map();
    const drawn = standing(scene, painter).map(({ piece, at, scale }) => {
      const touch = touchOfPiece(piece, scene.places.get(piece.place));
      const transform = (/** @type {Point} */ { x, y }) => `translate(${x}px, ${y}px) scale(${scale})`;
      const element = s("g", { onclick: () => this.camera.dragged || this.onTouch(touch) }, drawPiece(piece));
      element.style.transform = transform(at);
      const from = stood.get(piece.id);
      if (!calm && stood.size && (from?.x !== at.x || from.y !== at.y)) {
        element.animate([from ? { transform: transform(from) } : { opacity: 0 }, {}], {
          duration: SLIDE,
          easing: "ease",
        });
      }
      this.#stood.set(piece.id, at);
      return element;
    });
    fill(this.#pieces, drawn);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { target } = event;
    const place = target instanceof SVGElement && this.#now?.scene.places.get(target.dataset.place ?? "");
    if (!place || !this.#now) return;
    if (event.key === "Enter" || event.key === " ") this.onTouch(touchOfPlace(place));
    else if (event.key in DIRECTIONS) {
      this.#cursor = nearest(this.#now.scene, place.name, DIRECTIONS[event.key]);
      for (const each of this.#targets.querySelectorAll("rect")) {
        each.tabIndex = each.dataset.place === this.#cursor ? 0 : -1;
        if (!each.tabIndex) each.focus();
      }
    } else return;
    event.preventDefault();
  }
}

/** The next place in a direction, or this one if there is none. @param {Scene} scene @param {string} from @param {number} direction */
function nearest(scene, from, direction) {
  let [best, least] = [from, Infinity];
  for (const [name, { x, y }] of scene.points) {
    const along = Math.cos(scene.angle(from, name) - direction);
    const cost = Math.hypot(x - scene.at(from).x, y - scene.at(from).y) / along ** 2;
    if (name !== from && along > 0.3 && cost < least) [best, least] = [name, cost];
  }
  return best;
}
