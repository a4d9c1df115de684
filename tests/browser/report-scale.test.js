// The HTML report with many tests, many causes, and much output.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pageTest } from "./harness.js";
import { linkTo, search, shows, showsDetailsOf, showsRows } from "./report.js";

async function assertFewElements(page) {
  assert.ok((await page.evaluate(() => document.querySelectorAll("*").length)) < 3000);
}

pageTest("only rows in view are drawn", "many.html", { hash: "#status=pass" }, async (page) => {
  await shows(page, "#matches", ["50,000 of 50,000 tests"]);
  await page.getByRole("tree").press("End");
  await showsDetailsOf(page, "TestN99x499");
  await shows(page, "#details pre", ["x_test.go:1: id 99-499 é"]);
  await page.getByRole("treeitem", { selected: true }).waitFor();
  await assertFewElements(page);
  await search(page, '"id 71-33 É"');
  await showsRows(page, ["big/p71", "TestN71x33"]);
});

pageTest(
  "a long text is folded, and all there",
  "loud.html",
  linkTo("loud::TestLoud"),
  async (page) => {
    await page.locator("#details").getByRole("button", { name: "39,900 more lines" }).click();
    await shows(page, "#details .fold", ["39,400 more lines"]);
    await assertFewElements(page);
    const download = page.waitForEvent("download");
    await page.locator("#details").getByRole("button", { name: "Save" }).click();
    const saved = readFileSync(await (await download).path());
    assert.ok(saved.equals(readFileSync(`${process.env.PAGES}/loud.txt`)));
  },
);

pageTest("a search unfolds its hits", "loud.html", linkTo("loud::TestLoud"), async (page) => {
  await search(page, '"line 23456 "');
  await showsRows(page, ["loud", "TestLoud"]);
  await shows(page, "#details pre mark", ["line 23456 "]);
});

pageTest("a huge text is kept whole", "huge.html", linkTo("loud::TestLoud"), async (page) => {
  const download = page.waitForEvent("download");
  await page.locator("#details").getByRole("button", { name: "Save" }).click();
  const saved = readFileSync(await (await download).path(), "utf8");
  assert.equal(saved.match(/ line \d+ x/g).length, 20_000);
  await search(page, '"line 10000 "');
  await showsRows(page, ["loud", "TestLoud"]);
});

pageTest("thousands of causes come a page at a time", "causes.html", {}, async (page) => {
  await page.getByRole("button", { name: "Show 100 more of 1,976" }).click();
  assert.equal(await page.locator(".cause").count(), 125);
  await assertFewElements(page);
  await page.getByRole("link", { name: "and 399 more tests with this cause" }).click();
  await shows(page, "#matches", ["400 of 2,400 tests with one cause"]);
});
