// What it means to touch each kind of thing.

import { capital } from "./dom.js";

/** @import { Item, Panel, Piece, Place, Touch } from "./types.js" */

/** @param {Place} place @returns {Touch} */
export function touchOfPlace(place) {
  const title =
    place.kind === "nest"
      ? `Nest ${place.details.letter}, ${place.marks[0]} (${place.name})`
      : (place.details.title ?? capital(place.name));
  return { title, names: [place.name], setting: place.setting, place };
}

/** A piece stands for its place as well. @param {Piece} piece @param {Place | undefined} place @returns {Touch} */
export function touchOfPiece(piece, place) {
  return {
    title: `${piece.label} at ${piece.place}`,
    names: [piece.label, piece.place],
    setting: piece.setting,
    place,
    piece: piece.label,
  };
}

/** @param {Item} item @returns {Touch} */
export function touchOfItem(item) {
  return { title: capital(item.label), names: [item.name || item.label], setting: item.setting, text: item.words };
}

/** @param {Panel} panel @returns {Touch} */
export function touchOfPanel({ title, setting, words }) {
  return { title, names: [title], setting, text: words };
}
