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
 * @param {string} key
 */
function itemsWithKey({ items, runs, suites }, key) {
  const found = runs.filter((run) => keyOf(run) === key);
  suites.forEach((suite, index) => {
    if (!key.startsWith(suite.name)) return;
    const end = suites[index + 1]?.number ?? items.length;
    for (let i = suite.number; i < end; i++) {
      if (key.endsWith(items[i].label) && keyOf(items[i]) === key) found.push(items[i]);
    }
  });
  return found;
}

/**
 * @param {Report} report
 * @param {Item} item
 */
export function placeOf(report, item) {
  const test = keyOf(item);
  const nth = itemsWithKey(report, test).indexOf(item) + 1;
  return { test, nth: nth > 1 ? String(nth) : "" };
}

/**
 * @param {Report} report
 * @param {Address} address
 * @returns {Item | undefined}
 */
export function itemAt(report, { test, nth }) {
  const namesakes = itemsWithKey(report, test);
  return namesakes[Number(nth) - 1] ?? namesakes[0];
}
