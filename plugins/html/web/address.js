// What the page shows, kept in the URL's fragment so that any view can be linked to.

/** @import { Item, Report } from "./model.js" */

/**
 * `test` is an item's key, and `nth` tells apart those that share one.
 * @typedef {Record<(typeof FIELDS)[number], string>} Address
 */
const FIELDS = /** @type {const} */ (["view", "test", "nth", "q", "status", "cause", "sort"]);

export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return /** @type {Address} */ (
    Object.fromEntries(FIELDS.map((field) => [field, fields.get(field) ?? ""]))
  );
}

/** @param {Partial<Address>} address */
export function hrefOf(address) {
  const fields = FIELDS.flatMap((field) => (address[field] ? [[field, address[field]]] : []));
  return `#${new URLSearchParams(fields)}`.replace(/%2F|%3A|%2C/g, decodeURIComponent);
}

/**
 * Names, not positions, so that a link also works in tomorrow's report.
 * @param {Item} item
 */
function keyOf({ kind, suite, className, name }) {
  const scope = kind === "suite" ? "" : (suite?.name ?? kind);
  return [scope, className, name].filter(Boolean).join("::");
}

/**
 * @param {Report} report
 * @param {Item} item
 */
export function placeOf({ items, suites }, item) {
  const test = keyOf(item);
  // Namesakes lie in suites of the same name, or among the runs, which precede all suites.
  const first = suites.find(({ name }) => name === item.suite?.name)?.number ?? 1;
  let nth = 1;
  for (let i = first; i < item.number; i++) {
    if (items[i].label === item.label && keyOf(items[i]) === test) nth++;
  }
  return { test, nth: nth > 1 ? String(nth) : "" };
}

/**
 * @param {Report} report
 * @param {Address} address
 * @returns {Item | undefined}
 */
export function itemAt({ items }, { test, nth }) {
  const namesakes = test
    ? items.filter((item) => test.endsWith(item.label) && keyOf(item) === test)
    : [];
  return namesakes[Number(nth) - 1] ?? namesakes[0];
}
