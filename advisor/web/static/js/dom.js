// Making elements. Text only ever becomes a text node, so nothing that a card or a player says can be markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An attribute that is a function is a listener, and one that starts with `--` is a CSS variable.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string[]} classes
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function build(element, classes, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === false ? name.startsWith("aria-") : value !== null && value !== undefined)
      element.setAttribute(name, String(value));
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, ...children);
}

/**
 * @param {string} selector a tag and its classes, such as "p.note"
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, attributes, children);
}

/**
 * `h`, for SVG.
 * @param {string} selector
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function s(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

/**
 * Replaces an element's children. If the keyboard was on one with a `data-key`, it moves to that one's successor.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  const shown = children.flat().flatMap((child) => (child || child === 0 ? [child] : []));
  element.replaceChildren(...shown.map((child) => (typeof child === "number" ? String(child) : child)));
  const successor = focused && element.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (successor instanceof HTMLElement || successor instanceof SVGElement) successor.focus({ preventScroll: true });
  return element;
}

/**
 * @param {string} classes such as ".primary", or none
 * @param {() => unknown} onclick
 * @param {Child | Child[]} content
 * @param {Attributes} [attributes]
 */
export function button(classes, onclick, content, attributes = {}) {
  const element = h(`button${classes}`, { type: "button", onclick, ...attributes }, content);
  element.dataset.key ??= element.getAttribute("aria-label") ?? element.textContent ?? "";
  return element;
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
  for (const thing of things) groups.set(keyOf(thing), [...(groups.get(keyOf(thing)) ?? []), thing]);
  return groups;
}
