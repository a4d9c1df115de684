// The cards below the failures: flaky tests, the slowest tests, and tables of runs and suites.
import { element, showGradually } from "../../common/web/dom.js";
import { formatCount, formatDuration } from "../../common/web/format.js";
import { SUITE_FLAG, isFailure } from "./model.js";
import { describeTotals, linkTo, statusIcon, stretch } from "./parts.js";
import { timelines } from "./timeline.js";

/** @import { Child } from "../../common/web/dom.js" */
/** @import { Item, Report } from "./model.js" */

const FIRST_ROWS = 10;
const SLOWEST_LIMIT = 110;

/**
 * A card with a row for each item, or nothing if there is none.
 * @param {string} id
 * @param {string} title
 * @param {Item[]} items
 * @param {(item: Item) => Child[]} cells
 */
function listCard(id, title, items, cells) {
  if (!items.length) return null;
  const list = element("ul", "rows");
  const more = showGradually(list, items, FIRST_ROWS, (item) => element("li", {}, ...cells(item)));
  return element("section", { id, class: "card" }, element("h2", {}, title), list, more);
}

/**
 * @param {Report} report
 * @param {Item} item
 */
function nameCell(report, item) {
  const holders = item.ancestors().filter(({ kind }) => kind === "run" || kind === "suite");
  const where = element("small", {}, ...holders.reverse().map(({ name }) => ` ${name}`));
  return element("span", "clipped", linkTo(report, item, item.name, where));
}

/** @param {Report} report */
function flakyCard(report) {
  const flaky = report.cases.filter((item) => item.flaky && item.counts);
  return listCard("flaky", "Flaky tests", flaky, (item) => {
    const failed = item.attempts.filter(({ status }) => isFailure(status));
    const share = `${failed.length} of ${formatCount(item.attempts.length, "attempt")} failed`;
    return [
      statusIcon(item.status),
      nameCell(report, item),
      element("code", "clipped optional muted", failed[0]?.message),
      element("span", "badge flaky", failed.length ? share : "flaky"),
    ];
  });
}

/** @param {Report} report */
function slowestCard(report) {
  // A parent of parallel subtests has almost no time of its own, and any other repeats theirs.
  const timed = report.cases.filter((item) => item.counts && item.time);
  // Numbers sort much faster than items do.
  const least =
    new Float64Array(timed.map((item) => Number(item.time))).sort().at(-SLOWEST_LIMIT) ?? 0;
  const slowest = timed
    .filter((item) => Number(item.time) >= least)
    .sort((a, b) => Number(b.time) - Number(a.time))
    .slice(0, SLOWEST_LIMIT);
  const longest = Number(slowest[0]?.time);
  return listCard("slowest", "Slowest tests", slowest, (item) => [
    nameCell(report, item),
    element(
      "span",
      "bar",
      stretch(0, Number(item.time), longest, isFailure(item.status) ? item.status : ""),
    ),
    element("small", "time", formatDuration(item.time)),
  ]);
}

/**
 * @param {Report} report
 * @param {Item} item A run or a suite.
 */
function totalsCells(report, item) {
  const coverage = item.property("coverage");
  const unnamed = item.flags & SUITE_FLAG.failuresOnly;
  return [
    statusIcon(item.status),
    nameCell(report, item),
    item.flags & SUITE_FLAG.cached ? element("span", "badge skip", "cached") : null,
    coverage && element("span", "badge", `${coverage} covered`),
    element("small", "totals", describeTotals(item) || (unnamed ? "passed" : "no tests")),
    element("small", "time", formatDuration(item.time)),
  ];
}

/**
 * The properties that all suites have alike, such as those of `-p`, unless they are many.
 * @param {Report} report
 */
export function sharedFacts({ suites }) {
  const FEW = 6;
  const shared = (suites[0]?.properties ?? []).filter(
    ([key, value]) =>
      value !== suites[0].name && suites.every((suite) => suite.property(key) === value),
  );
  return shared.length > FEW
    ? []
    : shared.map(([key, value]) => element("li", {}, `${key} `, element("b", {}, value)));
}

/** @param {Report} report */
export function overviewCards(report) {
  /** @param {Item} item */
  const cells = (item) => totalsCells(report, item);
  /** @param {Item} item */
  const rank = ({ status }) => (isFailure(status) ? 0 : status === "pass" ? 1 : 2);
  const suites = [...report.suites].sort((a, b) => rank(a) - rank(b));
  return element(
    "div",
    "cards",
    flakyCard(report),
    listCard("runs", "Runs", report.runs, cells),
    element("div", "pair", slowestCard(report), timelines(report)),
    listCard("suites", "Suites", suites, cells),
  );
}
