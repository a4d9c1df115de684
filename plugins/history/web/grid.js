// The grid of tests by runs.
import { element } from "../../common/web/dom.js";
import { formatCount } from "../../common/web/format.js";
import { VirtualList } from "../../common/web/virtual-list.js";
import { formatTestTime, fullName } from "./data.js";
import { addressOf } from "./details.js";
import { badges, resultStrip, sparkline } from "./pictures.js";

/** @typedef {import("./data.js").Test} Test */

const ROW_HEIGHT = 44;

export class Grid {
  /** @param {import("./data.js").Run[]} runs */
  constructor(runs) {
    this.runs = runs;
    /** @type {Test[]} */
    this.tests = [];
    this.firstRun = 0;
    this.active = 0;
    this.viewport = element("div", {
      class: "rows",
      role: "listbox",
      tabindex: 0,
      "aria-label": "Tests",
      onkeydown: (event) => this.press(/** @type {KeyboardEvent} */ (event)),
    });
    this.list = new VirtualList(this.viewport, ROW_HEIGHT, (index) => this.drawRow(index));
    this.span = element("span", "axis");
    this.empty = element("p", "muted empty", "No test matches.");
    const heads = element(
      "div",
      { class: "row heads", "aria-hidden": "true" },
      element("span", "", "Test"),
      element("span"),
      this.span,
      element("span", "number wide", "Failures"),
      element("span", "number wide", "Score"),
      element("span", "wide", "Time"),
      element("span", "number wide", "Median"),
    );
    this.element = element("div", "grid", heads, this.viewport, this.empty);
  }

  /**
   * @param {Test[]} tests
   * @param {number} firstRun
   */
  show(tests, firstRun) {
    this.tests = tests;
    this.firstRun = firstRun;
    const ends = [this.runs[firstRun], this.runs[this.runs.length - 1]];
    this.span.replaceChildren(...ends.map((run) => element("span", "clipped", run.name)));
    this.empty.hidden = tests.length > 0;
    this.list.update(tests.length);
    this.activate(0);
  }

  /** @param {number} index */
  activate(index) {
    this.active = Math.max(0, Math.min(this.tests.length - 1, index));
    this.viewport.setAttribute("aria-activedescendant", `row-${this.active}`);
    this.list.reveal(this.active);
  }

  open() {
    if (this.tests.length) location.hash = addressOf(this.tests[this.active]);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const page = Math.floor(this.viewport.clientHeight / ROW_HEIGHT);
    /** @type {Record<string, number>} */
    const moves = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    if (event.key === "Enter") this.open();
    else if (event.key in moves) this.activate(this.active + moves[event.key]);
    else return;
    event.preventDefault();
  }

  /** @param {number} index */
  drawRow(index) {
    const test = this.tests[index];
    const attributes = {
      id: `row-${index}`,
      class: "row",
      role: "option",
      "aria-selected": String(index === this.active),
      "aria-posinset": index + 1,
      "aria-setsize": this.tests.length,
      onclick: () => {
        this.activate(index);
        this.open();
      },
    };
    const name = element("b", { class: "clipped", title: fullName(test) }, fullName(test));
    return element(
      "div",
      attributes,
      element("span", "name", name, element("small", "clipped", test.suite)),
      badges(test),
      resultStrip(test, this.runs, this.firstRun),
      element(
        "span",
        "number wide",
        formatCount(test.failures),
        element("small", "", ` of ${formatCount(test.runs)}`),
      ),
      element("span", "number wide", test.score.toFixed(2)),
      element("span", "wide", sparkline(test)),
      element("span", "number wide", formatTestTime(test, test.median)),
    );
  }
}
