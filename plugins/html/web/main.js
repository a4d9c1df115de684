// Starts the report, and keeps its views in step with the address and the keyboard.
import { find } from "../../common/web/dom.js";
import { formatTime } from "../../common/web/format.js";
import { unpack } from "../../common/web/unpack.js";
import { hrefOf, readAddress } from "./address.js";
import { benchmarksView } from "./benchmarks.js";
import { enlivenCauses } from "./causes.js";
import { Explorer } from "./explorer.js";
import { Report } from "./model.js";
import { prepareOutput } from "./outputs.js";
import { overviewCards, sharedFacts } from "./overview.js";
import { Toolbar } from "./toolbar.js";

/** @import { Address } from "./address.js" */

/** Milliseconds. Browsers ration changes of the URL, and a held key would use them up. */
const ADDRESS_DELAY = 50;

/**
 * The view with the most to say.
 * @param {number} benchmarkShare Of the tests.
 */
function homeView(benchmarkShare) {
  if (document.querySelector("#failures")) return "overview";
  if (benchmarkShare > 0.5) return "benchmarks";
  return document.querySelector("#flaky, #runs, #slowest, #timeline") ? "overview" : "tests";
}

class App {
  address = readAddress();
  addressTimer = 0;

  /** @param {Report} report */
  constructor(report) {
    const go = this.go.bind(this);
    const benchmarks = report.cases.filter((item) => item.samples.length);
    this.explorer = new Explorer(report, go);
    this.views = [find("#overview"), this.explorer.view];
    if (benchmarks.length) this.views.push(benchmarksView(report, benchmarks));

    this.toolbar = new Toolbar(
      this.views.map(({ id }) => id),
      go,
    );

    enlivenCauses(report);
    find("#static-note").replaceWith(overviewCards(report));
    find("#facts").append(...sharedFacts(report));
    this.home = homeView(benchmarks.length / this.explorer.total);
    find("header").append(this.toolbar.view);
    find("main").append(...this.views.slice(1));
    for (const time of document.querySelectorAll("time")) {
      time.textContent = formatTime(Date.parse(time.textContent ?? "") / 1000);
    }
    addEventListener("hashchange", () => {
      clearTimeout(this.addressTimer);
      this.show(readAddress());
    });
    const prepare = () => setTimeout(() => this.explorer.prepareSearch(this.address));
    this.toolbar.search.addEventListener("focus", prepare, { once: true });
    addEventListener("keydown", (event) => this.onKey(event));
    this.show(this.address);
  }

  /** @param {Address} address */
  show(address) {
    const { test, q, status, cause, sort } = address;
    const named = this.views.find(({ id }) => id === address.view)?.id;
    const view = named ?? (test || q || status || cause || sort ? "tests" : this.home);
    this.address = { ...address, view };
    document.body.dataset.view = view;
    for (const one of this.views) one.hidden = one.id !== view;
    this.toolbar.show(this.address);
    if (view === "tests") this.explorer.show(this.address);
  }

  /**
   * Only a change of view is a step in the browser's history.
   * @param {Partial<Address>} changes
   */
  go(changes) {
    const before = this.address.view;
    this.show({ ...this.address, ...changes });
    const href = hrefOf(this.address);
    clearTimeout(this.addressTimer);
    if (this.address.view !== before) history.pushState(null, "", href);
    else this.addressTimer = setTimeout(() => history.replaceState(null, "", href), ADDRESS_DELAY);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { search } = this.toolbar;
    const { tree } = this.explorer;
    /** @param {() => void} move */
    const inTree = (move) => () => {
      this.go({ view: "tests" });
      tree.view.focus();
      move();
    };
    const enter = inTree(() => {
      const first = tree.rows.find((item) => item.counts) ?? tree.rows.at(-1);
      if (first) tree.onSelect(first);
    });
    const clear = () => this.go(this.address.q ? { q: "" } : { test: "", nth: "" });
    /** @type {Record<string, (() => void) | undefined>} */
    const actions =
      event.target === search
        ? { Enter: enter, ArrowDown: enter, Escape: () => (search.value ? clear() : search.blur()) }
        : {
            "/": () => search.select(),
            j: inTree(() => tree.move(1)),
            k: inTree(() => tree.move(-1)),
            n: inTree(() => tree.moveToFailure(1)),
            p: inTree(() => tree.moveToFailure(-1)),
            Escape: clear,
          };
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    event.preventDefault();
    action();
  }
}

/** @param {Element | null} holder */
async function readIndex(holder) {
  return holder ? JSON.parse(await unpack(holder)) : [];
}

const runIndex = await readIndex(document.querySelector("#run-index"));
new App(new Report(runIndex, await readIndex(find("#suite-index"))));
setTimeout(prepareOutput);
