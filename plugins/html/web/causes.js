// Brings to life the failures that failures.c wrote as plain HTML.
import { element, fill, find, showGradually } from "../../common/web/dom.js";
import { formatDuration } from "../../common/web/format.js";
import { hrefOf } from "./address.js";
import { evidenceView, whenOpen } from "./evidence.js";
import { linkTo, statusIcon } from "./parts.js";

/** @import { Report } from "./model.js" */

const FIRST_CAUSES = 25;
const FIRST_TESTS = 3;
const FEW_CAUSES = 4;

/**
 * @param {Report} report
 * @param {HTMLDetailsElement} details
 */
function enlivenFailure(report, details) {
  const item = report.cases[Number(details.dataset.case)];
  const summary = find("summary", details);
  summary.prepend(statusIcon(item.status));
  if (item.flaky) summary.append(element("span", "badge flaky", "flaky"));
  summary.append(element("small", "time", formatDuration(item.time)));
  whenOpen(details, () => {
    const link = element("p", "onward", linkTo(report, item, "Show among all tests"));
    fill(details, summary, evidenceView(item, { terms: [], edge: 9 }), link);
  });
  return details;
}

/**
 * @param {Report} report
 * @param {HTMLElement} cause
 */
function enlivenCause(report, cause) {
  const failures = [...cause.querySelectorAll("details")];
  const rest = cause.querySelector(".rest");
  const list = element("div");
  const more = showGradually(list, failures, FIRST_TESTS, (one) => enlivenFailure(report, one));
  const href = hrefOf({ cause: cause.dataset.cause });
  if (rest) fill(rest, element("a", { href }, rest.textContent));
  const heading = find("h3", cause);
  heading.onclick = () => getSelection()?.isCollapsed && failures[0].toggleAttribute("open");
  fill(cause, heading, list, more, rest);
  return cause;
}

/** @param {Report} report */
export function enlivenCauses(report) {
  const list = document.querySelector("#failures > div");
  if (!list) return;
  const causes = [...list.querySelectorAll("article")];
  // The first screen should hold every cause, or as many as it can.
  const unfolded = [...list.querySelectorAll("details[open]")];
  for (const details of unfolded.slice(causes.length > FEW_CAUSES ? 0 : 2))
    details.removeAttribute("open");
  fill(list);
  list.after(showGradually(list, causes, FIRST_CAUSES, (cause) => enlivenCause(report, cause)));
  const rest = document.querySelector("#failures > .rest");
  const href = hrefOf({ status: "fail,error" });
  if (rest) fill(rest, element("a", { href }, rest.textContent));
}
