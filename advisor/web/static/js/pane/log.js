// The log of entries, any of which can be amended.

import { grouped, h } from "../dom.js";
import { Form } from "../forms/form.js";
import { icon } from "../icons.js";
import { open } from "../navigation.js";
import { loaded } from "../store.js";
import { button, entering } from "../taps.js";
import { gathered, groupRow, startingWith } from "./choosing.js";
import { awaiting, stepWords, taskHeading } from "./parts.js";
import { offerFace } from "./reveal.js";

/** @import { Builder, Desk, Line, Pane, Step, Table, Task } from "../types.js" */

/** The latest first, with the changes of seat among them. @param {Desk} desk @param {Line[]} log */
export function logList(desk, log) {
  const entries = log.map(({ number, turn, text, spoken, remark }) => ({
    place: number,
    turn,
    row: button(".row", () => desk.open({ kind: "amendment", subject: number }), [
      h("small", {}, number),
      h("span.what", {}, spoken || text, remark && h("small", {}, ` (${remark})`)),
      icon("pencil"),
    ]),
  }));
  const now = desk.state.table?.turn ?? 0;
  const changes = desk.state.seat_changes.map(({ after, turn, text }) => ({
    place: after + 0.5,
    turn: Math.min(turn, now),
    row: h("p.note", {}, text),
  }));
  const all = [...entries, ...changes].sort((one, other) => one.place - other.place).reverse();
  const turns = [...grouped(all, ({ turn }) => (turn ? `Turn ${turn}` : "Set-up"))].map(([title, lines]) =>
    h(
      "section.stack",
      { "data-key": title },
      h("h2.minor", {}, title),
      h(
        "div.rows",
        {},
        lines.map(({ row }) => row),
      ),
    ),
  );
  return turns.length ? turns : h("p.note", {}, "Nothing has been entered yet.");
}

/** The draft is the entry's text, which taps on its steps change too. The task's `at` is the step in hand. @param {Desk} desk @param {Task} task @returns {Pane} */
export function amending(desk, task) {
  const [number, { log }] = [task.subject, /** @type {Table} */ (desk.state.table)];
  const [{ text, spoken }, title] = [log[number - 1], `Amend entry ${number}`];
  const form = new Form(desk.about("amendment", number, title), []);
  const [line, isSteps] = [form.draft ? form.typed : text, !/^(set|card) /.test(text)];
  const steps = line
    .split(";")
    .map((step) => step.trim())
    .filter(Boolean);
  const names = new Map(text.split("; ").map((step, at) => [step, spoken.split("; ")[at] || step]));
  const amend = (/** @type {string} */ entry) => desk.enter(`amend ${number} ${entry}`);
  if (task.at !== undefined && task.at < steps.length) {
    const put = (/** @type {string} */ step) => {
      form.type(steps.flatMap((each, at) => (at !== task.at ? each : step || [])).join("; ") || "none");
      open({ ...task, at: undefined, words: "", title });
    };
    return replacing(desk, task, steps, names.get(steps[task.at]) ?? steps[task.at], put);
  }
  const rows = steps.map((step, at) =>
    button(
      ".row",
      () => open({ ...task, at, title: step }),
      [h("span.what", {}, names.get(step) ?? step), h("small", {}, "Change"), icon("right")],
      { "data-key": `${at} ${step}` },
    ),
  );
  const takeOut = async () => (await amend("none")) && form.discard();
  return {
    content: [
      taskHeading(title),
      isSteps && line !== "none" && h("div.rows", {}, rows),
      form.textBox("What really happened", line),
      h("p.note", {}, "The later entries are played again after it. If one of them no longer fits, nothing changes."),
      form.draw(),
      entering(".plain.quiet", takeOut, [icon("bin"), "Take this entry out"]),
    ],
    dock: form.main(line === "none" ? "Take it out" : "Amend", () => amend(line.trim())),
  };
}

/** @param {Desk} desk @param {Task} task @param {string[]} steps @param {string} name @param {(step: string) => void} put @returns {Pane} */
function replacing({ api, state, about }, task, steps, name, put) {
  const asked = { entry: task.subject, before: steps.slice(0, task.at), step: steps[task.at] };
  const answer = loaded("alternatives", JSON.stringify([state.version, asked]), () => api.post("/alternatives", asked));
  /** @type {{steps: Step[], builders: Builder[]}} */
  const { steps: offered, builders } = (answer.isFresh && answer.value) || { steps: [], builders: [] };
  const form = new Form(about("amendment", `${task.subject} ${task.at}`, `In place of ${name}`), builders);
  const isCards = offered.some(({ chance }) => chance !== null);
  const card = (/** @type {Step} */ step) => {
    const { content, attributes } = offerFace(step);
    return button(".offer", () => (step.builder ? form.choose("", step.builder) : put(step.text)), content, attributes);
  };
  const row = (/** @type {ReturnType<typeof gathered>[number]} */ group) => {
    const [{ words }, [step]] = [group, group.alike];
    if (words) return groupRow(group, () => open({ ...task, words, title: words }));
    return button(".row", () => put(step.text), stepWords(step), { "data-step": step.text });
  };
  const verb = isCards && /^(tile|alert) /.exec(asked.step)?.[0];
  const use = form.main("Use this", async (lines) => put((verb || "") + [...lines.values()].join()));
  return {
    content: [
      taskHeading(`In place of: ${name}`, () => open({ ...task, at: undefined, words: "", title: "" })),
      (!answer.isFresh || answer.error) && awaiting(answer),
      !form.draft &&
        (isCards
          ? h("div.offers", {}, offered.map(card))
          : h("div.rows", {}, gathered(startingWith(offered, task.words)).map(row))),
      form.draw(),
    ],
    dock: [button("", () => put(""), "Leave it out"), builders.length > 0 && use],
  };
}
