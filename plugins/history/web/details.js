// All about one test, in a dialog that has an address of its own.
import { element, fill } from "../../common/web/dom.js";
import { formatCount } from "../../common/web/format.js";
import { describeRun, formatTestTime, fullName } from "./data.js";
import { badges, resultStrip, sparkline } from "./pictures.js";

/** @typedef {import("./data.js").Test} Test */
/** @typedef {import("./data.js").Findings} Findings */

/** @param {Test} test */
export function addressOf(test) {
  return `#${new URLSearchParams({ suite: test.suite, test: fullName(test) })}`;
}

/**
 * @param {Test} test
 * @param {Findings} findings
 */
function factList(test, { runs }) {
  const { rise, firstFailure, latestFailures } = test;
  const facts = {
    Runs: formatCount(test.runs),
    Failures: formatCount(test.failures),
    Flips: formatCount(test.flips),
    Score: test.score.toFixed(3),
    "Median time": formatTestTime(test, test.median),
    "First failure": firstFailure !== undefined && describeRun(runs[firstFailure]),
    "Last failure": latestFailures.length > 0 && describeRun(runs[latestFailures[0].run]),
    Slower:
      rise &&
      `${formatTestTime(test, rise.before)} to ${formatTestTime(test, rise.after)}, ` +
        `since ${describeRun(runs[rise.run])}`,
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  const pairs = known.map(([key, value]) =>
    element("div", "", element("dt", "muted", key), element("dd", "", value)),
  );
  return element("dl", "", ...pairs);
}

/**
 * It is there to be pasted, so it leaves out a word that a shell would act on.
 * @param {string} seed
 * @param {string} suite
 */
function shuffleCommand(seed, suite) {
  const words = [`-shuffle=${seed}`, suite].filter((word) => /^[\w./=-]+$/.test(word));
  return ["go test", ...words].join(" ");
}

/**
 * @param {Test} test
 * @param {Findings} findings
 */
function failureList(test, { runs, causes }) {
  const groups = new Map(
    test.latestFailures.map(({ cause }) => [
      cause,
      element("li", "fail", element("code", "", causes[cause])),
    ]),
  );
  for (const { run, cause, seed } of test.latestFailures) {
    const command = seed && element("code", "command", shuffleCommand(seed, test.suite));
    groups.get(cause)?.append(element("p", "muted", describeRun(runs[run]), " ", command));
  }
  return element("ol", "causes", ...groups.values());
}

/**
 * @param {Test} test
 * @param {Findings} findings
 */
function detailsOf(test, findings) {
  const { runs } = findings;
  const close = element("form", { method: "dialog" }, element("button", "", "Close"));
  const ends = [runs[0], runs[runs.length - 1]].map((run) => element("small", "", run.name));
  const scale = element("small", "", `0 to ${formatTestTime(test, test.top)}`);
  return [
    element("div", "heading", element("h2", { id: "chosen" }, fullName(test)), badges(test), close),
    element("p", "muted", test.suite),
    factList(test, findings),
    test.curve && element("h3", "", "Time ", scale),
    test.curve && sparkline(test),
    element("h3", "", "Results"),
    resultStrip(test, runs, 0),
    element("p", "axis", ...ends),
    test.failures > 0 && element("h3", "", "Latest failures"),
    test.failures > 0 && failureList(test, findings),
  ];
}

/**
 * Shows whichever test the page's address names, now and from now on.
 * @param {Findings} findings
 */
export function followAddress(findings) {
  const dialog = element("dialog", {
    class: "card",
    "aria-labelledby": "chosen",
    onclose: () => dialog.open || history.replaceState(null, "", "#"),
  });
  document.body.append(dialog);
  const show = () => {
    const test = location.hash && findings.tests.find((one) => addressOf(one) === location.hash);
    if (!test) return dialog.close();
    fill(dialog, ...detailsOf(test, findings));
    dialog.showModal();
  };
  addEventListener("hashchange", show);
  show();
}
