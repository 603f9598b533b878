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
      const last = at > 0 && end in arrangement && strideTo(laid, way, at - 1);
      const [x, y] =
        arrangement[end]?.[at] ??
        (last ? rotated([1, 0], Math.atan2(last[1], last[0])) : rotated(usual, turns.get(way[at]) ?? 0));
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
  const strides = Object.entries(fixed(board, arrangement));
  return Object.fromEntries(strides.map(([end, way]) => [end === one ? other : end === other ? one : end, way]));
}

/** With every stride written out, so that a change to the map's shape moves nothing else. @param {Board} board @param {Arrangement} arrangement */
function fixed(board, arrangement) {
  return changed(board, arrangement, (stride) => stride);
}

/**
 * A new way to `end` leaves from a place, at an angle or else where there is most room.
 * @param {Board} board @param {Arrangement} arrangement @param {string} from @param {string} end @param {number} [angle]
 * @returns {Arrangement}
 */
export function branched(board, arrangement, from, end, angle) {
  const [laid, strides] = [points(board, arrangement), fixed(board, arrangement)];
  const [through, way] = [...ways(board)].find(([, each]) => each.includes(from)) ?? ["", [from]];
  const start = pointOf(laid, from);
  const room = (/** @type {number} */ turn) => {
    const spots = [2, 4, 7, 10].map((far) => ({
      x: start.x + far * Math.cos(turn),
      y: start.y + far * Math.sin(turn),
    }));
    const gaps = spots.map(({ x, y }) =>
      Math.min(3, ...[...laid.values()].map((each) => Math.hypot(each.x - x, each.y - y))),
    );
    return gaps.reduce((sum, gap) => sum + gap) + Math.abs(Math.cos(turn)) / 2; // a screen has more room sideways
  };
  const turns = Array.from({ length: 12 }, (_, at) => (at * Math.PI) / 6);
  const chosen = angle ?? turns.reduce((best, turn) => (room(turn) > room(best) ? turn : best));
  const first = rotated([way[0] === from ? 2.3 : 1.4, 0], chosen);
  return {
    ...strides,
    [end]: [...(strides[through] ?? []).slice(0, way.indexOf(from)), first, rotated([1, 0], chosen)],
  };
}

/**
 * A tile has been put in before this one (1), or this one taken out (-1). What lies beyond moves along.
 * @param {Board} board @param {Arrangement} arrangement @param {string} near the tile's first place @param {number} more
 * @returns {Arrangement}
 */
export function spliced(board, arrangement, near, more) {
  const strides = fixed(board, arrangement);
  for (const [end, way] of ways(board)) {
    const [at, own] = [way.indexOf(near), strides[end]];
    if (at < 0) continue;
    const [into, along, out] = own.slice(at - 1, at + 2);
    if (more > 0) own.splice(at, 0, along, along);
    else own.splice(at - 1, 3, rotated([into[0] + out[0] - along[0], into[1] + out[1] - along[1]], 0));
  }
  return strides;
}

/** The places that lead to this end alone, after the one at which they begin. @param {Board} board @param {string} end */
export function ownWay(board, end) {
  const all = ways(board);
  const way = all.get(end) ?? [];
  const shared = way.filter(
    (name, at) => !at || [...all].some(([other, each]) => other !== end && each.includes(name)),
  );
  return way.slice(shared.length - 1);
}
