// The pieces. Each kind has a shape of its own, so that colour is never needed to tell them apart.

import { grouped, s } from "../dom.js";
import { glyph } from "../icons.js";
import { label, LEGIBLE, toward } from "./scene.js";

/** @import { Piece, Place, Point } from "../types.js" */

const SMALLEST = 15; // of the texts on a piece
const MIDDLE = { x: 0, y: 0 };
const LEGS = "M-9-7-17-12M9-7 17-12M-11 2H-19M11 2H19M-9 10-16 16M9 10 16 16M-4-14-7-20M4-14 7-20";

/** @param {string} classes @param {Point} at @param {import("../dom.js").Child} content */
function badge(classes, at, content) {
  return s(`g.badge${classes}`, { transform: `translate(${at.x} ${at.y})` }, s("circle", { r: 9 }), content);
}

/** @param {Piece} piece */
function body(piece) {
  switch (piece.kind) {
    case "bugs":
    case "insect":
      return [
        s("path.legs", { d: LEGS }),
        s("ellipse.body", { rx: 13, ry: 15.5 }),
        piece.kind === "bugs" ? label(".count", MIDDLE, piece.count) : s("path.glyph", { d: "M-9-5H9M0-5V12" }),
      ];
    case "artifacts":
      return [s("path.body", { d: "M0-19 17 0 0 19-17 0Z" }), label(".count", MIDDLE, piece.count)];
    case "ships":
      return [glyph("ships", 22, -9), label(".count", { x: 11, y: 0 }, piece.count)];
    case "crew":
      return [s("circle.body", { r: 16 }), label(".tag", MIDDLE, piece.details.tag)];
    default:
      return [
        s("rect.body", { x: -15, y: -15, width: 30, height: 30, rx: 5 }),
        glyph(piece.details.device ?? piece.kind, 21) || label(".tag", MIDDLE, piece.details.tag ?? piece.label[0]),
        piece.count > 1 && badge("", { x: 13, y: 12 }, label("", MIDDLE, piece.count)),
      ];
  }
}

/** @param {Piece} piece */
export function drawPiece(piece) {
  const has = (/** @type {string} */ mark) => piece.marks.includes(mark);
  return s(
    "g.piece",
    { class: piece.kind, "data-seat": piece.details.seat, "data-piece": piece.label },
    s("title", {}, describePiece(piece)),
    has("current") && s("circle.turn", { r: 20.5 }),
    body(piece),
    has("injured") && badge(".injured", { x: 13, y: 12 }, glyph("plus", 13)),
    has("frozen") && badge(".frozen", { x: 13, y: 12 }, glyph("stasis_field", 11)),
    piece.details.damage > 0 && badge(".injured", { x: 13, y: 12 }, label("", MIDDLE, piece.details.damage)),
    has("threatened") && threat({ x: -14, y: -14 }),
  );
}

/** The mark of what will be hit if nobody acts. @param {Point} at */
export function threat({ x, y }) {
  return s(
    "g.threat",
    { transform: `translate(${x} ${y})` },
    s("path", { d: "M0-10 10 7H-10Z" }),
    s("path.mark", { d: "M0-4V1M0 4v.1" }),
  );
}

/** @param {Piece} piece */
export function describePiece(piece) {
  const name = ["bugs", "artifacts", "ships"].includes(piece.kind) ? `${piece.label}: ${piece.count}` : piece.label;
  return piece.marks.length ? `${name} (${piece.marks.join(", ")})` : name;
}

/**
 * Where each piece stands, and how large. Those that share a place make room for each other, and all are drawn larger
 * where their texts would be too small.
 * @param {import("./scene.js").Scene} scene
 * @param {import("./view.js").Painter} painter
 * @param {number} pixel in the picture's units
 * @returns {{piece: Piece, at: Point, scale: number}[]}
 */
export function standing(scene, painter, pixel) {
  return [...grouped(scene.board.pieces, (piece) => piece.place)].flatMap(([name, pieces]) => {
    const place = /** @type {Place} */ (scene.places.get(name));
    const [centre, { length }, roomy] = [scene.at(name), pieces, painter.radius(place) > 30];
    const [across, inLine] = [painter.across?.(scene, place) ?? 0, length === 1 || (length <= 3 && !roomy)];
    const usual = inLine ? 1.1 - 0.1 * length : (roomy ? 1.1 : 0.85) - 0.05 * Math.min(length, 8);
    const scale = Math.max(usual, (LEGIBLE * pixel) / SMALLEST);
    return pieces.map((piece, at) => {
      if (painter.square) return { piece, at: { x: centre.x + 10 - 20 * at, y: centre.y - 9 }, scale: 0.5 };
      const spot = inLine
        ? toward(centre, across, (at - (length - 1) / 2) * 32 * scale)
        : toward(centre, across + (2 * Math.PI * (at + 0.5)) / length, (16 * scale) / Math.sin(Math.PI / length));
      return { piece, at: spot, scale };
    });
  });
}
