// The Tests view: the tree, narrowed by the search and the filters, beside the selected item.
import { element, fill } from "../../common/web/dom.js";
import { formatCount } from "../../common/web/format.js";
import { itemAt, placeOf } from "./address.js";
import { detailsView, helpView } from "./details.js";
import { searchNames, searchOutput, selectMatches, termsOf } from "./search.js";
import { ORDERS, Tree } from "./tree.js";

/** @import { Address } from "./address.js" */
/** @import { Report } from "./model.js" */

/** Milliseconds that matches in names wait for those in output. */
const PATIENCE = 100;

export class Explorer {
  /** @type {Partial<Address>} What it shows now. */
  address = {};
  /** @type {string | null} */
  sortedBy = null;
  search = new AbortController();
  status = element("span", { id: "matches", role: "status" });
  pane = element("div");

  /**
   * @param {Report} report
   * @param {(changes: Partial<Address>) => void} go
   */
  constructor(report, go) {
    this.report = report;
    this.total = report.cases.filter((item) => item.counts).length;
    this.tree = new Tree(report, (item) => go(placeOf(report, item)));
    const clear = () => go({ q: "", status: "", cause: "" });
    this.clear = element("button", { class: "small", onclick: clear }, "Show all");
    this.order = element(
      "select",
      { "aria-label": "Order", onchange: () => go({ sort: this.order.value }) },
      ...[...ORDERS].map(([value, { label }]) => element("option", { value }, label)),
    );
    const close = () => go({ test: "", nth: "" });
    this.view = element(
      "div",
      { id: "tests" },
      element(
        "div",
        "list",
        element("div", "controls", this.status, this.clear, this.order),
        this.tree.view,
      ),
      element(
        "section",
        { id: "details", "aria-label": "Details", tabindex: 0 },
        element("button", { class: "close", onclick: close }, "Close"),
        this.pane,
      ),
    );
  }

  /** @param {string} order */
  sort(order) {
    if (order === this.sortedBy) return;
    this.sortedBy = this.order.value = order;
    this.tree.sort(order);
  }

  /**
   * Does what a first search would have to, such as joining the parts of names.
   * @param {Address} address
   */
  prepareSearch({ sort }) {
    this.sort(sort);
    const terms = termsOf("test");
    selectMatches(this.report, searchNames(this.report, terms), { terms, statuses: [], cause: 0 });
  }

  /** @param {Address} address */
  show(address) {
    const before = this.address;
    /** @param {(keyof Address)[]} fields */
    const changed = (...fields) => fields.some((field) => address[field] !== before[field]);
    this.address = address;
    this.sort(address.sort);
    if (changed("q", "status", "cause", "sort")) this.narrow(address);
    if (changed("test", "nth", "q")) this.showSelection(address, changed("test", "nth"));
  }

  /**
   * @param {Address} address
   * @param {boolean} moved
   */
  showSelection(address, moved) {
    const item = itemAt(this.report, address);
    if (moved) this.tree.select(item);
    this.view.classList.toggle("selected", address.test !== "");
    const terms = termsOf(address.q);
    fill(this.pane, item ? detailsView(this.report, item, terms) : helpView(address.test));
    this.pane.parentElement?.scrollTo(0, 0);
  }

  /** @param {Address} address */
  async narrow({ q, status, cause }) {
    this.search.abort();
    const { signal } = (this.search = new AbortController());
    const terms = termsOf(q);
    const filter = { terms, statuses: status ? status.split(",") : [], cause: Number(cause) };
    const narrowed = Boolean(terms.length || status || cause);
    const masks = searchNames(this.report, terms);
    const inOutput = new Set();
    const display = (suffix = "") => {
      if (signal.aborted) return;
      const { shown, count } = selectMatches(this.report, masks, filter);
      const all = formatCount(this.total, "test");
      this.status.textContent = (narrowed ? `${formatCount(count)} of ${all}` : all) + suffix;
      this.clear.hidden = !narrowed;
      this.tree.filter(narrowed ? shown : null, terms, inOutput);
    };
    if (terms.length) {
      this.tree.view.ariaBusy = "true";
      const interim = setTimeout(display, PATIENCE, ", searching the output…");
      await searchOutput(this.report, terms, masks, inOutput, signal);
      clearTimeout(interim);
    }
    if (!signal.aborted) this.tree.view.ariaBusy = "false";
    display(cause && " with one cause");
  }
}
