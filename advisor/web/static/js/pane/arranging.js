// The map's editor: turning and bending the tunnels to lie as on the table and, in the set-up, drawing them.

import { aimed, bent, branched, mirrored, ownWay, pointOf, points, renamed, spliced } from "../board/arrangement.js";
import { capital, grouped, h } from "../dom.js";
import { textBox } from "../forms/typing.js";
import { icon } from "../icons.js";
import { close, moves } from "../navigation.js";
import { say } from "../notices.js";
import { redraw, view } from "../store.js";
import { button, entering, perform } from "../taps.js";
import { switcher, taskHeading } from "./parts.js";

/** @import { Arrangement, Board, Desk, Pane, Point, Step, Table } from "../types.js" */
/** @typedef {{reshapings: Step[], version: number}} Ways to change the map, as of a version */

const BEND = Math.PI / 12;
const TURN = Math.PI / 4;
const TILE = 2; // places
const VERBS = ["length", "letter", "branch", "add", "remove", "attach", "drop"];

/** What a finger is doing just now. @type {Pick<Pane, "arrangement"> & Pick<import("../types.js").Overlay, "ghost">} */
let preview = {};
moves.addEventListener("screen", () => (preview = {}));

/** @param {Step} step */
const lastWord = ({ label }) => label.slice(label.lastIndexOf(" ") + 1);

const mapView = () => view("map", "", { place: "", tool: "draw", name: "" });

/** Under the name that has been typed, if any. @param {Desk} desk */
export async function keepMap({ api }) {
  const name = mapView().name.trim();
  if (!name) return;
  await api.post("/map/name", { name });
  say(`Later games will offer this map as “${name}”.`);
  mapView().name = "";
}

/**
 * @param {Desk} desk
 * @param {Board} board
 * @param {Ways} ways
 * @param {() => void} onChange
 * @param {(arrangement: Arrangement) => Promise<unknown>} [keep]
 * @returns {Pane}
 */
