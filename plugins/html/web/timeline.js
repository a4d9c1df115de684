// When each suite ran. Those that failed or took longest get a row; the others share one.
import { element, showGradually } from "../../common/web/dom.js";
import { formatCount, formatDuration, percent } from "../../common/web/format.js";
import { isFailure } from "./model.js";
import { linkTo, pathCell, stretch } from "./parts.js";

/** @import { Item, Report } from "./model.js" */
/** @typedef {{suite: Item, start: number, time: number}} Span */

const NAMED_ROWS = 10;
const SHARED_ROW_LIMIT = 300;

/**
 * Marks at round times, about four of them.
 * @param {number} end
 */
function timeAxis(end) {
  const unit = end > 3 * 3600 ? 3600 : end > 180 ? 60 : 1;
  const power = unit * 10 ** Math.floor(Math.log10(end / unit / 4));
  const step = [1, 2, 5].map((factor) => factor * power).find((one) => end / one < 5) ?? 10 * power;
  const marks = Array.from({ length: Math.floor(end / step) + 1 }, (_, i) =>
    element("small", { style: `left: ${percent(i * step, end)}` }, formatDuration(i * step)),
  );
  return element(
    "li",
    { "aria-hidden": "true" },
    element("span", "clipped"),
    element("span", "bar axis", ...marks),
    element("span", "time"),
  );
}

/**
 * @param {Report} report
 * @param {Span[]} spans
 */
function timelineChart(report, spans) {
  const origin = spans.reduce((least, { start }) => Math.min(least, start), Infinity);
  const end = spans.reduce((most, { start, time }) => Math.max(most, start - origin + time), 0);
  /** @param {Span} span */
  const failed = ({ suite }) => Number(isFailure(suite.status));
  /** @param {Span} span */
  const draw = (span) => {
    const from = span.start - origin;
    const bar = stretch(from, from + span.time, end, failed(span) ? span.suite.status : "");
    bar.title = `${span.suite.name}: ${formatDuration(span.time)}`;
    return bar;
  };

  spans.sort((a, b) => failed(b) - failed(a) || b.time - a.time);
  const named = spans.slice(0, NAMED_ROWS).sort((a, b) => a.start - b.start);
  const others = spans.slice(NAMED_ROWS);
  const rows = named.map((span) =>
    element(
      "li",
      {},
      pathCell(linkTo(report, span.suite, span.suite.name)),
      element("span", "bar", draw(span)),
      element("small", "time", formatDuration(span.time)),
    ),
  );
  const shared = element(
    "li",
    {},
    element("small", "clipped", formatCount(others.length, "other suite")),
    element("span", "bar shared", ...others.slice(0, SHARED_ROW_LIMIT).map(draw)),
    element("span", "time"),
  );
  return element("ul", "rows", ...rows, others.length > 0 && shared, timeAxis(end));
}

/**
 * A card with a chart for each run that has times for several suites, or else nothing.
 * @param {Report} report
 */
export function timelines(report) {
  const charts = (report.runs.length ? report.runs : [report.root])
    .map((run) => ({
      run,
      spans: run.children.flatMap((suite) =>
        suite.start !== null && suite.time ? { suite, start: suite.start, time: suite.time } : [],
      ),
    }))
    .filter(({ spans }) => spans.length > 1);
  if (!charts.length) return null;
  const list = element("div");
  const more = showGradually(list, charts, 2, ({ run, spans }) =>
    element("div", {}, run.name && element("h3", "muted", run.name), timelineChart(report, spans)),
  );
  return element(
    "section",
    { id: "timeline", class: "card" },
    element("h2", {}, "Timeline"),
    list,
    more,
  );
}
