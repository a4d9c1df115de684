// Prints, as JSON, what tap-parser finds in each of the files that it is given.
// The points are the leaves, and the parents that failed while their subtests passed.
import { readFileSync } from "node:fs";
import { Parser } from "tap-parser";

function parse(file) {
  const found = { ok: null, points: [], extra: [] };
  const watch = (parser) => {
    let child;
    parser.on("child", (subtest) => watch((child = subtest)));
    parser.on("extra", (text) => found.extra.push(text));
    parser.on("assert", ({ name, ok, skip, todo, diag, closingTestPoint }) => {
      const counts = !closingTestPoint || (!ok && child.ok);
      if (counts) found.points.push({ name, ok, skip, todo, diag });
    });
  };
  const parser = new Parser((result) => (found.ok = result.ok));
  watch(parser);
  parser.end(readFileSync(file, "utf8"));
  return found;
}

console.log(JSON.stringify(process.argv.slice(2).map(parse)));
