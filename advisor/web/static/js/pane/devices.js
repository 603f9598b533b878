// Other devices: the code that lets one in, and the seat that each holds.

import { Api } from "../api.js";
import { capital, h, s } from "../dom.js";
import { isApp } from "../host.js";
import { loaded, view } from "../store.js";
import { entering } from "../taps.js";
import { awaiting, taskHeading } from "./parts.js";

/** @import { Desk, Pane, Seat } from "../types.js" */

/** @param {number[][]} rows */
function qrCode(rows) {
  const d = rows.flatMap((row, y) => row.flatMap((dark, x) => (dark ? [`M${x} ${y}h1v1h-1z`] : []))).join("");
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`;
  return s("svg.code", { viewBox, role: "img", "aria-label": "The link as a QR code" }, s("path", { d }));
}

/** @param {Desk} desk @returns {Pane} */
export function inviting({ api }) {
  const looking = view("invitation", "", { opened: 0 });
  const answer = loaded("invitation", looking.opened, () => api.get("/invitation"));
  const { lan, link, code } = answer.value ?? {};
  const letIn = () => new Api("").post("/network", {}).then(() => (looking.opened += 1));
  const warning =
    "Only this computer can open the page now. Let phones in only on a network that you trust: whoever sees the link can change your games and your catalog.";
  const body = lan
    ? [qrCode(code), h("p", {}, "Scan this with a phone on the same network, or open the link."), h("code", {}, link)]
    : h("p", {}, warning);
  return {
    content: [taskHeading("Add a device"), answer.value ? body : awaiting(answer)],
    dock: lan === false && entering(".primary", letIn, "Let phones in"),
    alone: true,
  };
}

/** @param {Desk} desk @param {Seat} seat @param {string} action */
function reseat(desk, { name, request }, action) {
  return () => desk.change("/seat", { seat: name, action, request: request?.number });
}

/** With one phone, it is handed on once this seat has chosen. @param {Desk} desk @param {import("../types.js").Table} table */
export function passOn(desk, { awaited }) {
  const mine = desk.state.seats.find(({ name }) => name === desk.state.seat);
  return (
    isApp && mine && entering(".primary", reseat(desk, mine, "leave"), `Hide, and pass to ${capital(awaited[0] ?? "")}`)
  );
}

/** For a game in which each seat has its secrets. @param {Desk} desk */
export function seatCard(desk) {
  const { seat, seats, table, seat_changes: changes } = desk.state;
  const rows = seats.map((each) => {
    const name = capital(each.name);
    const [what, note] =
      each.name === seat
        ? [`Leave ${name}`, "this device"]
        : each.taken
          ? [`Ask for ${name}`, each.away ? "its device is away" : "on another device"]
          : [`Play as ${name}`, !isApp ? "free" : table?.awaited.includes(each.name) && "to choose"];
    const act = reseat(desk, each, each.name === seat ? "leave" : "take");
    return entering(".row.seat", act, [h("span.what", {}, what), h("small", {}, note)], {
      "data-tint": each.name,
      "data-key": what,
      disabled: seat !== null && each.name !== seat,
    });
  });
  const note = seat
    ? "This device shows only what its seat may know. To take another seat, leave this one first."
    : "Until it takes a seat, this device shows only what lies open on the table.";
  const last = changes.at(-1);
  return h(
    "section.card.stack",
    {},
    h("h2", {}, "Seats"),
    h("p.note", {}, note),
    last && !last.routine && h("p", {}, last.text),
    h("div.rows", {}, rows),
  );
}

/** The requests for a seat that this device has made, or is to answer. @param {Desk} desk */
export function seatRequests(desk) {
  return desk.state.seats.map((seat) => {
    const { request } = seat;
    const name = capital(seat.name);
    if (!request || !(request.mine || request.to_answer)) return null;
    if (request.mine) {
      const awaited = request.awaited.map(capital);
      const who =
        awaited.length > request.lacking ? `${request.lacking} of ${awaited.join(", ")}` : awaited.join(" and ");
      const waiting = awaited.length
        ? `Waiting for ${who} to agree, on their own page.`
        : "Another player has to take a seat and agree.";
      return h(
        "div.request",
        {},
        h("p", {}, `You have asked for ${name}'s seat. ${waiting}`),
        entering("", reseat(desk, seat, "refuse"), "Cancel"),
      );
    }
    const text =
      seat.name === desk.state.seat
        ? `${capital(request.by)} asks for your seat. It would see your secrets, and this device would lose the seat.`
        : `${name}'s device is away, and ${request.by} asks for that seat. It would see ${name}'s secrets.`;
    return h(
      "div.request",
      { "data-key": request.number },
      h("p", {}, text),
      entering("", reseat(desk, seat, "refuse"), "Refuse"),
      entering(".primary", reseat(desk, seat, "agree"), "Agree"),
    );
  });
}
