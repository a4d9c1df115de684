// The history's page. e2e/test_history_page.py writes the pages.
import assert from "node:assert/strict";
import { eventually, pageTest } from "./harness.js";

const names = (page) => page.locator(".rows .name b").allTextContents();
// Planted tests are named for their kind, as in TestFlaky12.
const kinds = async (page) => (await names(page)).map((name) => name.replace(/^Test|\d+$/g, ""));
const twice = (...items) => items.flatMap((item) => [item, item]);

pageTest("opens on the most urgent tests, and draws few", "nightly.html", {}, async (page) => {
  await eventually(
    async () => (await kinds(page)).slice(0, 11),
    [...twice("Broken", "Flaky", "Slowing", "Mended", "Removed"), "Steady"],
  );
  assert.equal(await page.textContent("h1"), "2 broken, 2 flaky, 2 slower");
  assert.ok((await names(page)).length < 40);
  assert.equal(await page.locator(".rows .sparkline.slower").count(), 2);
});

pageTest("filters, searches and sorts", "nightly.html", {}, async (page) => {
  await page.getByRole("button", { name: "2 slower" }).click();
  await page.getByRole("button", { name: "2 gone" }).click();
  await eventually(() => kinds(page), twice("Slowing", "Removed"));
  await page.getByRole("searchbox").fill("CONNECTION refused");
  await page.getByText("No test matches.").waitFor();
  await page.getByRole("button", { name: "2 flaky" }).click();
  await eventually(() => kinds(page), twice("Flaky"));
  await page.reload();
  await page.getByLabel("Order").selectOption("Highest score");
  await eventually(async () => (await kinds(page))[0], "Flaky");
});

pageTest(
  "draws a cell for each run of the window, or all runs",
  "nightly.html",
  {},
  async (page) => {
    const strip = page.locator(".rows .strip").first();
    const cells = await strip.locator("path").evaluateAll((all) => all.map((one) => one.outerHTML));
    assert.equal(cells.join().match(/M\d/g).length, 50);
    await page.getByLabel("Runs shown").selectOption("All 150 runs");
    const { width } = await strip.boundingBox();
    await strip.hover({ position: { x: 1, y: 5 } });
    assert.equal(await strip.getAttribute("title"), "run-0.log: passed");
    await strip.hover({ position: { x: width - 1, y: 5 } });
    assert.equal(await strip.getAttribute("title"), "run-149.log: failed");
  },
);

pageTest("the chart tells of the run under the pointer", "nightly.html", {}, async (page) => {
  await page.waitForSelector(".rows .row");
  await page.hover("#rate svg", { position: { x: 1, y: 20 } });
  assert.equal(await page.textContent("#rate h2 small"), "run-0.log: 0 of 1,000 failed");
});

pageTest("the keyboard opens a test, which has an address", "nightly.html", {}, async (page) => {
  for (const key of ["End", "Home", "ArrowDown", "ArrowDown", "Enter"]) {
    await page.press(".rows", key);
  }
  const name = (await names(page))[2];
  await eventually(() => page.textContent("dialog h2"), name);
  await page.reload();
  assert.equal(await page.textContent("dialog h2"), name);
  assert.match(
    await page.textContent("dialog .command"),
    /^go test -shuffle=\d+ example.com\/shop/,
  );
  await page.keyboard.press("Escape");
  await eventually(() => page.evaluate("location.hash"), "");
});

pageTest(
  "reads well without scripts",
  "nightly.html",
  { javaScriptEnabled: false },
  async (page) => {
    const labels = await page.locator("tbody .badge").allTextContents();
    assert.deepEqual(labels, twice("broken", "flaky", "stable, slower", "fixed", "gone"));
    assert.equal(await page.locator("#causes li").count(), 3);
    assert.ok(await page.isVisible("#rate path"));
  },
);

const phone = { viewport: { width: 360, height: 700 }, colorScheme: "dark" };
pageTest("fits a phone", "nightly.html", phone, async (page) => {
  await page.click(".rows .row");
  await page.waitForSelector("dialog[open]");
  for (const selector of ["html", ".rows", "dialog"]) {
    assert.ok(await page.$eval(selector, (box) => box.scrollWidth <= box.clientWidth), selector);
  }
});

pageTest("markup stays text", "markup.html", {}, async (page) => {
  await page.click(".rows .row");
  assert.equal(await page.textContent("dialog li code"), "<img src=x onerror=alert(1)></script>");
  assert.equal(await page.textContent("dialog .command"), "go test -shuffle=7");
  assert.equal(await page.locator("img").count(), 0);
});

pageTest("logs that name no test give a page", "unnamed.html", {}, async (page) => {
  await page.waitForSelector("button.theme");
  assert.equal(await page.textContent("h1"), "No test is broken, flaky or slower");
});
