// Replaces the page's plain table with a grid of all tests.
import { element, find } from "../../common/web/dom.js";
import { formatCount } from "../../common/web/format.js";
import { themeButton } from "../../common/web/theme.js";
import { gridControls } from "./controls.js";
import { describeRun, loadFindings } from "./data.js";
import { followAddress } from "./details.js";
import { Grid } from "./grid.js";
import { columnAt } from "./pictures.js";

/**
 * Lets the chart's caption tell of the run under the pointer.
 * @param {import("./data.js").Run[]} runs
 */
function explainChart(runs) {
  const chart = document.querySelector("#rate svg");
  if (!chart) return;
  const caption = find("#rate h2 small");
  const usual = caption.textContent;
  chart.addEventListener("pointerleave", () => (caption.textContent = usual));
  chart.addEventListener("pointermove", (event) => {
    const run = runs[columnAt(event, chart, runs.length)];
    const counts = `${formatCount(run.failed)} of ${formatCount(run.passed + run.failed)} failed`;
    caption.textContent = `${describeRun(run)}: ${counts}`;
  });
}

function gridLegend() {
  const meanings = {
    pass: "passed",
    fail: "failed",
    flaky: "passed and failed",
    idle: "skipped, cached or cut off",
  };
  const keys = Object.entries(meanings).map(([style, meaning]) => element("small", style, meaning));
  return element("p", "legend", ...keys);
}

const findings = await loadFindings();
find("header").append(themeButton());
if (findings.tests.length) {
  const grid = new Grid(findings.runs);
  const controls = gridControls(findings, (tests, firstRun) => grid.show(tests, firstRun));
  find("#tests .plain").replaceWith(controls, grid.element, gridLegend());
  explainChart(findings.runs);
  followAddress(findings);
}
