// The tree of suites, tests and subtests: its rows, their order, and its keys.
import { element } from "../../common/web/dom.js";
import { formatCount, formatDuration } from "../../common/web/format.js";
import { VirtualList } from "../../common/web/virtual-list.js";
import { isFailure } from "./model.js";
import { marked, pathCell, statusIcon } from "./parts.js";

/** @import { Item, Report } from "./model.js" */

const ROW_HEIGHT = 30;
const DEEPEST_INDENT = 12;
const compareNames = new Intl.Collator("en", { numeric: true }).compare;

/** @param {Item} item */
function urgency(item) {
  const { totals } = item;
  if (isFailure(item.status) || totals?.fail || totals?.error) return 2;
  return item.flaky || totals?.flaky ? 1 : 0;
}

/** @type {Map<string, {label: string, compare: (a: Item, b: Item) => number}>} */
export const ORDERS = new Map([
  ["", { label: "Failures first", compare: (a, b) => urgency(b) - urgency(a) }],
  ["time", { label: "Slowest first", compare: (a, b) => (b.time ?? -1) - (a.time ?? -1) }],
  ["name", { label: "By name", compare: (a, b) => compareNames(a.label, b.label) }],
  ["log", { label: "As in the log", compare: () => 0 }],
]);

/** @param {Item} item */
function rowNotes(item) {
  const { totals, attempts } = item;
  const failed = totals ? totals.fail + totals.error : 0;
  const coverage = item.kind === "suite" && item.property("coverage");
  return [
    (item.flaky || !!totals?.flaky) && element("span", "badge flaky", "flaky"),
    attempts.length > 1 && element("small", {}, `×${attempts.length}`),
    coverage && element("small", "optional", `${coverage} covered`),
    failed > 0 && element("span", "badge fail", `${formatCount(failed)} failed`),
    !!totals?.all && element("small", "optional", formatCount(totals.all, "test")),
    element("small", "time", formatDuration(item.time)),
  ];
}

export class Tree {
  /** @type {Item[]} */
  rows = [];
  /** @type {Item | undefined} */
  selected;
  /** @type {Map<Item, boolean>} Where the user has overruled the default. */
  unfolded = new Map();
  /** @type {Uint8Array | null} By item number, while there is a search or a filter. */
  shown = null;
  /** @type {RegExp[]} */
  terms = [];
  /** @type {Set<Item>} Those that the search found only through their output. */
  inOutput = new Set();

  /**
   * @param {Report} report
   * @param {(item: Item) => void} onSelect
   */
  constructor(report, onSelect) {
    this.report = report;
    this.onSelect = onSelect;
    // By item number, for screen readers, which cannot count rows that are not drawn.
    this.positions = new Uint32Array(report.items.length);
    this.childCounts = new Uint32Array(report.items.length);
    this.view = element("div", { id: "tree", role: "tree", tabindex: 0, "aria-label": "Tests" });
    this.view.style.setProperty("--row", `${ROW_HEIGHT}px`);
    this.view.addEventListener("keydown", (event) => this.onKey(event));
    this.list = new VirtualList(this.view, ROW_HEIGHT, (index) => this.drawRow(this.rows[index]));
  }

  /**
   * Takes effect with the next `filter`.
   * @param {string} order A key of ORDERS.
   */
  sort(order) {
    const compare = ORDERS.get(order)?.compare;
    for (const { children } of this.report.items) {
      if (children.length > 1) children.sort((a, b) => compare?.(a, b) || a.number - b.number);
    }
  }

  /**
   * @param {Uint8Array | null} shown
   * @param {RegExp[]} terms
   * @param {Set<Item>} inOutput
   */
  filter(shown, terms, inOutput) {
    this.inOutput = inOutput;
    this.shown = shown;
    this.terms = terms;
    this.unfolded.clear();
    this.view.scrollTop = 0;
    this.layOut();
    if (this.selected) this.select(this.selected);
  }

  /** @param {Item | undefined} item */
  select(item) {
    this.selected = item;
    const folded = item?.ancestors().filter((ancestor) => !this.isUnfolded(ancestor)) ?? [];
    for (const ancestor of folded) this.unfolded.set(ancestor, true);
    if (folded.length) this.layOut();
    const index = item ? this.rows.indexOf(item) : -1;
    if (index < 0) {
      this.view.removeAttribute("aria-activedescendant");
      this.list.draw();
    } else {
      this.view.setAttribute("aria-activedescendant", `row-${item?.number}`);
      this.list.reveal(index);
    }
  }

