// Numbers, times and commands for people, the same in every locale.

const WHOLE = new Intl.NumberFormat("en");
const ROUNDED = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

/**
 * Such as "45,842", or with a noun "45,842 tests".
 * @param {number} count
 */
export function formatCount(count, noun = "") {
  return WHOLE.format(count) + (noun && ` ${noun}${count === 1 ? "" : "s"}`);
}

/**
 * Three significant digits, or all the whole ones: "0.25", "75.1", "12,345".
 * @param {number} value
 */
export function formatNumber(value) {
  return ROUNDED.format(value);
}

/**
 * Such as "75.1ns", "12ms", "1.25s" or "3m07s". An unknown time is empty.
 * @param {number | null} seconds
 */
export function formatDuration(seconds) {
  if (seconds === null) return "";
  if (seconds === 0) return "0s";
  const whole = Math.round(seconds);
  /** @type {(count: number, large: string, small: string) => string} */
  const sixties = (count, large, small) =>
    Math.floor(count / 60) + large + String(count % 60).padStart(2, "0") + small;
  if (whole >= 3600) return sixties(Math.round(seconds / 60), "h", "m");
  if (whole >= 60) return sixties(whole, "m", "s");
  const units = ["s", "ms", "µs", "ns"];
  let unit = 0;
  for (; seconds < 0.9995 && unit < units.length - 1; unit++) seconds *= 1000;
  return formatNumber(seconds) + units[unit];
}

/**
 * Such as "2026-03-01 10:00:01 UTC".
 * @param {number} seconds Since 1970.
 */
export function formatTime(seconds) {
  return new Date(seconds * 1000).toISOString().replace(/T(.{8}).*/, " $1 UTC");
}

/**
 * A CSS length for `part` of `whole`.
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
  return `${whole ? ((100 * part) / whole).toFixed(2) : 0}%`;
}

/**
 * Quoted if need be, so that a shell takes it as one word and acts on nothing in it.
 * @param {string} word
 */
export function shellWord(word) {
  return /^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
