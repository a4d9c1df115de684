// Chooses which tests the grid shows, in which order and over which runs.
import { element } from "../../common/web/dom.js";
import { formatCount } from "../../common/web/format.js";
import { fullName } from "./data.js";

/** @typedef {import("./data.js").Test} Test */

const FILTERS = ["broken", "flaky", "slower", "fixed", "gone", "stable"];

/** @type {Record<string, (test: Test) => number>} The highest comes first. */
const ORDERS = {
  "Most urgent": () => 0,
  "Highest score": (test) => test.score,
  "Most failures": (test) => test.failures,
  Slowest: (test) => test.median ?? -1,
};

/**
 * @param {Test} test
 * @param {string} filter
 */
function isOfKind(test, filter) {
  return filter === "slower" ? Boolean(test.rise) : test.label === filter;
}

/**
 * @param {string} label
 * @param {string[]} choices
 */
function menu(label, choices) {
  const options = choices.map((choice) => element("option", "", choice));
  return element("select", { "aria-label": label }, ...options);
}

/**
 * Calls `show` at once, and after each change.
 * @param {import("./data.js").Findings} findings
 * @param {(tests: Test[], firstRun: number) => void} show
 */
export function gridControls({ tests, runs, causes, windowStart }, show) {
  /** @type {Set<string>} */
  const chosen = new Set();
  const hint = "Search tests and failures";
  const search = element("input", { type: "search", placeholder: hint, "aria-label": hint });
  const order = menu("Order", Object.keys(ORDERS));
  const span = menu("Runs shown", [
    `Last ${formatCount(runs.length - windowStart, "run")}`,
    `All ${formatCount(runs.length, "run")}`,
  ]);
  span.hidden = windowStart === 0;

  function update() {
    const words = search.value.toLowerCase().split(/\s+/);
    const matching = tests.filter((test) => {
      const messages = test.latestFailures.map(({ cause }) => causes[cause]);
      const text = [test.suite, fullName(test), ...messages].join(" ").toLowerCase();
      const wanted = !chosen.size || [...chosen].some((filter) => isOfKind(test, filter));
      return wanted && words.every((word) => text.includes(word));
    });
    const weigh = ORDERS[order.value];
    matching.sort((a, b) => weigh(b) - weigh(a));
    show(matching, span.selectedIndex ? 0 : windowStart);
  }

  /** @param {string} filter */
  function toggle(filter) {
    const count = tests.filter((test) => isOfKind(test, filter)).length;
    const onclick = () => {
      if (!chosen.delete(filter)) chosen.add(filter);
      button.setAttribute("aria-pressed", String(chosen.has(filter)));
      update();
    };
    const attributes = { class: filter, "aria-pressed": "false", onclick };
    const button = element(
      "button",
      attributes,
      element("b", "", formatCount(count)),
      ` ${filter}`,
    );
    return count > 0 && button;
  }

  update();
  return element(
    "div",
    { class: "controls", oninput: update },
    ...FILTERS.map(toggle),
    search,
    order,
    span,
  );
}