  /** @param {Item} item */
  shownChildren({ children }) {
    const { shown } = this;
    return shown && children.length ? children.filter(({ number }) => shown[number]) : children;
  }

  /** @param {Item} item */
  isUnfolded(item) {
    const alone = item.kind !== "case" && item.parent?.children.length === 1;
    return this.unfolded.get(item) ?? (this.shown !== null || alone || urgency(item) > 0);
  }

  /**
   * The items that pass the filter, in the order of the rows.
   * @param {(item: Item) => boolean} enter
   */
  walk(enter) {
    /** @type {Item[]} */
    const found = [];
    /** @param {Item} parent */
    const visit = (parent) => {
      this.childCounts[parent.number] = 0;
      for (const item of this.shownChildren(parent)) {
        found.push(item);
        this.positions[item.number] = ++this.childCounts[parent.number];
        if (item.children.length && enter(item)) visit(item);
      }
    };
    visit(this.report.root);
    return found;
  }

  layOut() {
    this.rows = this.walk((item) => this.isUnfolded(item));
    this.list.update(this.rows.length);
  }

  /**
   * @param {Item} item
   * @param {boolean} unfolded
   */
  setUnfolded(item, unfolded) {
    this.unfolded.set(item, unfolded);
    this.layOut();
  }

  /** @param {Item} item */
  drawRow(item) {
    const level = item.ancestors().length;
    const isParent = item.children.some(({ number }) => this.shown?.[number] ?? true);
    const unfolded = this.isUnfolded(item);
    /** @param {Event} event */
    const onclick = ({ target }) => {
      // A click on the name never hides the children of what it is about to show.
      const keepOpen = target !== arrow && item !== this.selected;
      if (isParent) this.setUnfolded(item, !unfolded || keepOpen);
      if (target !== arrow || !isParent) this.onSelect(item);
    };
    const label = marked(item.label, this.terms);
    const arrow = element("span", "arrow");
    return element(
      "div",
      {
        id: `row-${item.number}`,
        class: item.kind,
        role: "treeitem",
        style: `--level: ${Math.min(level, DEEPEST_INDENT)}`,
        "aria-level": level + 1,
        "aria-posinset": this.positions[item.number],
        "aria-setsize": this.childCounts[item.parent?.number ?? 0],
        "aria-selected": String(item === this.selected),
        "aria-expanded": isParent && String(unfolded),
        onclick,
      },
      arrow,
      statusIcon(item.status),
      item.kind === "case" ? element("span", "clipped", ...label) : pathCell(...label),
      element("span", "reason clipped", ...marked(item.counts ? item.message : "", this.terms)),
      this.inOutput.has(item) && element("span", "badge", "in output"),
      ...rowNotes(item),
    );
  }

  /** @param {number} step In rows. */
  move(step) {
    const index = (this.selected ? this.rows.indexOf(this.selected) : -1) + step;
    const item = this.rows[Math.max(0, Math.min(index, this.rows.length - 1))];
    if (item) this.onSelect(item);
  }

  /** @param {1 | -1} direction */
  moveToFailure(direction) {
    const all = this.walk(() => true);
    if (direction < 0) all.reverse();
    const here = this.selected ? all.indexOf(this.selected) : -1;
    /** @param {Item} item */
    const failed = (item) => item.counts && isFailure(item.status);
    const item = all.find((other, i) => i > here && failed(other)) ?? all.find(failed);
    if (item) this.onSelect(item);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const item = this.selected;
    const page = Math.floor(this.view.clientHeight / ROW_HEIGHT);
    const parent = item && this.shownChildren(item).length ? item : undefined;
    const open = parent && this.isUnfolded(parent);
    const above = item?.ancestors().at(-1);
    /** @type {Record<string, (() => unknown) | undefined>} */
    const actions = {
      ArrowDown: () => this.move(1),
      ArrowUp: () => this.move(-1),
      PageDown: () => this.move(page),
      PageUp: () => this.move(-page),
      End: () => this.move(Infinity),
      Home: () => this.move(-Infinity),
      ArrowRight: () => parent && (open ? this.move(1) : this.setUnfolded(parent, true)),
      ArrowLeft: () => (open ? this.setUnfolded(parent, false) : above && this.onSelect(above)),
      Enter: () => parent && this.setUnfolded(parent, !open),
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
