// A tree of places, laid as it lies on the table. An arrangement has the strides from the root to each far end.

/** @import { Arrangement, Board, Point } from "../types.js" */

/** The places from the root to each far end, by that end. @param {Board} board */
function ways(board) {
  const parents = new Map(board.links.map(([inner, outer]) => [outer, inner]));
  const inner = new Set(parents.values());
  /** @param {string | undefined} name @returns {string[]} */
  const wayTo = (name) => (name ? [...wayTo(parents.get(name)), name] : []);
  return new Map([...parents.keys()].filter((name) => !inner.has(name)).map((end) => [end, wayTo(end)]));
}

/** @param {[number, number]} stride @param {number} angle @returns {[number, number]} */
function rotated([x, y], angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [Number((x * cos - y * sin).toFixed(3)), Number((x * sin + y * cos).toFixed(3))];
}

/**
 * Where each place lies. One that the arrangement does not reach, such as a new tile, follows on from the last.
 * @param {Board} board
 * @param {Arrangement} arrangement
 * @returns {Map<string, Point>}
 */
export function points(board, arrangement) {
  const given = new Map(board.places.map(({ name, x, y }) => [name, { x, y }]));
  if (!Object.keys(arrangement).length) return given;
  const laid = new Map([[board.places[0].name, { x: 0, y: 0 }]]);
  /** @type {Map<string, number>} */
  const turns = new Map();
  const arrangedFirst = [...ways(board)].sort(([a], [b]) => Number(b in arrangement) - Number(a in arrangement));
  for (const [end, way] of arrangedFirst) {
    way.slice(1).forEach((name, at) => {
      if (laid.has(name)) return;
      const usual = strideTo(given, way, at);
      const [x, y] = arrangement[end]?.[at] ?? rotated(usual, turns.get(way[at]) ?? 0);
      const from = pointOf(laid, way[at]);
      laid.set(name, { x: from.x + x, y: from.y + y });
      turns.set(name, Math.atan2(y, x) - Math.atan2(usual[1], usual[0]));
    });
  }
  return new Map([...given, ...laid]);
}

/** @param {Map<string, Point>} laid @param {string} name */
export function pointOf(laid, name) {
  return laid.get(name) ?? { x: 0, y: 0 };
}

/** @param {Map<string, Point>} laid @param {string[]} way @param {number} at @returns {[number, number]} */
function strideTo(laid, way, at) {
  const [from, to] = [pointOf(laid, way[at]), pointOf(laid, way[at + 1])];
  return rotated([to.x - from.x, to.y - from.y], 0);
}

/**
 * @param {Board} board
 * @param {Arrangement} arrangement
 * @param {(stride: [number, number], way: string[], at: number) => [number, number]} change
 * @returns {Arrangement}
 */
function changed(board, arrangement, change) {
  const laid = points(board, arrangement);
  return Object.fromEntries(
    [...ways(board)].map(([end, way]) => [end, way.slice(1).map((_, at) => change(strideTo(laid, way, at), way, at))]),
  );
}

/**
 * Swings a place, and all that lies beyond it, about the place before. For the root, that turns the whole map.
 * @param {Board} board @param {Arrangement} arrangement @param {string} place @param {number} angle
 */
export function bent(board, arrangement, place, angle) {
  return changed(board, arrangement, (stride, way, at) =>
    way.slice(0, at + 2).includes(place) ? rotated(stride, angle) : stride,
  );
}

/** `bent`, so far that the place points at a spot. @param {Board} board @param {Arrangement} arrangement @param {string} place @param {Point} to */
export function aimed(board, arrangement, place, to) {
  const laid = points(board, arrangement);
  const inner = board.links.find(([, outer]) => outer === place)?.[0];
  if (!inner) return arrangement;
  const [pivot, now] = [pointOf(laid, inner), pointOf(laid, place)];
  const angle = Math.atan2(to.y - pivot.y, to.x - pivot.x) - Math.atan2(now.y - pivot.y, now.x - pivot.x);
  return bent(board, arrangement, place, angle);
}

/** @param {Board} board @param {Arrangement} arrangement */
export function mirrored(board, arrangement) {
  return changed(board, arrangement, ([x, y]) => [-x, y]);
}

/** Two far ends trade names, and nothing moves. @param {Board} board @param {Arrangement} arrangement @param {string[]} ends */
export function renamed(board, arrangement, [one, other]) {
  const strides = Object.entries(changed(board, arrangement, (stride) => stride));
  return Object.fromEntries(strides.map(([end, way]) => [end === one ? other : end === other ? one : end, way]));
}

/**
 * For a map whose forks have moved, so that its strides no longer fit: the usual drawing, turned and mirrored like the old.
 * @param {Board} old @param {Arrangement} arrangement @param {Board} board
 */
export function carriedOver(old, arrangement, board) {
  const [usual, laid] = [points(old, {}), points(old, arrangement)];
  const strides = [...ways(old).values()].flatMap((way) =>
    way.slice(1).map((_, at) => [...strideTo(usual, way, at), ...strideTo(laid, way, at)]),
  );
  const [plain, mirror] = [1, -1].map((flip) => {
    const along = strides.reduce((sum, [x, y, toX, toY]) => sum + flip * x * toX + y * toY, 0);
    const across = strides.reduce((sum, [x, y, toX, toY]) => sum + flip * x * toY - y * toX, 0);
    return { flip, angle: Math.atan2(across, along), fit: Math.hypot(along, across) };
  });
  const { flip, angle } = mirror.fit > plain.fit ? mirror : plain;
  return changed(board, {}, ([x, y]) => rotated([flip * x, y], angle));
}

/** Whether a place lies on the way to several ends. @param {Board} board @param {string} place */
export function isShared(board, place) {
  return [...ways(board).values()].filter((way) => way.includes(place)).length > 1;
}
