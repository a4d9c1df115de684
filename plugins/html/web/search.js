// Decides which items a search and the filters leave.
import { allOutput, withoutColour } from "./outputs.js";

/** @import { Item, Report } from "./model.js" */

/** @typedef {{shown: Uint8Array, count: number}} Matches By item number, and how many count. */

/** Each term has one bit of a mask. */
const TERM_LIMIT = 30;

/** @param {string} text */
export function escapePattern(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/**
 * The words and "quoted phrases" of a query.
 * @param {string} query
 */
export function termsOf(query) {
  return [...query.matchAll(/"([^"]+)"?|[^\s"]\S*/g)]
    .slice(0, TERM_LIMIT)
    .map(([word, phrase]) => new RegExp(escapePattern(phrase ?? word), "i"));
}

/**
 * @param {RegExp[]} terms
 * @param {string} text
 */
function maskOf(terms, text) {
  let mask = 0;
  for (let i = 0; text && i < terms.length; i++) if (terms[i].test(text)) mask |= 1 << i;
  return mask;
}

/**
 * For each item, the terms in its names, messages and locations.
 * @param {Report} report
 * @param {RegExp[]} terms
 */
export function searchNames({ items }, terms) {
  const masks = new Uint32Array(items.length);
  if (!terms.length) return masks;
  for (const { number, parent, name, className } of items) {
    masks[number] = masks[parent?.number ?? 0] | maskOf(terms, name) | maskOf(terms, className);
  }
  // A second pass, since children inherit only names.
  for (const { number, attempts } of items) {
    for (const { message, location } of attempts) {
      masks[number] |= maskOf(terms, message) | maskOf(terms, location);
    }
  }
  return masks;
}

/**
 * Adds the terms in each item's output to `masks`, and the items that gain any to `gainers`.
 * @param {Report} report
 * @param {RegExp[]} terms
 * @param {Uint32Array} masks
 * @param {Set<Item>} gainers
 * @param {AbortSignal} signal
 */
export async function searchOutput({ textOwners }, terms, masks, gainers, signal) {
  for await (const { firstText, pieces } of allOutput()) {
    if (signal.aborted) return;
    pieces.forEach((piece, i) => {
      const mask = maskOf(terms, piece.includes("\x1b") ? withoutColour(piece) : piece);
      const owner = textOwners[firstText + i];
      if (!mask || !(mask & ~masks[owner.number])) return;
      masks[owner.number] |= mask;
      gainers.add(owner);
    });
  }
}

/**
 * The items that have every term and pass the filters, and their ancestors.
 * @param {Report} report
 * @param {Uint32Array} masks
 * @param {{terms: RegExp[], statuses: string[], cause: number}} filter
 * @returns {Matches}
 */
export function selectMatches({ items }, masks, { terms, statuses, cause }) {
  const everyTerm = 2 ** terms.length - 1;
  /** @param {Item} item */
  const hasStatus = (item) =>
    // A parent's verdict only repeats its children's, so it is listed for them or for its text.
    ((item.counts || terms.length > 0) && statuses.includes(item.status)) ||
    (item.flaky && statuses.includes("flaky"));
  const shown = new Uint8Array(items.length);
  let count = 0;
  for (let number = items.length - 1; number > 0; number--) {
    const item = items[number];
    const matches =
      masks[number] === everyTerm &&
      (!statuses.length || hasStatus(item)) &&
      (!cause || item.cause === cause);
    if (matches && item.counts) count++;
    if (matches || shown[number]) shown[number] = shown[item.parent?.number ?? 0] = 1;
  }
  return { shown, count };
}
