// The `go test` commands that repeat a failure.
import { shellWord } from "../../common/web/format.js";
import { CASE_FLAG, SUITE_FLAG, isFailure } from "./model.js";
import { escapePattern } from "./search.js";

/** @import { Item } from "./model.js" */

/**
 * Go splits both the name and the pattern at slashes, and matches level by level.
 * @param {string} name
 */
function exactPattern(name) {
  return name
    .split("/")
    .map((level) => `^${escapePattern(level)}$`)
    .join("/");
}

/** @param {Item} item */
function selectingFlags(item) {
  if (item.kind !== "case" || item.flags & CASE_FLAG.synthetic) return [];
  if (!item.name.startsWith("Benchmark")) return ["-run", exactPattern(item.name)];
  const cpus = item.property("gomaxprocs");
  const name = item.name.endsWith(`-${cpus}`) ? item.name.replace(/-\d+$/, "") : item.name;
  return ["-run", "^$", "-bench", exactPattern(name), ...(cpus ? ["-cpu", cpus] : [])];
}

/**
 * None unless the item is of a Go package and has failed at least once.
 * @param {Item} item
 */
export function rerunCommands(item) {
  const { suite } = item;
  if (!suite || !(suite.flags & SUITE_FLAG.go) || !(isFailure(item.status) || item.flaky))
    return [];
  const flags = selectingFlags(item);
  if (item.flaky) flags.push(`-count=${item.attempts.length}`);
  if (/data race|race detected/i.test(item.message)) flags.unshift("-race");
  const seed = suite.property("shuffle");
  // The order of tests matters only when the whole package runs.
  const variants = [
    ...(flags.length || !seed ? [flags] : []),
    ...(seed ? [[`-shuffle=${seed}`]] : []),
  ];
  // A name from a log must not pass for one of go's flags.
  const path = suite.name.replace(/^-/, "./-");
  return variants.map((words) => ["go", "test", ...words, path].map(shellWord).join(" "));
}
