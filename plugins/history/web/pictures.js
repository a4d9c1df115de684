// A test's results and times, drawn with one unit of width for each run.
import { element } from "../../common/web/dom.js";
import { MARKS, curvePoints, describeRun } from "./data.js";

/** @typedef {import("./data.js").Test} Test */

/** With more runs than this, cells are too narrow to keep apart. */
const SEPARATE_CELLS = 120;

/**
 * @param {string} viewBox
 * @param {Iterable<[string, string]>} paths The class and the outline of each, back to front.
 */
function picture(viewBox, paths) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.setAttribute("aria-hidden", "true");
  for (const [style, outline] of paths) {
    const path = svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "path"));
    path.setAttribute("class", style);
    path.setAttribute("d", outline);
  }
  return svg;
}

/**
 * Which of `count` equal columns of `holder` the pointer is in.
 * @param {Event} event
 * @param {Element} holder
 * @param {number} count
 */
export function columnAt(event, holder, count) {
  const { left, width } = holder.getBoundingClientRect();
  const { clientX } = /** @type {MouseEvent} */ (event);
  const share = (clientX - left) / width;
  return Math.max(0, Math.min(count - 1, Math.floor(share * count)));
}

/**
 * A cell for each run from `first` on. Height tells the results apart as well as colour does.
 * @param {Test} test
 * @param {import("./data.js").Run[]} runs
 * @param {number} first
 */
export function resultStrip(test, runs, first) {
  const marks = test.marks.slice(first);
  const separate = marks.length <= SEPARATE_CELLS;
  const gap = Math.min(0.25, marks.length / 120);
  /** @type {Record<string, number>} */
  const heights = { idle: 2, pass: 6, flaky: 9, fail: 12 };
  const outlines = new Map(Object.keys(heights).map((style) => [style, ""]));
  for (const stretch of marks.matchAll(separate ? /[^0]/g : /([^0])\1*/g)) {
    const { style } = MARKS[Number(stretch[1] ?? stretch[0])];
    const [width, height] = [separate ? 1 - gap : stretch[0].length, heights[style]];
    const cell = `M${stretch.index} ${6 - height / 2}h${width}v${height}h${-width}z`;
    outlines.set(style, outlines.get(style) + cell);
  }
  const strip = element(
    "span",
    {
      class: separate ? "strip" : "strip dense",
      onpointermove(event) {
        const at = columnAt(event, strip, marks.length);
        strip.title = `${describeRun(runs[first + at])}: ${MARKS[Number(marks[at])].meaning}`;
      },
    },
    picture(`0 0 ${marks.length} 12`, outlines),
  );
  return strip;
}

/**
 * Its times over all runs, from zero up, with a rise shaded.
 * @param {Test} test
 */
export function sparkline(test) {
  const runs = test.marks.length;
  const points = curvePoints(test);
  const corners = points.flatMap((point, at) =>
    point === null ? [] : `${((at + 0.5) * runs) / points.length} ${(1 - point).toFixed(2)}`,
  );
  const shade = test.rise ? `M${test.rise.run} -0.1H${runs}V1.1H${test.rise.run}z` : "";
  const line = corners.length ? `M${corners.join("L")}h0` : "";
  return element(
    "span",
    test.rise ? "sparkline slower" : "sparkline",
    picture(`0 -0.1 ${runs} 1.2`, Object.entries({ shade, line })),
  );
}

/**
 * Its label, and by how much it is slower.
 * @param {Test} test
 */
export function badges({ label, rise }) {
  const growth = rise?.before ? `+${Math.round(100 * (rise.after / rise.before - 1))}%` : "slower";
  return element(
    "span",
    "badges",
    !(rise && label === "stable") && element("span", `badge ${label}`, label),
    rise && element("span", { class: "badge slower", title: "slower" }, growth),
  );
}
