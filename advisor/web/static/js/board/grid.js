// Insecta's ground: the Paths that are known, and over the others a heat map with what has been proved.

import { capital, h, percent, s } from "../dom.js";
import { glyph, icon } from "../icons.js";
import { label, placed, UNIT } from "./scene.js";

/** @import { Place } from "../types.js" */

const SQUARE = { x: -19, y: -19, width: 38, height: 38, rx: 5 };
const LIKELIEST = "likeliest";

/** @param {Place} place @returns {[string, number][]} the likeliest first */
function chances(place) {
  return Object.entries(place.details.odds ?? {}).sort((a, b) => b[1] - a[1]);
}

/** @param {Place} place */
function known(place) {
  const { terrain, label: name } = place.details;
  const [number] = /[\d?]$/.exec(name) ?? [];
  return s(
    "g.path.known",
    { class: place.marks.join(" "), "data-terrain": terrain },
    s("rect", SQUARE),
    glyph(terrain, 19, 0, -4),
    label(number ? ".terrain" : ".terrain.detail", { x: 0, y: 11 }, number ?? name),
  );
}

/** @param {Place} place @param {string} lens the terrain whose chance is shown */
function covered(place, lens) {
  const { proved, ruled_out: ruledOut } = place.details;
  const [terrain, chance] = chances(place).find(([each]) => lens === LIKELIEST || each === lens) ?? [lens, 0];
  const words = proved === terrain ? "sure" : ruledOut.includes(terrain) ? "no" : percent(chance);
  return s(
    "g.path.covered",
    { class: proved === terrain ? "sure" : ruledOut.includes(terrain) ? "ruled-out" : "" },
    s("rect", SQUARE),
    s("rect.heat", { ...SQUARE, "fill-opacity": chance ** 0.7 }),
    glyph(terrain, 15, 0, -8),
    label(".chance", { x: 0, y: 10 }, words),
    place.marks.includes("safe") && s("g.safe", {}, glyph("check", 12, 12, -12)),
  );
}

/** @param {Place} place */
function describe(place) {
  if (place.details.terrain) return [place.details.label, ...place.marks].join(", ");
  const [terrain, chance] = chances(place)[0];
  const safe = place.marks.includes("safe") ? ", no Skull" : "";
  return place.details.proved ? `proved ${place.details.proved}` : `${terrain} ${percent(chance)}${safe}`;
}

/** @type {import("./view.js").Painter} */
export const grid = {
  margin: [0.95, 0.55],
  radius: () => 19,
  leastScale: 0.66,
  detailScale: 1.5,
  square: true,
  describe,
  lenses(board) {
    const terrains = Object.keys(board.places.find((place) => !place.details.terrain)?.details.odds ?? {});
    return terrains.length ? [LIKELIEST, ...terrains] : [];
  },
  ground(scene, lens) {
    const { places } = scene.board;
    const edge = (/** @type {"x" | "y"} */ axis) => Math.min(...places.map((place) => place[axis]));
    const headings = places.flatMap(({ name, x, y }) => [
      y === edge("y") && label(".name", { x: x * UNIT, y: y * UNIT - 28 }, name.replace(/\D+/, "")),
      x === edge("x") && label(".name", { x: x * UNIT - 28, y: y * UNIT }, name.replace(/\d+/, "")),
    ]);
    const squares = places.map((place) =>
      s(
        "g",
        { transform: placed(scene.at(place.name)) },
        !place.details.terrain ? covered(place, lens || LIKELIEST) : known(place),
        place.marks.includes("open") && s("rect.explorable", SQUARE),
      ),
    );
    return [s("g", {}, headings), ...squares];
  },
  details(place) {
    if (place.details.terrain) return [h("p", {}, `${capital(describe(place))}.`)];
    const { proved, ruled_out: ruledOut, reasons } = place.details;
    const bars = chances(place)
      .filter(([terrain]) => !ruledOut.includes(terrain))
      .map(([terrain, chance]) =>
        h(
          "li",
          { "--share": chance },
          icon(terrain),
          h("span", {}, capital(terrain)),
          h("b", {}, proved ? "proved" : percent(chance)),
        ),
      );
    return [
      h("ul.bars", {}, bars),
      ...(ruledOut.length && !proved ? [h("p.note", {}, `Proved not to be here: ${ruledOut.join(", ")}.`)] : []),
      h(
        "ul.reasons",
        {},
        reasons.map((/** @type {string} */ reason) => h("li", {}, reason)),
      ),
    ];
  },
};
