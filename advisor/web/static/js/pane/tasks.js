// The things that a player can open in the pane, and for how long each makes sense.

import { explaining, gamePlan, secondThoughts } from "./advice.js";
import { arrangingInPlay } from "./arranging.js";
import { building, choosing } from "./choosing.js";
import { correcting, otherCorrections } from "./correction.js";
import { inviting } from "./devices.js";
import { checking } from "./guesses.js";
import { amending } from "./log.js";
import { menu, sharingPosition, typing } from "./menu.js";
import { describing } from "./reveal.js";

/** @import { Desk, Pane, State, Table, Task } from "../types.js" */

/**
 * @typedef {object} Kind
 * @property {(desk: Desk, task: Task) => Pane} draw
 * @property {(table: Table, state: State, subject: any) => unknown} [stamp] it and its draft last while this stays the same, and is not falsy
 * @property {boolean} [lasts] it stays open when this device makes an entry
 * @property {boolean} [outlastsTurn] only a draft that has been left is bound by its stamp
 */

const inPlay = () => true;
/** @type {Kind["stamp"]} */
const thisTable = (_, { version }) => version;
/** @type {Kind["stamp"]} */
const thisTurn = ({ turn, result }, { seat }) => [seat, turn, result];

/** @type {Record<string, Kind>} */
export const TASKS = {
  menu: { draw: menu },
  invitation: { draw: inviting, lasts: true },
  sharing: { draw: sharingPosition, stamp: inPlay },
  arranging: { draw: arrangingInPlay, stamp: inPlay, lasts: true },
  guesses: { draw: checking, stamp: inPlay, lasts: true },
  typing: { draw: typing, stamp: (_, { seat }) => [seat] },
  "game plan": { draw: gamePlan, stamp: thisTable },
  why: { draw: explaining, stamp: thisTable },
  tutor: { draw: secondThoughts, stamp: thisTable },
  moves: { draw: choosing, stamp: thisTurn },
  corrections: { draw: otherCorrections, stamp: inPlay },
  correction: { draw: correcting, stamp: thisTurn, outlastsTurn: true },
  amendment: { draw: amending, stamp: ({ log }, _, number) => log[parseInt(number) - 1]?.text },
  building: {
    draw: building,
    stamp: ({ turn, question, builders }, { seat }) => !question && builders.length && [seat, turn, builders[0].label],
  },
  card: {
    draw: describing,
    stamp: ({ turn, question, chosen }, { seat, seats }) =>
      question && [seat, turn, question.prompt, seats.length || chosen],
  },
};

/** Empty if a task or a draft of this kind makes no sense now. @param {State} state @param {string} kind @param {any} subject */
export function stampOf(state, kind, subject) {
  const { table, set_up: setUp } = state;
  if (kind === "set-up") return setUp?.questions.some(({ screen }) => screen === subject) ? kind : "";
  const stamp = TASKS[kind].stamp ? table && TASKS[kind].stamp(table, state, subject) : true;
  return stamp ? JSON.stringify(stamp) : "";
}
