// Shows one text: in its own colours, with diffs and stacks picked out, and long stretches folded.
import { element } from "../../common/web/dom.js";
import { formatCount } from "../../common/web/format.js";
import { COLOUR_SEQUENCE, withoutColour } from "./outputs.js";
import { copyButton, marked } from "./parts.js";
import { Pen } from "./pen.js";

/** A line, or a part of a very long one, so that these fold too. */
const LINE = /(?:\x1b\[[\d;:]*m|[^\n]){1,2000}\n?|\n/gu;
const LOCATION = /((?<![\w./@-])[\w./@-]+\.[a-z]{1,5}(?::\d+)+)/;
const UNFOLD_STEP = 500;
const SHOWN_HITS = 50;

/** @type {[className: string, pattern: RegExp][]} */
const DIFF_KINDS = [
  ["removed", /^(E )?\s*-(?!-- (PASS|FAIL|SKIP)|-*$)/],
  ["added", /^(E )?\s*\+/],
];
/** @type {typeof DIFF_KINDS} */
const LINE_KINDS = [
  ["crash", /^\s*(panic: |fatal error: |WARNING: DATA RACE|Traceback \(|Caused by: )/],
  ["heading", /^\s*(goroutine \d+ .*:|(got|want|expected|actual):|@@ .* @@.*|.* goroutine \d+:)$/i],
  // Frames of the language and of its test runner, so that the project's own stand out.
  ["machinery", /^\s*((created by )?(runtime|testing)[./](?!go:)|panic\(|_testmain\.go)/],
  ["machinery", /\/src\/(runtime|testing)\/|node_modules\/|node:internal|site-packages\//],
  ["machinery", /^\s*at (java|jdk|sun|org\.junit|org\.testng)\./],
];

/**
 * @param {string} text
 * @param {RegExp[]} terms
 */
function plainSpans(text, terms) {
  // A term may run across the end of a location, and marking it matters more.
  if (terms.some((term) => term.test(text))) return marked(text, terms);
  return text.split(LOCATION).map((part, i) => (i % 2 ? element("span", "place", part) : part));
}

/**
 * @param {string[]} lines
 * @param {typeof LINE_KINDS} kinds
 * @param {RegExp[]} terms
 */
function drawLines(lines, kinds, terms) {
  const pen = new Pen();
  return lines.map((line) => {
    const spans = line.split(COLOUR_SEQUENCE).flatMap((part, i) => {
      if (i % 2) pen.apply(part);
      if (i % 2 || !part) return [];
      const { style } = pen;
      return style ? element("span", { style }, ...marked(part, terms)) : plainSpans(part, terms);
    });
    const plain = withoutColour(line).trimEnd();
    return element("span", kinds.find(([, pattern]) => pattern.test(plain))?.[0] ?? "", ...spans);
  });
}

/**
 * The stretches to show at first, in order: the head, the lines around hits, and the tail.
 * @param {string[]} lines
 * @param {RegExp[]} terms
 * @param {number} edge
 */
function stretchesOf(lines, terms, edge) {
  const stretches = [[0, edge]];
  for (let i = edge; terms.length && i < lines.length && stretches.length <= SHOWN_HITS; i++) {
    const plain = withoutColour(lines[i]);
    if (terms.some((term) => term.test(plain))) stretches.push([i - 2, i + 3]);
  }
  stretches.push([lines.length - edge, lines.length]);
  return stretches.sort((a, b) => a[0] - b[0]);
}

/**
 * @param {string} text
 * @param {RegExp[]} terms
 * @param {number} edge How many lines show at each end.
 */
function drawText(text, terms, edge) {
  const trimmed = text.replace(/^\s*\n/, "").trimEnd();
  const indented = !/^(?! {4}|$)/m.test(trimmed);
  const lines = (indented ? trimmed.replace(/^ {4}/gm, "") : trimmed).match(LINE) ?? [];
  const isDiff = DIFF_KINDS.every(([, pattern]) => lines.some((line) => pattern.test(line)));
  const kinds = isDiff ? [...DIFF_KINDS, ...LINE_KINDS] : LINE_KINDS;

  /** @type {(from: number, to: number) => HTMLElement[]} */
  const draw = (from, to) => drawLines(lines.slice(from, to), kinds, terms);
  /** @type {typeof draw} */
  const fold = (from, to) => {
    if (to - from < 10) return draw(from, to);
    const button = element("button", "fold", `${formatCount(to - from)} more lines`);
    const next = Math.min(to, from + UNFOLD_STEP);
    button.onclick = () => button.replaceWith(...draw(from, next), ...fold(next, to));
    return [button];
  };

  const drawn = [];
  let done = 0;
  for (const [from, to] of stretchesOf(lines, terms, edge)) {
    const start = Math.max(from, done);
    drawn.push(...fold(done, start), ...draw(start, Math.max(to, done)));
    done = Math.max(to, done);
  }
  return element("pre", {}, ...drawn);
}

/**
 * @param {string} title
 * @param {import("./outputs.js").Output} output
 * @param {RegExp[]} terms
 * @param {number} edge
 */
export function logView(title, { text, whole }, terms, edge) {
  const save = async () => {
    const href = URL.createObjectURL(await whole());
    element("a", { href, download: "output.txt" }).click();
    URL.revokeObjectURL(href);
  };
  const tools = element(
    "div",
    "tools",
    copyButton("Copy", () => withoutColour(text)),
    element("button", { class: "small", onclick: save }, "Save"),
  );
  return element(
    "figure",
    "log",
    title && element("figcaption", {}, title),
    element("div", {}, tools, drawText(text, terms, edge)),
  );
}
