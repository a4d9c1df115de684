// What write_data.c puts into the page. Runs are given by their positions, and times in seconds.
import { find } from "../../common/web/dom.js";
import { formatDuration, formatTime } from "../../common/web/format.js";
import { unpack } from "../../common/web/unpack.js";

/**
 * @typedef {object} Run
 * @property {string} name
 * @property {string} [commit]
 * @property {number} [start]
 * @property {number} passed
 * @property {number} failed
 */

/**
 * @typedef {object} Test
 * @property {string} suite
 * @property {string} [className]
 * @property {string} name
 * @property {boolean} benchmark Its times are for one operation.
 * @property {string} label
 * @property {number} runs
 * @property {number} failures
 * @property {number} flips
 * @property {number} score
 * @property {number} [firstFailure]
 * @property {number} [median]
 * @property {{run: number, before: number, after: number}} [rise]
 * @property {string} marks For each run a digit, the position in MARKS.
 * @property {string} [curve] Its times over equal stretches of the runs: see curvePoints.
 * @property {number} [top] The highest of those.
 * @property {{run: number, cause: number, seed?: string}[]} latestFailures Newest first.
 */

/** @typedef {{windowStart: number, runs: Run[], causes: string[], tests: Test[]}} Findings */

/** In the order of `enum mark`. `style` is a class. */
export const MARKS = [
  { style: "absent", meaning: "absent" },
  { style: "idle", meaning: "cached" },
  { style: "idle", meaning: "skipped" },
  { style: "idle", meaning: "kept from a result by another failure" },
  { style: "pass", meaning: "passed" },
  { style: "fail", meaning: "failed" },
  { style: "flaky", meaning: "passed and failed" },
];

/** @returns {Promise<Findings>} */
export async function loadFindings() {
  return JSON.parse(await unpack(find("#data")));
}

/**
 * From 0 to 1, which is the test's `top`; null where it has no time.
 * @param {Test} test
 */
export function curvePoints(test) {
  return Array.from(test.curve ?? "", (point) =>
    point === " " ? null : (point.charCodeAt(0) - "0".charCodeAt(0)) / 63,
  );
}

/** @param {Test} test */
export function fullName(test) {
  return test.className ? `${test.className}.${test.name}` : test.name;
}

/**
 * @param {Test} test
 * @param {number | undefined} seconds
 */
export function formatTestTime(test, seconds) {
  return seconds === undefined ? "" : formatDuration(seconds) + (test.benchmark ? "/op" : "");
}

/**
 * Its name, and its time and commit if it has them.
 * @param {Run} run
 */
export function describeRun(run) {
  return [run.name, run.start && formatTime(run.start), run.commit].filter(Boolean).join(" · ");
}
