// Describing elements, and patching the document to match. Text only ever becomes a text node, so nothing that a card
// or a player says can be markup.

/**
 * An attribute that starts with `on` is a listener, and one that starts with `--` is a CSS variable. `drawn` is called
 * with the element after each patch, and with whether that is new. An element is kept for as long as its parent has a
 * child with the same selector and `data-key`.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((subject: any, isNew: boolean) => unknown)>} Attributes
 */
/** @typedef {{id: string, tag: string, isSvg: boolean, attributes: Attributes, children: (Sketch | string)[]}} Sketch */
/** @typedef {Sketch | string | number | false | null | undefined | readonly any[]} Child */

/** @param {boolean} isSvg @param {string} selector @param {Attributes} attributes @param {Child[]} children @returns {Sketch} */
function sketch(isSvg, selector, attributes, children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, attributes.class].filter(Boolean).join(" ");
  const id = `${selector} ${attributes["data-key"] ?? ""}`;
  return { id, tag, isSvg, attributes: { ...attributes, class: all || null }, children: shown(children) };
}

/** @param {Child} child @returns {(Sketch | string)[]} */
function shown(child) {
  if (Array.isArray(child)) return child.flatMap(shown);
  return typeof child === "number" ? [String(child)] : child ? [/** @type {Sketch | string} */ (child)] : [];
}

/** @param {string} selector a tag and its classes, such as "p.note" @param {Attributes} [attributes] @param {Child[]} children */
export function h(selector, attributes = {}, ...children) {
  return sketch(false, selector, attributes, children);
}

/** `h`, for SVG. @param {string} selector @param {Attributes} [attributes] @param {Child[]} children */
export function s(selector, attributes = {}, ...children) {
  return sketch(true, selector, attributes, children);
}

/** @param {Child} child @returns {string} */
export function textOf(child) {
  return shown(child)
    .map((each) => (typeof each === "string" ? each : textOf(each.children)))
    .join("");
}

/** @type {WeakMap<Node, Sketch>} */
const sketches = new WeakMap();

/** Makes an element's children match, and changes no node that matches already. @param {Element} parent @param {Child} children */
export function patch(parent, children) {
  /** @type {(() => unknown)[]} */
  const hooks = [];
  patchChildren(parent, shown(children), hooks);
  hooks.forEach((hook) => hook());
}

/** @param {Element} parent @param {(Sketch | string)[]} children @param {(() => unknown)[]} hooks */
function patchChildren(parent, children, hooks) {
  const spare = grouped([...parent.childNodes], (node) => sketches.get(node)?.id ?? node.nodeName);
  const nodes = children.map((child) => spare.get(typeof child === "string" ? "#text" : child.id)?.shift());
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  children.forEach((child, at) => {
    const node = nodes[at] ?? created(child);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child, hooks);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
}

/** @param {Sketch | string} child */
function created(child) {
  if (typeof child === "string") return document.createTextNode(child);
  return document.createElementNS(`http://www.w3.org/${child.isSvg ? "2000/svg" : "1999/xhtml"}`, child.tag);
}

/** @param {HTMLElement & Record<string, any>} element @param {Sketch} wanted @param {(() => unknown)[]} hooks */
function update(element, wanted, hooks) {
  const had = sketches.get(element);
  if (had === wanted) return;
  sketches.set(element, wanted);
  patchChildren(element, wanted.children, hooks);
  for (const name in { ...had?.attributes, ...wanted.attributes }) {
    const value = wanted.attributes[name];
    const isAbsent = value === null || value === undefined || (value === false && !name.startsWith("aria-"));
    if (name === "drawn" && typeof value === "function") hooks.push(() => value(element, !had));
    else if (name === "checked" || (name === "value" && wanted.tag !== "option")) {
      if (element[name] !== value) element[name] = value;
    } else if (value === had?.attributes[name]) continue;
    else if (name.startsWith("on")) element[name] = value || null;
    else if (name.startsWith("--")) element.style.setProperty(name, isAbsent ? null : String(value));
    else if (isAbsent) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An estimate is never shown as certain. @param {number} chance */
export function percent(chance) {
  const points = Math.round(100 * chance);
  return points < 1 ? "<1%" : points > 99 ? ">99%" : `${points}%`;
}

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => string} keyOf
 */
export function grouped(things, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.get(key)?.push(thing)) groups.set(key, [thing]);
  }
  return groups;
}
