// The player's own move: only the legal steps, narrowed by what is touched, each with its cost if that is wished.

import { capital, grouped, h } from "../dom.js";
import { Form } from "../forms/form.js";
import { GAMES } from "../games.js";
import { icon } from "../icons.js";
import { loaded, prefer, preferred } from "../store.js";
import { button, entering } from "../taps.js";
import { touchOfPiece } from "../touches.js";
import { stepWords, taskHeading } from "./parts.js";

/** @import { Desk, Pane, Step, Table, Task, Touch } from "../types.js" */

const LISTED = 8; // more steps than this are gathered by their next word
const GATHERED = 3; // but only where at least this many share it
const RATED = "rate my steps";
const RATED_UNASKED = 4; // steps in a list, if the plan is in sight anyway

/** @param {Step} step @param {number} length */
const start = (step, length) => step.spoken.split(" ").slice(0, length).join(" ");
/** @param {Step[]} steps */
const ends = (steps) => steps.flatMap(({ path }) => path.slice(-1));

/** None until they have come. @param {Desk} desk @returns {Step[] | undefined} */
export function legalSteps({ api, state: { table, version, seat, seats } }) {
  if (!table?.deciding) return [];
  const { value, isFresh } = loaded(`steps ${seat}`, version, async () => ({
    turn: table.turn,
    steps: await api.get("/steps"),
  }));
  return isFresh || (seats.length && value?.turn === table.turn) ? value?.steps : undefined;
}

/** Steps that differ after their first words, by the first word in which they do. @param {Step[]} steps */
export function gathered(steps) {
  let length = 1;
  while (length < 9 && grouped(steps, (step) => start(step, length)).size === 1) length += 1;
  return [...grouped(steps, (step) => start(step, length))].flatMap(([words, alike]) =>
    steps.length <= LISTED || alike.length < GATHERED
      ? alike.map((step) => ({ words: "", alike: [step] }))
      : [{ words, alike }],
  );
}

/** @param {{words: string, alike: Step[]}} group @param {() => void} narrow */
export function groupRow({ words, alike }, narrow) {
  const content = [h("span.what", {}, `${capital(words)}…`), h("small", {}, `${alike.length} ways`), icon("right")];
  return button(".row", narrow, content, { "data-steps": words, "data-key": words });
}

/** @param {Step[]} steps @param {string} [words] */
export function startingWith(steps, words = "") {
  return steps.filter(({ spoken }) => !words || `${spoken} `.startsWith(`${words} `));
}

/** A button for each step, or for each group of steps. @param {Desk} desk @param {Step[]} steps @param {Task} task which a group narrows */
export function stepList(desk, steps, task) {
  const groups = gathered(steps);
  const singles = groups.filter(({ words }) => !words).length;
  const wished = preferred(RATED, desk.mode === "plan" && groups.length <= RATED_UNASKED ? "yes" : "no") === "yes";
  const [{ version }, mayRate] = [desk.state, singles > 0 && singles <= 2 * LISTED];
  let isWaiting = false; // they are rated one after another
  const rating = (/** @type {Step} */ { text }) => {
    const answer = isWaiting
      ? undefined
      : loaded(`rating ${text}`, version, () => desk.api.post("/rating", { steps: [text], version }));
    isWaiting = !answer?.isFresh;
    const rated = isWaiting ? undefined : answer?.value;
    return h(
      "small.rating",
      { class: rated && (rated.lost < 1 ? "good" : "poor") },
      isWaiting ? "Rating…" : capital(rated?.margin ?? "not rated"),
    );
  };
  const rows = groups.map((group) => {
    const [{ words }, [step]] = [group, group.alike];
    if (words) return groupRow(group, () => desk.open({ ...task, title: capital(words), words }));
    const content = [stepWords(step, wished && mayRate && rating(step)), step.cost && h("small", {}, step.cost)];
    return entering(".row", () => desk.enter(step.text, true), content, {
      "data-step": step.text,
      "data-key": step.text,
    });
  });
  const box = h("input", { type: "checkbox", checked: wished, onchange: () => prefer(RATED, wished ? "no" : "yes") });
  return [h("div.rows", {}, rows), mayRate && h("label.option", {}, box, "Rate these steps")];
}

/** A task with a `touch` has the steps that involve it; with `words`, those that start so; with `to`, those that end there. @param {Desk} desk @param {Task} task @returns {Pane} */
export function choosing(desk, task) {
  const [table, touch] = [/** @type {Table} */ (desk.state.table), /** @type {Touch | undefined} */ (task.touch)];
  const legal = legalSteps(desk);
  const steps = startingWith(legal ?? [], task.words)
    .filter(({ targets }) => !touch || targets.some((target) => touch.names.includes(target)))
    .filter((step) => !task.to || ends([step]).includes(task.to));
  const chosen = [task.to ?? touch?.place?.name].filter(Boolean);
  const onward = ends(steps).filter((end) => !chosen.includes(end));
  const correct = () => desk.open({ kind: "correction", subject: touch?.setting, title: touch?.title });
  return {
    content: [
      taskHeading(task.title),
      touch?.text && h("p", {}, touch.text),
      onward.length > 1 && h("p.note", {}, "Tap a marked place, or choose here."),
      steps.length ? stepList(desk, steps, task) : legal && table.deciding && h("p.note", {}, "No step uses this now."),
      touch?.place && !task.to && about(desk, table, touch.place.name, touch.piece),
    ],
    dock: [
      !touch && builderButton(desk, table),
      touch?.setting && !task.to && button("", correct, [icon("pencil"), "Correct this"]),
    ],
    overlay: {
      chosen,
      open: onward,
      arrows: steps.length <= GATHERED ? steps.map(({ path }) => ({ path, kind: "own" })) : [],
    },
    touch({ place }) {
      const isOnward = place !== undefined && onward.includes(place.name);
      if (isOnward) desk.open({ ...task, title: `${task.title}: ${place.name}`, to: place.name });
      return isOnward;
    },
  };
}

/** The other pieces in a place that was touched, and what its game has to say of it. @param {Desk} desk @param {Table} table @param {string} name @param {string} [touched] */
function about(desk, { board }, name, touched) {
  const place = board.places.find((each) => each.name === name);
  const others = board.pieces.filter((each) => each.place === name && each.label !== touched);
  const chips = others.map((each) => {
    const touch = touchOfPiece(each, place);
    return button(".chip", () => desk.open({ kind: "moves", title: touch.title, touch }), each.label);
  });
  return [
    chips.length > 0 && h("div.chips", {}, h("span.note", {}, "Here:"), chips),
    place && GAMES[desk.state.game].painter.details?.(place),
  ];
}

/** The way to the steps that are too many to list. @param {Desk} desk @param {Table} table */
export function builderButton(desk, { builders, question }) {
  return (
    builders.length > 0 &&
    !question &&
    button("", () => desk.open({ kind: "building" }), [icon("pencil"), `${builders[0].label}…`])
  );
}

/** @param {Desk} desk @returns {Pane} */
export function building(desk) {
  const { builders } = /** @type {Table} */ (desk.state.table);
  const form = new Form(desk.about("building", "", builders[0].label), builders);
  const main = form.main("Enter", (lines) => desk.enter([...lines.values()].join(), true));
  return { content: [taskHeading(builders[0].label), form.draw()], dock: main };
}
