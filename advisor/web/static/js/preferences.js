// What each device remembers for itself.

/** @param {string} key @param {string} otherwise */
export function preferred(key, otherwise) {
  return localStorage.getItem(key) ?? otherwise;
}

/** @param {string} key @param {string} value */
export function prefer(key, value) {
  localStorage.setItem(key, value);
}

/** How much the advisor says unasked. A practice game starts with hints alone. @param {boolean} practice */
export function adviceMode(practice) {
  return preferred(adviceKey(practice), practice ? "hints" : "plan");
}

/** @param {boolean} practice */
export function adviceKey(practice) {
  return practice ? "advice in practice" : "advice at the table";
}
