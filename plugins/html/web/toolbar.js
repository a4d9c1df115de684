// The controls above every view: tabs, the search box, and the counts, which become filters.
import { element, fill, find } from "../../common/web/dom.js";
import { themeButton } from "../../common/web/theme.js";
import { hrefOf } from "./address.js";

/** @import { Address } from "./address.js" */

export class Toolbar {
  tabs = element("nav", { "aria-label": "Views" });
  statuses = new Set();

  /**
   * @param {string[]} views
   * @param {(changes: Partial<Address>) => void} go
   */
  constructor(views, go) {
    this.views = views;
    this.tabs.append(
      ...views.map((view) => element("a", {}, view[0].toUpperCase() + view.slice(1))),
    );
    this.search = element("input", {
      type: "search",
      placeholder: "Search names, messages and output",
      "aria-label": "Search",
      "aria-keyshortcuts": "/",
      spellcheck: "false",
      oninput: () => go({ view: "tests", q: this.search.value }),
    });
    this.filters = [...find("#counts").children].map((count) => {
      const status = count.className;
      const toggle = () => {
        if (!this.statuses.delete(status)) this.statuses.add(status);
        go({ view: "tests", status: [...this.statuses].join(), cause: "" });
      };
      const button = element("button", { value: status, onclick: toggle }, ...count.childNodes);
      fill(count, button);
      return button;
    });
    this.view = element("div", { id: "toolbar" }, this.tabs, this.search, themeButton());
  }

  /** @param {Address} address */
  show(address) {
    this.views.forEach((view, i) => {
      this.tabs.children[i].setAttribute("href", hrefOf({ ...address, view }));
      this.tabs.children[i].ariaCurrent = view === address.view ? "page" : null;
    });
    if (this.search.value !== address.q) this.search.value = address.q;
    const filtering = address.view === "tests" && address.status;
    this.statuses = new Set(filtering ? address.status.split(",") : []);
    for (const button of this.filters) button.ariaPressed = String(this.statuses.has(button.value));
  }
}
