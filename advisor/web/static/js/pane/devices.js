// Other devices: the code that lets one in, and the seat that each holds.

import { button, capital, fill, h, s } from "../dom.js";
import { taskHeading } from "./parts.js";

/** @import { Desk, Task } from "../types.js" */

/** @param {number[][]} rows */
function qrCode(rows) {
  const d = rows.flatMap((row, y) => row.flatMap((dark, x) => (dark ? [`M${x} ${y}h1v1h-1z`] : []))).join("");
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`;
  return s("svg.code", { viewBox, role: "img", "aria-label": "The link as a QR code" }, s("path", { d }));
}

/** @param {Desk} desk @returns {Task} */
export function inviting(desk) {
  const body = h("div.stack");
  desk.api.get("/invitation").then(({ lan, link, code }) => {
    const alone = [
      "Only this computer can open the page now. To let phones in, stop the advisor and start it with ",
      h("code", {}, "advisor serve --lan"),
      ".",
    ];
    const invited = [
      qrCode(code),
      h("p", {}, "Scan this with a phone on the same network, or open the link."),
      h("code", {}, link),
    ];
    fill(body, lan ? invited : h("p", {}, alone));
  });
  return { element: h("div.stack", {}, taskHeading("Add a device", desk.close), body), lasting: true };
}

/** For a game in which each seat has its secrets. @param {Desk} desk */
export function seatCard(desk) {
  const { seat, seats } = desk.state;
  const rows = seats.map(({ name, taken }) => {
    const [what, note] =
      name === seat
        ? [`Leave ${capital(name)}`, "this device"]
        : taken
          ? [`Free ${capital(name)}`, "if its device is lost"]
          : [`Play as ${capital(name)}`, "free"];
    const act = () => desk.change("/seat", { seat: name, take: !taken });
    return button(".row.seat", act, [h("span.what", {}, what), h("small", {}, note)], {
      "data-tint": name,
      disabled: !taken && seat !== null,
    });
  });
  const note = seat
    ? "This device is sent only what its seat may know."
    : "Until it takes a seat, this device shows only what lies open on the table.";
  return h("section.card.stack", {}, h("h2", {}, "Seats"), h("p.note", {}, note), h("div.rows", {}, rows));
}
