// The board in SVG: a painter's ground, the pieces and an overlay, with each place open to a tap or the keyboard.

import { capital, h, s } from "../dom.js";
import { icon } from "../icons.js";
import { moves } from "../navigation.js";
import { view } from "../store.js";
import { button } from "../taps.js";
import { touchOfPiece, touchOfPlace } from "../touches.js";
import { boxOf, Camera } from "./camera.js";
import { drawOverlay, focusOf, outline } from "./overlay.js";
import { describePiece, drawPiece, standing } from "./pieces.js";
import { Scene, UNIT } from "./scene.js";

/** @import { Child, Sketch } from "../dom.js" */
/** @import { Arrangement, Board, GameEvent, Overlay, Pane, Place, Point, Touch } from "../types.js" */

/**
 * How one game's ground is drawn.
 * @typedef {object} Painter
 * @property {[number, number]} margin before and after the places' middles, in the distance between neighbours
 * @property {(scene: Scene, lens: string) => Child} ground
 * @property {(place: Place) => number} radius
 * @property {(place: Place) => string} describe for those who cannot see it
 * @property {number} [leastScale] in pixels for a unit, below which its labels would run into each other
 * @property {number} [detailScale] from which there is room for the lesser labels
 * @property {boolean} [square] its places are squares, which the pieces must not cover
 * @property {boolean} [arranged] its map can be turned and bent
 * @property {(scene: Scene, place: Place) => number} [across] the direction in which pieces stand side by side
 * @property {(board: Board) => string[]} [lenses] the ways in which the ground can be shown
 * @property {(place: Place) => Child} [details] more about a place that was touched
 */

/**
 * @typedef {object} Showing
 * @property {Board} board
 * @property {Painter} painter
 * @property {Arrangement} arrangement
 * @property {Overlay} overlay
 * @property {GameEvent[]} events a new piece comes from where one of them says
 * @property {(touch: Touch) => void} onTouch
 * @property {Pane["drag"]} [drag]
 */

/** @type {Record<string, number>} */
const DIRECTIONS = { ArrowRight: 0, ArrowDown: Math.PI / 2, ArrowLeft: Math.PI, ArrowUp: -Math.PI / 2 };
const SLIDE = 600; // milliseconds that a new piece takes to its place
const FINGER = 24; // pixels from a place at which a tap still means it
const DRAWING = 26; // places across, at least, while a map is drawn

let camera = new Camera();
moves.addEventListener("screen", () => (camera = new Camera()));
/** The ground is most of the picture, and seldom changes. @type {{key: string, sketch?: Sketch}} */
let kept = { key: "" };

/** @param {Showing} showing */
export function drawBoard({ board, painter, arrangement, overlay, events, onTouch, drag }) {
  const scene = new Scene(board, painter.arranged ? arrangement : {});
  const [lenses, chosen] = [painter.lenses?.(board) ?? [], view("board", "", { lens: "", cursor: "" })];
  const lens = lenses.includes(chosen.lens) ? chosen.lens : (lenses[0] ?? "");
  const whole = boxOf([...scene.points.values()], ...painter.margin);
  const focus = (drag ? [] : focusOf(overlay)).filter((name) => scene.places.has(name));
  if (focus.length)
    focus.push(...board.pieces.filter(({ marks }) => marks.includes("current")).map(({ place }) => place));
  const most = drag ? camera.size.width / DRAWING / UNIT : Infinity;
  const spots = focus.map((name) => scene.at(name));
  camera.frame(whole, spots.length ? boxOf(spots, ...painter.margin) : whole, painter.leastScale ?? 0, most);

  const pixel = 1 / camera.scale;
  const { under, over } = drawOverlay(scene, painter, overlay, pixel);
  const nearestTo = (/** @type {Point} */ at) => placeNear(scene, painter, at, FINGER * pixel);
  const grab = (/** @type {Point} */ at) => {
    const name = nearestTo(at)?.name;
    return name && drag
      ? (/** @type {Point} */ { x, y }, /** @type {boolean} */ dropped) =>
          drag(name, { x: x / UNIT, y: y / UNIT }, dropped)
      : undefined;
  };
  const onclick = (/** @type {MouseEvent & {target: Element}} */ event) => {
    const piece = board.pieces.find(({ id }) => id === event.target.closest(".stands")?.getAttribute("data-key"));
    const place = nearestTo(camera.inPicture(event));
    const isOpen = place && overlay.open?.includes(place.name) && place.name !== piece?.place;
    if (camera.dragged) return;
    if (piece && !isOpen) onTouch(touchOfPiece(piece, scene.places.get(piece.place)));
    else if (place) onTouch(touchOfPlace(place));
  };
  const world = s(
    "g.world",
    {
      "--at": camera.transform,
      "--pixel": pixel,
      class: [camera.scale < (painter.detailScale ?? 0) && "far", (camera.isHeld || drag) && "held"]
        .filter(Boolean)
        .join(" "),
    },
    ground(scene, painter, lens),
    s("g.under", { "aria-hidden": true }, under),
    targets(scene, painter, chosen, onTouch),
    s("g.pieces", { "aria-hidden": true }, pieces(scene, painter, pixel, events)),
    s("g.over", { "aria-hidden": true }, over),
  );
  const zoom = (/** @type {number} */ factor, /** @type {string} */ picture, /** @type {string} */ label) =>
    button(".chip", () => (camera.scale *= factor), icon(picture), { "aria-label": label, "data-repeats": true });
  const caption = overlay.ghost?.words ?? overlay.event?.text;
  return h(
    "section.board",
    { "aria-label": "Board" },
    h(
      "div.picture",
      { ...camera.listeners(grab), onclick },
      s(
        "svg",
        { role: "group", "aria-label": "The board. The arrow keys move between its places." },
        camera.isMeasured && world,
      ),
      caption && h("p.caption", { "aria-hidden": true }, caption),
    ),
    h(
      "div.lenses",
      { role: "group", "aria-label": "How the board is shown" },
      painter.arranged && [zoom(1.5, "plus", "Zoom in"), zoom(1 / 1.5, "minus", "Zoom out")],
      lenses.map((each) =>
        button(".chip", () => (chosen.lens = each), icon(each), {
          "aria-pressed": each === lens,
          "aria-label": each,
          title: capital(each),
        }),
      ),
    ),
  );
}

