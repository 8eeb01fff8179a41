// Making and finding elements. Text only ever goes in as text, so a name cannot become markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null>} Attributes */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  fill(element, ...children);
  return element;
}

/**
 * Sets attributes; null removes one.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    // Even an equal value would have the browser work out the element's style again.
    else if (element.getAttribute(name) !== String(value))
      element.setAttribute(name, String(value));
  }
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {string} className
 * @param {(event: MouseEvent) => unknown} onClick
 * @param {Child[]} children
 */
export function button(className, onClick, ...children) {
  const element = make("button", { type: "button", class: className }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(element, attributes);
  fill(element, ...children);
  return element;
}

/**
 * @param {string} kind
 * @param {string | number} name
 */
const symbol = (kind, name) =>
  makeSvg(
    "svg",
    { class: kind, "aria-hidden": true },
    makeSvg("use", { href: `#${kind}-${name}` }),
  );

/** @param {string} name */
export const icon = (name) => symbol("icon", name);

/** @param {number} pips */
export const face = (pips) => symbol("face", pips);

/** @param {number[]} dice */
export const faces = (dice) => make("span", { class: "faces" }, ...dice.map(face));

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * What the server put in a page's script element.
 * @param {string} id
 */
export const dataIn = (id) => JSON.parse(byId(id).textContent ?? "");

/**
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  make("a", { href: URL.createObjectURL(content), download: name }).click();
}
