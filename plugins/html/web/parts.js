// Small pieces that several views use.
import { element } from "../../common/web/dom.js";
import { formatCount, percent } from "../../common/web/format.js";
import { hrefOf, placeOf } from "./address.js";

/** @import { Child } from "../../common/web/dom.js" */
/** @import { Item, Report, Status } from "./model.js" */

export const STATUS_WORDS = { pass: "passed", fail: "failed", error: "error", skip: "skipped" };

/**
 * Each status has its own shape, not only a colour.
 * @param {Status} status
 */
export function statusIcon(status) {
  const label = STATUS_WORDS[status];
  return element("span", { class: `icon ${status}`, role: "img", "aria-label": label });
}

/**
 * @param {Report} report
 * @param {Item} item
 * @param {Child[]} children
 */
export function linkTo(report, item, ...children) {
  return element("a", { href: hrefOf(placeOf(report, item)), title: item.name }, ...children);
}

/**
 * A name that loses its start, not its end, where room is short.
 * @param {Child[]} children
 */
export function pathCell(...children) {
  return element("span", "clipped path", element("bdi", {}, ...children));
}

/**
 * Such as "2 failed, 1 skipped, 40 passed".
 * @param {Item} item
 */
export function describeTotals({ totals }) {
  if (!totals) return "";
  return /** @type {const} */ (["fail", "error", "skip", "pass"])
    .filter((status) => totals[status])
    .map((status) =>
      status === "error"
        ? formatCount(totals.error, "error")
        : `${formatCount(totals[status])} ${STATUS_WORDS[status]}`,
    )
    .join(", ");
}

/**
 * A stretch from `from` to `to` of a track that ends at `end`, to put in a `.bar`.
 * @param {number} from
 * @param {number} to
 * @param {number} end
 */
export function stretch(from, to, end, className = "") {
  const style = `left: ${percent(from, end)}; width: ${percent(to - from, end)}`;
  return element("span", { class: className, style });
}

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const button = element("button", { class: "small", "aria-live": "polite" }, label);
  button.addEventListener("click", () => {
    // Unlike navigator.clipboard, this also works on a CI server that has no HTTPS.
    const copy = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text());
      event.preventDefault();
    };
    document.addEventListener("copy", copy, { once: true });
    button.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
    setTimeout(() => (button.textContent = label), 1500);
  });
  return button;
}

/**
 * `text`, with the terms of a search marked.
 * @param {string} text
 * @param {RegExp[]} terms
 */
export function marked(text, terms) {
  if (!terms.length) return [text];
  const anyTerm = new RegExp(`(${terms.map((term) => term.source).join("|")})`, "i");
  return text.split(anyTerm).map((part, i) => (i % 2 ? element("mark", {}, part) : part));
}
