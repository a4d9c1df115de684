// Getting around the HTML report: search, filters, order, links and keys.
import assert from "node:assert/strict";
import { eventually, pageTest } from "./harness.js";
import { linkTo, search, shows, showsDetailsOf, showsRows } from "./report.js";

const SHOP = "example.com/shop";
const BASIC = `${SHOP}/basic`;
const hashOf = (page) => page.evaluate(() => location.hash);

pageTest("search finds names, messages and output", "module.html", {}, async (page) => {
  await search(page, "testtw");
  await showsRows(page, [`${SHOP}/green`, "TestTwice"]);
  await shows(page, "#tree mark", ["TestTw"]);
  await search(page, "gateway");
  await showsRows(page, [BASIC, "TestRefund"]);
  await search(page, "straight to stdout");
  await showsRows(page, [BASIC, "TestPrint"]);
  await shows(page, "#tree .case .badge", ["in output"]);
  await shows(page, "#matches", ["1 of 9 tests"]);
  await search(page, "(.*");
  await showsRows(page, []);
});

pageTest("words match anywhere, and a phrase whole", "module.html", {}, async (page) => {
  await search(page, "basic items added");
  await showsRows(page, [BASIC, "TestAdd"]);
  await search(page, '"items added"');
  await showsRows(page, []);
  await search(page, '"added two"');
  await showsRows(page, [BASIC, "TestAdd"]);
});

pageTest("the counts are filters that add up", "module.html", {}, async (page) => {
  await page.getByRole("button", { name: "2 failed" }).click();
  await showsRows(page, [BASIC, "TestTotal", "TestDiff"]);
  await page.getByRole("button", { name: "1 skipped", pressed: false }).click();
  await showsRows(page, [BASIC, "TestTotal", "TestDiff", "TestRefund"]);
  await search(page, "pear");
  await showsRows(page, [BASIC, "TestDiff"]);
  await page.getByRole("button", { name: "Show all" }).click();
  await shows(page, "#matches", ["9 tests"]);
});

pageTest("the flaky filter", "flaky.html", { hash: "#status=flaky" }, (page) =>
  showsRows(page, [`${SHOP}/flaky`, "TestSometimes"]),
);

pageTest("orders", "shop.html", { hash: "#view=tests" }, async (page) => {
  await showsRows(page, ["shop", "TestIt's(odd)", "TestQuick", "TestSlow", "TestColours"]);
  await page.getByLabel("Order").selectOption("time");
  await showsRows(page, ["shop", "TestSlow", "TestIt's(odd)", "TestQuick", "TestColours"]);
  await page.getByLabel("Order").selectOption("log");
  await showsRows(page, ["shop", "TestQuick", "TestSlow", "TestIt's(odd)", "TestColours"]);
});

pageTest("classes are a level", "classes.html", { hash: "#status=pass" }, (page) =>
  showsRows(page, ["pytest", "A", "x", "y", "B", "y"]),
);

pageTest(
  "a link opens a folded test",
  "module.html",
  linkTo(`${SHOP}/green::TestTwice`),
  async (page) => {
    await showsDetailsOf(page, "TestTwice");
    const row = page.getByRole("treeitem", { selected: true, level: 2, name: "TestTwice" });
    assert.equal(await row.getAttribute("aria-setsize"), "2");
  },
);

pageTest("a link to no test says so", "module.html", linkTo("gone::TestGone"), (page) =>
  shows(page, "#details p", ["This report has no gone::TestGone."]),
);

pageTest("the address keeps the view, and Back works", "bytes.html", {}, async (page) => {
  await search(page, "markup name");
  await page.getByRole("treeitem", { name: "#SKIP" }).click();
  await eventually(async () => (await hashOf(page)).includes("test="), true);
  await page.reload();
  await showsRows(page, [`${SHOP}/bytes`, "TestNames", "<i>#SKIP\\"]);
  await showsDetailsOf(page, "TestNames/<i>#SKIP\\");
  await page.goBack();
  await page.getByRole("heading", { name: "Failures by cause" }).waitFor();
});

pageTest("namesakes in several runs have links of their own", "runs.html", {}, async (page) => {
  await shows(page, "#runs .totals", [
    "2 failed, 1 skipped, 2 passed",
    "2 failed, 2 errors, 1 skipped, 4 passed",
  ]);
  const second = page.locator(".cause details", { hasText: "TestTotal" }).nth(1);
  await second.locator("summary").click();
  await second.getByRole("link").click();
  await showsDetailsOf(page, "TestTotal");
  assert.equal(await hashOf(page), `#test=${BASIC}::TestTotal&nth=2`);
  assert.match(await page.textContent(".trail"), /module\.json\.log/);
});

pageTest("every row has its own link", "namesakes.html", { hash: "#status=pass" }, async (page) => {
  const rows = ["s", "a::b", "a", "a", "s::a", "b"];
  await showsRows(page, rows);
  const visited = new Set();
  for (let left = rows.length; left; left--) {
    await page.keyboard.press("j");
    visited.add(await page.getByRole("tree").getAttribute("aria-activedescendant"));
  }
  assert.equal(visited.size, rows.length);
});

pageTest("the keyboard does it all", "module.html", {}, async (page) => {
  const press = async (key, name) => {
    await page.keyboard.press(key);
    await showsDetailsOf(page, name);
  };
  await page.getByRole("searchbox").waitFor();
  await press("n", "TestTotal");
  await press("n", "TestDiff");
  await press("n", "[build failed]");
  await press("p", "TestDiff");
  await press("ArrowDown", "TestAdd");
  await press("k", "TestDiff");
  await press("ArrowLeft", BASIC);
  await press("ArrowLeft", BASIC);
  await press("ArrowDown", `${SHOP}/nobuild`);
  await press("End", `${SHOP}/notests`);
  await press("Home", BASIC);
  await press("ArrowRight", BASIC);
  await press("ArrowRight", "TestTotal");
  await page.keyboard.type("/nothing like it");
  await showsRows(page, []);
  await page.keyboard.press("Escape");
  await page.keyboard.type("region");
  await showsRows(page, [`${SHOP}/green`, "TestRecover"]);
  await press("Enter", "TestRecover");
});
