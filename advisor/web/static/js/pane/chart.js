// The chance to win, turn by turn, with the turns that had a mistake.

import { percent, s } from "../dom.js";

const [WIDTH, HEIGHT, LEFT, EDGE, BELOW] = [360, 130, 38, 10, 20];

/**
 * @param {{turn: number, win: number}[]} chances
 * @param {number[]} marked turns
 * @param {number} now the turn that is shown
 * @param {(turn: number) => void} go
 */
export function chart(chances, marked, now, go) {
  const [first, last] = [chances[0], chances[chances.length - 1]];
  const step = (WIDTH - LEFT - EDGE) / Math.max(1, last.turn - first.turn);
  const x = (/** @type {number} */ turn) => LEFT + (turn - first.turn) * step;
  const y = (/** @type {number} */ win) => EDGE + (1 - win) * (HEIGHT - EDGE - BELOW);
  const line = chances.map(({ turn, win }) => `${x(turn)} ${y(win)}`).join("L");
  const levels = [0, 0.5, 1].flatMap((win) => [
    s("path.level", { d: `M${LEFT} ${y(win)}H${WIDTH - EDGE}` }),
    s("text", { x: LEFT - 5, y: y(win), dy: ".35em", "text-anchor": "end" }, `${100 * win}%`),
  ]);
  const every = Math.ceil(chances.length / 8);
  const turns = chances.flatMap(({ turn, win }, at) => [
    at % every === 0 && s("text", { x: x(turn), y: HEIGHT - 4, "text-anchor": "middle" }, turn),
    marked.includes(turn) && s("path.mistake", { d: `M${x(turn)} ${y(win) - 6}l6 6-6 6-6-6z` }),
    s(
      "rect",
      { x: x(turn) - step / 2, width: step, height: HEIGHT, onclick: () => go(turn) },
      s("title", {}, `Turn ${turn}: ${percent(win)}`),
    ),
  ]);
  return s(
    "svg.chart",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `The chance to win by turn, starting at ${percent(first.win)}`,
    },
    levels,
    s("path.area", { d: `M${line}V${y(0)}H${LEFT}z` }),
    s("path.now", { d: `M${x(Math.max(now, first.turn))} ${EDGE}V${y(0)}` }),
    s("path.line", { d: `M${line}` }),
    turns,
  );
}
