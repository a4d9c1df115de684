// Benchmarks as tables: for each unit the median and the spread, and a bar for the first.
import { element, showGradually } from "../../common/web/dom.js";
import { formatCount, formatDuration, formatNumber } from "../../common/web/format.js";
import { isFailure } from "./model.js";
import { linkTo, statusIcon, stretch } from "./parts.js";

/** @import { Item, Report } from "./model.js" */
/** @typedef {{median: number, least: number, most: number, count: number}} Figures */

const FIRST_BENCHMARKS = 50;
const FIRST_TABLES = 8;

/**
 * @param {Item} item
 * @returns {Map<string, Figures>} By unit.
 */
function figuresOf({ samples }) {
  /** @type {Map<string, number[]>} */
  const byUnit = new Map();
  for (const [unit, value] of samples.flatMap(({ metrics }) => metrics)) {
    if (!byUnit.get(unit)?.push(value)) byUnit.set(unit, [value]);
  }
  return new Map(
    [...byUnit].map(([unit, values]) => {
      const count = values.sort((a, b) => a - b).length;
      const median = (values[(count - 1) >> 1] + values[count >> 1]) / 2;
      return [unit, { median, least: values[0], most: values[count - 1], count }];
    }),
  );
}

/**
 * @param {string} unit
 * @param {Figures | undefined} figures
 */
function figureCell(unit, figures) {
  if (!figures) return element("td");
  const { median, least, most, count } = figures;
  /** @param {number} value */
  const format = (value) => (unit === "ns/op" ? formatDuration(value / 1e9) : formatNumber(value));
  const spread = Math.max(most - median, median - least) / Math.abs(median);
  return element(
    "td",
    { class: "number", title: count > 1 && `${format(least)} to ${format(most)}` },
    format(median),
    count > 1 && element("small", "spread", median ? ` ±${Math.round(100 * spread)}%` : ""),
  );
}

/**
 * @param {Report} report
 * @param {Item[]} items
 */
export function benchmarkTable(report, items) {
  const rows = items.map((item) => ({ item, figures: figuresOf(item) }));
  const [mainUnit, ...otherUnits] = new Set(rows.flatMap(({ figures }) => [...figures.keys()]));
  const end = rows.reduce((most, row) => Math.max(most, row.figures.get(mainUnit)?.most ?? 0), 0);
  /** @param {string} text */
  const heading = (text) => element("th", "number", text === "ns/op" ? "time/op" : text);
  const head = element(
    "tr",
    {},
    element("th", {}, "Benchmark"),
    heading(mainUnit),
    element("td", "plot"),
    ...[...otherUnits, "Samples", "Iterations"].map(heading),
  );
  const body = element("tbody");
  const more = showGradually(body, rows, FIRST_BENCHMARKS, ({ item, figures }) => {
    const main = figures.get(mainUnit);
    const range = main && main.count > 1 && stretch(main.least, main.most, end, "range");
    const iterations = item.samples.reduce((sum, sample) => sum + sample.iterations, 0);
    const icon = isFailure(item.status) && statusIcon(item.status);
    return element(
      "tr",
      {},
      element(
        "th",
        { scope: "row" },
        icon,
        linkTo(report, item, item.name.replace(/^Benchmark(?=.)/, "")),
      ),
      figureCell(mainUnit, main),
      element("td", "plot", main && element("span", "bar", stretch(0, main.median, end), range)),
      ...otherUnits.map((unit) => figureCell(unit, figures.get(unit))),
      element("td", "number muted", formatCount(item.samples.length)),
      element("td", "number muted", formatCount(iterations)),
    );
  });
  const table = element("table", {}, element("thead", {}, head), body);
  return element("div", "benchmarks", element("div", { class: "wide", tabindex: 0 }, table), more);
}

/**
 * @param {Report} report
 * @param {Item[]} benchmarks
 */
export function benchmarksView(report, benchmarks) {
  /** @type {Map<Item | null, Item[]>} */
  const bySuite = new Map();
  for (const item of benchmarks) {
    if (!bySuite.get(item.suite)?.push(item)) bySuite.set(item.suite, [item]);
  }
  const cards = element("div", "cards");
  const more = showGradually(cards, [...bySuite], FIRST_TABLES, ([suite, items]) => {
    const settings = (suite?.properties ?? []).filter(([, value]) => value !== suite?.name);
    const facts = [suite?.parent?.name, ...settings.map((setting) => setting.join(" "))];
    return element(
      "section",
      "card",
      element("h2", {}, suite?.name),
      element("p", "facts", ...facts.map((fact) => fact && element("span", {}, fact))),
      benchmarkTable(report, items),
    );
  });
  const legend = "Each figure is a median; ± is how far the furthest sample lies from it.";
  return element("div", { id: "benchmarks" }, cards, more, element("p", "legend muted", legend));
}
