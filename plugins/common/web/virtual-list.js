// A scrolling list of any length, with elements only for the rows in view.
import { element } from "./dom.js";

/** Browsers limit an element's height. In a longer list a pixel of scrolling moves further. */
const TALLEST = 15_000_000;

export class VirtualList {
  /**
   * @param {HTMLElement} viewport Its style gives it a height and `overflow-y: auto`.
   * @param {number} rowHeight In pixels, the same for all rows.
   * @param {(index: number) => HTMLElement} drawRow
   */
  constructor(viewport, rowHeight, drawRow) {
    this.viewport = viewport;
    this.rowHeight = rowHeight;
    this.drawRow = drawRow;
    this.count = 0;
    this.rows = element("div", { role: "none" });
    this.space = element("div", { role: "none", style: "overflow-y: clip" }, this.rows);
    viewport.style.overflowAnchor = "none";
    viewport.append(this.space);
    viewport.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(viewport);
  }

  /**
   * Sets the number of rows, and draws those in view afresh.
   * @param {number} count
   */
  update(count) {
    this.count = count;
    this.space.style.height = `${Math.min(count * this.rowHeight, TALLEST)}px`;
    this.draw();
  }

  /**
   * Scrolls as little as it takes to show a row.
   * @param {number} index
   */
  reveal(index) {
    const { clientHeight, scrollTop } = this.viewport;
    const latest = (index * this.rowHeight) / this.stretch();
    const earliest = ((index + 1) * this.rowHeight - clientHeight) / this.stretch();
    this.viewport.scrollTop = Math.min(latest, Math.max(earliest, scrollTop));
    this.draw();
  }

  /** Pixels of rows for each pixel of scrolling. */
  stretch() {
    const { clientHeight } = this.viewport;
    return Math.max(1, (this.count * this.rowHeight - clientHeight) / (TALLEST - clientHeight));
  }

  draw() {
    const SPARE = 8;
    const { clientHeight, scrollTop } = this.viewport;
    const top = scrollTop * this.stretch();
    const first = Math.max(0, Math.floor(top / this.rowHeight) - SPARE);
    const end = Math.min(this.count, Math.ceil((top + clientHeight) / this.rowHeight) + SPARE);
    this.rows.style.transform = `translateY(${scrollTop - top + first * this.rowHeight}px)`;
    this.rows.replaceChildren(
      ...Array.from({ length: end - first }, (_, i) => this.drawRow(first + i)),
    );
  }
}
