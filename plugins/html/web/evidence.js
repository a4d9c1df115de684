// What an item printed in each of its attempts, and how to run it again.
import { element, showGradually } from "../../common/web/dom.js";
import { formatDuration } from "../../common/web/format.js";
import { logView } from "./log.js";
import { CHANNEL, isFailure, textsOf } from "./model.js";
import { readOutput } from "./outputs.js";
import { copyButton, statusIcon } from "./parts.js";
import { rerunCommands } from "./rerun.js";

/** @import { Attempt, Item } from "./model.js" */
/** @typedef {{terms: RegExp[], edge: number}} LogOptions See logView. */

const CHANNEL_TITLES = { [CHANNEL.stdout]: "Standard output", [CHANNEL.stderr]: "Standard error" };
const FIRST_ATTEMPTS = 20;

/**
 * Fills itself in once the texts are unpacked.
 * @param {Attempt} attempt
 * @param {LogOptions} options
 */
function attemptLogs(attempt, { terms, edge }, owner = "") {
  const texts = textsOf(attempt);
  const logs = element("div", { class: "logs", "aria-busy": "true" });
  const views = texts.map(async ({ number, channel }) => {
    const onlyOutput = texts.length === 1 && channel === CHANNEL.stdout;
    const channelTitle = onlyOutput ? "" : (CHANNEL_TITLES[channel] ?? "");
    const title = owner ? `${channelTitle || "Output"} of ${owner}` : channelTitle;
    return logView(title, await readOutput(number), terms, edge);
  });
  Promise.all(views).then((ready) => {
    logs.append(...ready);
    logs.removeAttribute("aria-busy");
  });
  return logs;
}

/**
 * Calls `draw` when a <details> is first open.
 * @param {HTMLDetailsElement} details
 * @param {() => void} draw
 */
export function whenOpen(details, draw) {
  if (details.open) draw();
  else details.addEventListener("toggle", draw, { once: true });
}

/**
 * @param {Item} item
 * @param {LogOptions} options
 */
function attemptList({ attempts }, options) {
  const numbered = attempts.map((attempt, i) => ({ attempt, number: i + 1 }));
  const failed = numbered.filter(({ attempt }) => isFailure(attempt.status));
  const others = numbered.filter(({ attempt }) => !isFailure(attempt.status));
  const list = element("div", "attempts");
  const order = attempts.length > FIRST_ATTEMPTS ? [...failed, ...others] : numbered;
  const more = showGradually(list, order, FIRST_ATTEMPTS, ({ attempt, number }) => {
    const summary = element(
      "summary",
      {},
      statusIcon(attempt.status),
      element("b", {}, `Attempt ${number}`),
      element("code", "clipped", attempt.message),
      element("small", "time", formatDuration(attempt.time)),
    );
    const open = number === (failed[0]?.number ?? 1) || options.terms.length > 0;
    const details = element("details", { open }, summary);
    whenOpen(details, () => details.append(attemptLogs(attempt, options)));
    return details;
  });
  return element("div", {}, list, more);
}

/**
 * A failure's reason may be in what its parents or its suite printed.
 * @param {Item} item
 * @param {LogOptions} options
 */
function inheritedLogs(item, options) {
  const NEAREST = 3;
  return (isFailure(item.status) ? item.ancestors().reverse() : [])
    .filter((owner) => owner.attempts[owner.deciding]?.channels)
    .slice(0, NEAREST)
    .map((owner) => attemptLogs(owner.attempts[owner.deciding], options, owner.name));
}

/**
 * @param {Item} item
 * @param {LogOptions} options
 */
export function evidenceView(item, options) {
  const [only] = item.attempts;
  const commands = rerunCommands(item).map((command) =>
    element(
      "div",
      "command",
      element("code", {}, command),
      copyButton("Copy", () => command),
    ),
  );
  return element(
    "div",
    "evidence",
    item.attempts.length > 1 ? attemptList(item, options) : only && attemptLogs(only, options),
    ...inheritedLogs(item, options),
    ...commands,
  );
}