/** @param {Scene} scene @param {Painter} painter @param {string} lens */
function ground(scene, painter, lens) {
  const { places, pieces: all } = scene.board;
  const key = JSON.stringify([places, all.map(({ reach }) => reach), [...scene.points.values()], lens]);
  if (key === kept.key) return kept.sketch;
  const reaches = all.flatMap(({ kind, reach }) =>
    reach.map((name) => outline(scene, painter, name, kind === "device" ? ".reach" : ".reach.harm")),
  );
  kept = { key, sketch: s("g.ground", { "aria-hidden": true }, painter.ground(scene, lens), reaches) };
  return kept.sketch;
}

/** @param {Scene} scene @param {Painter} painter @param {{cursor: string}} chosen @param {(touch: Touch) => void} onTouch */
function targets(scene, painter, chosen, onTouch) {
  const { places, pieces: all } = scene.board;
  const cursor = scene.places.has(chosen.cursor) ? chosen.cursor : places[0].name;
  const drawn = places.map((place) => {
    const here = all.filter((piece) => piece.place === place.name).map(describePiece);
    const [{ x, y }, r] = [scene.at(place.name), painter.radius(place) + 1];
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter" || event.key === " ") onTouch(touchOfPlace(place));
      else if (event.key in DIRECTIONS) {
        chosen.cursor = placeToward(scene, place.name, DIRECTIONS[event.key]);
        /** @type {SVGElement} */ (document.querySelector(`[data-place="${CSS.escape(chosen.cursor)}"]`)).focus();
      } else return;
      event.preventDefault();
    };
    return s("rect.target", {
      ...{ x: x - r, y: y - r, width: 2 * r, height: 2 * r, rx: painter.square ? 5 : r / 2 },
      role: "button",
      tabindex: place.name === cursor ? 0 : -1,
      "aria-label": [place.name, painter.describe(place), ...here].filter(Boolean).join(", "),
      "data-place": place.name,
      "data-key": place.name,
      onkeydown,
    });
  });
  return s("g.targets", {}, drawn);
}

/** One that stays slides by its style. A pile is known by its place, so one that has moved is new. @param {Scene} scene @param {Painter} painter @param {number} pixel @param {GameEvent[]} events */
function pieces(scene, painter, pixel, events) {
  const ways = events.flatMap(({ paths }) => paths).filter((path) => path.length > 1 && scene.places.has(path[0]));
  const all = standing(scene, painter, pixel).sort((one, other) => one.piece.id.localeCompare(other.piece.id));
  return all.map(({ piece, at, scale }) => {
    const transform = (/** @type {Point} */ { x, y }) => `translate(${x}px, ${y}px) scale(${scale})`;
    const way = ways.find((path) => path.at(-1) === piece.place);
    const drawn = (/** @type {SVGElement} */ element, /** @type {boolean} */ isNew) => {
      if (!isNew || !events.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      const from = way ? { transform: transform(scene.at(way[0])) } : { opacity: 0 };
      element.animate([from, { transform: transform(at), opacity: 1 }], { duration: SLIDE, easing: "ease" });
    };
    return s("g.stands", { "data-key": piece.id, "--at": transform(at), drawn }, drawPiece(piece));
  });
}

/** @param {Scene} scene @param {Painter} painter @param {Point} at @param {number} reach */
function placeNear(scene, painter, { x, y }, reach) {
  const gap = (/** @type {Place} */ place) =>
    Math.hypot(scene.at(place.name).x - x, scene.at(place.name).y - y) - painter.radius(place);
  const place = scene.board.places.reduce((best, each) => (gap(each) < gap(best) ? each : best));
  return gap(place) < reach ? place : undefined;
}

/** The next place in a direction, or this one if there is none. @param {Scene} scene @param {string} from @param {number} direction */
function placeToward(scene, from, direction) {
  let [best, least] = [from, Infinity];
  for (const [name, { x, y }] of scene.points) {
    const along = Math.cos(scene.angle(from, name) - direction);
    const cost = Math.hypot(x - scene.at(from).x, y - scene.at(from).y) / along ** 2;
    if (name !== from && along > 0.3 && cost < least) [best, least] = [name, cost];
  }
  return best;
}
