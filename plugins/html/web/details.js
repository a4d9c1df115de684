// The pane beside the tree, with all that is known of one item.
import { element } from "../../common/web/dom.js";
import { formatCount, formatDuration, formatTime } from "../../common/web/format.js";
import { hrefOf, placeOf } from "./address.js";
import { benchmarkTable } from "./benchmarks.js";
import { evidenceView } from "./evidence.js";
import { SUITE_FLAG } from "./model.js";
import { STATUS_WORDS, copyButton, describeTotals, linkTo, marked } from "./parts.js";

/** @import { Item, Report } from "./model.js" */

/** @type {[flag: number, note: string][]} */
const SUITE_NOTES = [
  [SUITE_FLAG.cached, "A cached result: the tests did not run again."],
  [SUITE_FLAG.failuresOnly, "The log names only the tests that failed."],
  [SUITE_FLAG.crashed, "The suite did not run to its end, so tests may be missing."],
];
const KEY_HELP = [
  ["/", "Search names, messages and output"],
  ["↑ ↓", "Move through the tree"],
  ["← →", "Fold and unfold"],
  ["n p", "Next and previous failure"],
  ["Esc", "Clear the search"],
];

/** @param {string} missing The key of a linked test that the report lacks, if any. */
export function helpView(missing) {
  const keys = KEY_HELP.flatMap(([names, effect]) => [
    element("dt", {}, ...names.split(" ").map((name) => element("kbd", {}, name))),
    element("dd", {}, effect),
  ]);
  return element(
    "div",
    "help",
    element(
      "p",
      {},
      missing ? `This report has no ${missing}.` : "Select a test to see its output.",
    ),
    element("dl", {}, ...keys),
  );
}

/** @param {Item} item */
function factsOf(item) {
  const seed = item.kind === "case" && item.suite?.property("shuffle");
  const facts = [
    describeTotals(item),
    formatDuration(item.time),
    item.attempts.length > 1 && formatCount(item.attempts.length, "attempt"),
    item.attempts[item.deciding]?.location,
    item.parent?.kind !== "class" && item.className !== item.suite?.name && item.className,
    item.start !== null && formatTime(item.start),
    seed && `shuffle seed ${seed}`,
  ];
  return element(
    "p",
    "facts",
    element("span", `badge ${item.status}`, STATUS_WORDS[item.status]),
    item.flaky && element("span", "badge flaky", "flaky"),
    ...facts.map((fact) => fact && element("span", {}, fact)),
  );
}

/** @param {Item} item */
function propertyList({ properties }) {
  const entries = properties.flatMap(([key, value]) => [
    element("dt", {}, key),
    element("dd", {}, value),
  ]);
  return entries.length > 0 && element("dl", "properties", ...entries);
}

/**
 * @param {Report} report
 * @param {Item} item
 * @param {RegExp[]} terms
 */
export function detailsView(report, item, terms) {
  const holders = item.ancestors().filter(({ kind }) => kind !== "case");
  const notes = SUITE_NOTES.filter(([flag]) => item.kind === "suite" && item.flags & flag);
  const silent = item.kind === "case" && item.attempts.every(({ channels }) => !channels);
  const link = () => new URL(hrefOf(placeOf(report, item)), location.href).href;
  const trail = holders.map((holder) => linkTo(report, holder, holder.name));
  return element(
    "div",
    `details ${item.status}`,
    element(
      "div",
      "heading",
      element(
        "div",
        {},
        element("p", "trail", ...trail),
        element("h2", {}, ...marked(item.name, terms)),
      ),
      copyButton("Copy link", link),
    ),
    factsOf(item),
    item.message && element("p", "message", element("code", {}, ...marked(item.message, terms))),
    ...notes.map(([, note]) => element("p", "muted", note)),
    silent && element("p", "muted", "No output."),
    item.samples.length > 0 && benchmarkTable(report, [item]),
    evidenceView(item, { terms, edge: 50 }),
    propertyList(item),
  );
}
