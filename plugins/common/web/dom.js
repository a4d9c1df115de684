// Making and finding elements. Strings always become text, never markup.

/** @typedef {Node | string | false | null | undefined} Child False and null are left out. */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

/**
 * @param {Element} parent
 * @param {Child[]} children Its new contents.
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes A string is the class. A function is a listener, as in
 *   `onclick`. False and undefined are left out; ARIA states take the strings "true" and "false".
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  const all = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (typeof value === "function") made.addEventListener(name.slice("on".length), value);
    else if (value !== false && value !== undefined) made.setAttribute(name, String(value));
  }
  fill(made, ...children);
  return made;
}

/**
 * An element that the page is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page lacks ${selector}`);
  return found;
}

/**
 * Appends the first few items to `parent`, and returns a button that appends more.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {number} first How many to begin with.
 * @param {(item: Item) => Node} draw
 */
export function showGradually(parent, items, first, draw) {
  const STEP = 100;
  const button = element("button", { class: "more", onclick: () => show(STEP) });
  let shown = 0;
  /** @param {number} count */
  function show(count) {
    parent.append(...items.slice(shown, (shown += count)).map((item) => draw(item)));
    const left = items.length - shown;
    button.hidden = left <= 0;
    button.textContent =
      left > STEP ? `Show ${STEP} more of ${left.toLocaleString("en")}` : `Show ${left} more`;
  }
  show(first);
  return button;
}