export function arranging(
  desk,
  board,
  { reshapings, version },
  onChange,
  keep = (arrangement) => desk.change("/map", { version: desk.state.version, arrangement }),
) {
  const [{ arrangement }, root] = [desk.state, board.places[0].name];
  const looking = mapView();
  const isDrawing = reshapings.length > 0 && looking.tool === "draw";
  const place = board.places.find(({ name }) => name === looking.place);
  const tiles = board.places.filter(({ details }) => details.tile).length / TILE;
  const lay = (/** @type {Arrangement} */ laid) => {
    onChange();
    return keep(laid);
  };
  /** A fork is at a tile's far end. @param {Step} step */
  const forkOf = ({ targets }) => targets[targets.length - 1];

  /** How the map lies after it, if that is not as usual. @param {Step} step @param {number} [angle] of a new tunnel */
  function laidAfter(step, angle) {
    const { verb, path, targets } = step;
    if (verb === "layout") return null;
    if (verb === "letter") return renamed(board, arrangement, path);
    if (!Object.keys(arrangement).length && angle === undefined) return arrangement;
    if (verb === "branch" || verb === "attach") return branched(board, arrangement, forkOf(step), path[0], angle);
    return verb === "add" || verb === "remove"
      ? spliced(board, arrangement, targets[0], verb === "add" ? 1 : -1)
      : arrangement;
  }

  /** @param {Step} step @param {number} [angle] @param {Arrangement | null} [laid] */
  async function change(step, angle, laid = laidAfter(step, angle)) {
    onChange();
    await desk.change("/map", { version, change: reshapings.indexOf(step), arrangement: laid });
    if (step.verb === "letter" || step.verb === "branch") looking.place = step.path[step.path.length - 1];
    else if (["layout", "remove", "drop"].includes(step.verb)) looking.place = "";
  }

  /** A Nest is pulled to lengthen its tunnel, and any other place to start a new one. @param {string} name @param {Point} to @param {boolean} dropped */
  function draw(name, to, dropped) {
    const here = reshapings.filter(
      ({ verb, targets }) => targets.includes(name) && ["length", "branch"].includes(verb),
    );
    if (!here.length)
      return dropped && say("A map has at most six tunnels and 27 tiles. Choose “Bend” to move this one.");
    const own = here[0].verb === "length" ? ownWay(board, forkOf(here[0])) : [forkOf(here[0])];
    const from = pointOf(points(board, arrangement), own[0]);
    const wanted = Math.round((Math.hypot(to.x - from.x, to.y - from.y) - (own[0] === root ? 2.3 : 1.4) - 1) / TILE);
    const step = here[Math.min(here.length, Math.max(1, wanted)) - 1];
    const total = tiles + Number(lastWord(step)) - Math.max(0, (own.length - 1) / TILE - 1);
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    preview = dropped ? {} : { ghost: { from: own[0], to, words: `Tiles: ${lastWord(step)} here, ${total} in all` } };
    if (dropped)
      perform(() => change(step, angle, branched(board, arrangement, own[0], step.path[0] ?? forkOf(step), angle)));
  }

  /** @param {string} name @param {Point} to @param {boolean} dropped */
  function bend(name, to, dropped) {
    const laid = aimed(board, arrangement, name, to);
    preview = { arrangement: laid };
    if (dropped) perform(() => lay(laid)).then(() => [(preview = {}), redraw()]);
  }

  /** Changes of one kind differ in their last word alone. @param {Step[]} steps */
  function choice(steps) {
    const [{ label, verb }] = steps;
    const key = (/** @type {Step} */ step) => ({
      "aria-label": step.label,
      "data-key": `${looking.place} ${step.label}`,
    });
    if (["add", "remove", "drop"].includes(verb)) return entering(".row", () => change(steps[0]), label, key(steps[0]));
    const now =
      verb === "length"
        ? String((ownWay(board, forkOf(steps[0])).length - 1) / TILE - 1)
        : verb === "letter" && place?.details.letter;
    const chips = steps.map((step) =>
      entering(".chip.count", () => change(step), lastWord(step), {
        ...key(step),
        "aria-pressed": lastWord(step) === now,
      }),
    );
    return h(
      "fieldset.field",
      { "data-key": verb },
      h("legend", {}, label.slice(0, label.lastIndexOf(" "))),
      h("div.chips.counts", {}, chips),
    );
  }

  /** @param {string} name @param {number} angle @param {string} verb @param {string} way */
  const swing = (name, angle, verb, way) =>
    entering(".chip", () => lay(bent(board, arrangement, name, angle)), [icon(way), verb], {
      "aria-label": `${verb} ${way}`,
      "data-repeats": true,
    });
  const here = grouped(
    reshapings.filter(({ targets }) => targets.includes(looking.place)),
    ({ verb }) => verb,
  );
  const layouts = reshapings
    .filter(({ verb }) => verb === "layout")
    .map((step) => entering(".chip", () => change(step), step.label));
  const uses = isDrawing
    ? "Drag a Nest to where its tunnel ends. Drag from the Shuttle or a tile to add another tunnel. Tap a Nest to give it its letter."
    : "Drag a tile, and the tunnel beyond it follows.";
  const content = [
    reshapings.length > 0 &&
      h(
        "div.task-heading",
        {},
        h("b", {}, `${tiles} ${tiles === 1 ? "tile" : "tiles"}`),
        switcher("A drag will", { draw: "Draw", bend: "Bend" }, looking.tool, (tool) => (looking.tool = tool)),
      ),
    place && [
      h(
        "h3.minor",
        {},
        place.details.letter ? `Nest ${place.details.letter}` : (place.details.tile ?? capital(place.name)),
      ),
      VERBS.map((verb) => here.get(verb)).map((steps) => steps && choice(steps)),
      place.name !== root &&
        h(
          "div.chips",
          { "data-key": "bend" },
          swing(place.name, -BEND, "Bend", "anticlockwise"),
          swing(place.name, BEND, "Bend", "clockwise"),
        ),
    ],
    h("p.note", {}, uses),
    layouts.length > 0 && h("div.chips", { "data-key": "layouts" }, layouts),
    h(
      "div.chips",
      { "data-key": "whole" },
      swing(root, -TURN, "Turn", "anticlockwise"),
      swing(root, TURN, "Turn", "clockwise"),
      entering(".chip", () => lay(mirrored(board, arrangement)), [icon("mirror"), "Mirror"]),
      entering(".chip", () => lay({}), "Straighten"),
    ),
    layouts.length > 0 &&
      h(
        "div.inline",
        { "data-form": "" },
        textBox("Keep this map under a name", looking.name, (name) => (looking.name = name)),
        entering("", () => keepMap(desk), "Keep", { disabled: !looking.name.trim(), "data-sends": "" }),
      ),
  ];
  return {
    content,
    arrangement: preview.arrangement,
    overlay: { chosen: place ? [place.name] : [], ghost: preview.ghost },
    touch(touch) {
      looking.place = touch.place?.name ?? "";
      return true;
    },
    drag: isDrawing ? draw : bend,
  };
}

/** @param {Desk} desk @returns {Pane} */
export function arrangingInPlay(desk) {
  const { board } = /** @type {Table} */ (desk.state.table);
  const { earlier } = view("arrangements", "", { earlier: /** @type {Arrangement[]} */ ([]) });
  const keep = (/** @type {Arrangement | undefined} */ arrangement) => desk.change("/arrangement", { arrangement });
  const pane = arranging(desk, board, { reshapings: [], version: 0 }, () => earlier.push(desk.state.arrangement), keep);
  return {
    ...pane,
    content: [taskHeading("Arrange the map"), pane.content],
    dock: [
      entering("", () => keep(earlier.pop()), "As it lay before", { disabled: !earlier.length }),
      button(".primary", close, "Done"),
    ],
  };
}
