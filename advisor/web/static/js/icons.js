// Our own line drawings, on a grid of 24. A game's word that is not here simply has no picture.

import { s } from "./dom.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const BUG =
  "M8 11a4 4 0 0 1 8 0v5a4 4 0 0 1-8 0zM10 7 8 3M14 7l2-4M8 11 4 9M16 11l4-2M8 14H3M16 14h5M8 17l-4 3M16 17l4 3";
const SHIELD = "M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6z";
const WARNING = "M12 3 2 20h20zM12 10v4M12 17v.1";
const CARD = "M6 3h12v18H6z";

/** @type {Record<string, string>} */
const PATHS = {
  save: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  open: "M3 6h6l2 3h10v10H3z",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  home: "M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10",
  undo: "M8 5 3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4",
  redo: "M16 5l5 5-5 5M21 10H9a5 5 0 0 0 0 10h4",
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6 6 18",
  check: "M4 13l5 5L20 6",
  upTo: "M12 3v13M6 11l6 6 6-6M5 21h14",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  play: "M7 4v16l13-8z",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  warning: WARNING,
  phone: "M7 2h10v20H7zM11 18h2",
  chart: "M3 4v16h18M6 15l4-5 4 3 6-7",
  cards: "M9 3h11v15H9zM5 7v14h11",
  keyboard: "M2 6h20v12H2zM6 10h.1M10 10h.1M14 10h.1M18 10h.1M7 14h10",
  clockwise: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .5 5",
  anticlockwise: "M4 4v5h5M4 9a8.5 8.5 0 1 1-.5 5",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6",
  mirror: "M12 2v20M8 6v12H2zM16 6v12h6z",
  trophy: "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3c0 4 2 5 4 5M17 5h4c0 4-2 5-4 5M12 14v6M8 21h8",

  bugs: BUG,
  artifacts: "M12 2l8 10-8 10-8-10zM4 12h16",
  zapper: "M14 2 5 14h6l-1 8 9-12h-6z",
  blaster: `${ring(12, 12, 3)}M12 2v4M12 18v4M2 12h4M18 12h4M5 5l3 3M16 16l3 3M19 5l-3 3M8 16l-3 3`,
  railgun: "M2 9h14M2 15h14M14 5l8 7-8 7",
  shock_field: "M5 9a4 4 0 0 1 0 6M10 6a8 8 0 0 1 0 12M15 3a12 12 0 0 1 0 18",
  stasis_field: "M12 2v20M3.5 7l17 10M20.5 7l-17 10",
  force_field: SHIELD,
  command: "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.3L12 17l-5.6 3.2 1.4-6.3L3 9.6 9.3 9z",
  engineering: `M12 2l8.5 5v10L12 22l-8.5-5V7z${ring(12, 12, 3.5)}`,
  science: "M9 3h6M10 3v6L4 21h16L14 9V3M7 15h10",
  tactical: `${ring(12, 12, 7)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  alien: "M12 22C6 17 4 13 4 10a8 8 0 0 1 16 0c0 3-2 7-8 12zM8 11l2 2M16 11l-2 2",
  tool: "M3 8h18v12H3zM9 8V4h6v4M3 13h18",
  offline: "M12 3v8M7 6a8 8 0 1 0 10 0",
  injure: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  advance: "M12 5l-7 7 7 7M20 5l-7 7 7 7",
  anomaly: "M12 12a2 2 0 0 1 4 0 4.5 4.5 0 0 1-9 0 7 7 0 0 1 14 0M3 12a9 9 0 0 0 9 9",
  alert: WARNING,
  draw: `${CARD}M12 9v6M9 12h6`,
  discard: `${CARD}M9 12h6`,
  nothing: ring(12, 12, 7),
  swarm: BUG,
  hull: SHIELD,

  likeliest: `M19 5 5 19${ring(7, 7, 2.5)}${ring(17, 17, 2.5)}`,
  wood: "M12 2l5 7h-3l5 8H5l5-8H7zM12 17v5",
  water: "M12 3c4 5 7 8 7 11.5a7 6.5 0 0 1-14 0C5 11 8 8 12 3z",
  food: "M12 8C7 5 3 9 5 15c1 4 4 7 7 5 3 2 6-1 7-5 2-6-2-10-7-7zM12 8c0-3 1-4 3-5",
  mud: "M3 8c3-3 6 3 9 0s6 3 9 0M3 13c3-3 6 3 9 0s6 3 9 0M3 18c3-3 6 3 9 0s6 3 9 0",
  flower: "M6 4l3 3 3-4 3 4 3-3v5a6 6 0 0 1-12 0zM12 15v7M12 21l5-3",
  mushroom: "M3 13a9 9 0 0 1 18 0zM9 13v8h6v-8",
  rock: "M3 19l2-8 6-6 7 3 3 11zM11 5l1 7 9 7",
  tipi: "M14 2 3 21h18L10 2M9 21l3-6 3 6",
  skull: `M8 21v-4a8 8 0 1 1 8 0v4zM12 18v3${ring(9, 11, 1)}${ring(15, 11, 1)}`,
  hill: "M2 19C5 6 11 6 14 15c2-6 6-5 8 4z",
  peak: "M2 20 12 4l10 16zM8 11l4 3 4-3",
  insect: BUG,
  shelter: "M3 12l9-8 9 8M6 10v10h12V10",

  ships: "M12 2l7 19-7-4-7 4z",
  population: `${ring(12, 7, 4)}M4 21a8 7 0 0 1 16 0z`,
  fortified: SHIELD,
  infiltrated: `M2 12c5-8 15-8 20 0-5 8-15 8-20 0z${ring(12, 12, 2.5)}`,
};

/** @param {string} name */
export function hasIcon(name) {
  return Object.hasOwn(PATHS, name);
}

/** For HTML. @param {string} name */
export function icon(name) {
  return hasIcon(name) && s("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: PATHS[name] }));
}

/** For the board, about a point. @param {string} name @param {number} size @param {number} [x] @param {number} [y] */
export function glyph(name, size, x = 0, y = 0) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`;
  return hasIcon(name) && s("path.glyph", { d: PATHS[name], transform });
}

/** One of Alien Transmission's symbols, which each game draws anew. @param {import("./types.js").Details} details */
export function symbol(details) {
  return s("svg.symbol", { viewBox: "0 0 30 30", "aria-hidden": true }, s("path", { d: details.path }));
}
