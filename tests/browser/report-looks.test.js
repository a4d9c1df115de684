// The HTML report can be read in both themes, and on a phone.
import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { linkTo, showsDetailsOf } from "./report.js";

const VIEWS = [
  ["module.html", {}],
  ["runs.html", {}],
  ["benchonecpu.html", {}],
  ["flaky.html", linkTo("example.com/shop/flaky::TestSometimes")],
  ["panics.html", { hash: "#q=price&test=example.com/shop/panics::TestLookup/missing" }],
  ["shop.html", linkTo("shop::TestColours")],
  ["bytes.html", {}],
];
const PHONE = { viewport: { width: 360, height: 740 } };

// Runs in the page: each visible text with its contrast, as WCAG defines it.
function contrasts() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const paint = (colours) => {
    for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) =>
      byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const layers = (node) =>
    node ? [...layers(node.parentElement), getComputedStyle(node).backgroundColor] : [];
  const hasText = (node) => [...node.childNodes].some((child) => child.data?.trim());
  return [...document.querySelectorAll("body *")]
    .filter((node) => hasText(node) && node.checkVisibility())
    .map((node) => {
      const ratio = paint(layers(node)) / paint([getComputedStyle(node).color]);
      return [node.textContent, Math.max(ratio, 1 / ratio)];
    });
}

async function settle(page) {
  await page.getByRole("searchbox").waitFor();
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
}

const backgroundOf = (page) => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);

for (const [file, options] of VIEWS) {
  pageTest(`${file} has contrast in both themes, and fits a phone`, file, options, async (page) => {
    await settle(page);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const measured = await page.evaluate(contrasts);
      assert.ok(measured.length > 15);
      assert.deepEqual(
        measured.filter(([, ratio]) => ratio < 4.5),
        [],
        colorScheme,
      );
    }
    await page.setViewportSize(PHONE.viewport);
    assert.equal(await page.$eval("html", (html) => html.scrollWidth), PHONE.viewport.width);
  });
}

pageTest(
  "the switch overrules the system",
  "module.html",
  { colorScheme: "dark" },
  async (page) => {
    const dark = await backgroundOf(page);
    await page.getByRole("button", { name: "light and dark" }).click();
    const switched = await backgroundOf(page);
    await page.emulateMedia({ colorScheme: "light" });
    await page.reload();
    assert.notEqual(switched, dark);
    assert.equal(switched, await backgroundOf(page));
  },
);

pageTest("every cause is on the first screen", "module.html", {}, async (page) => {
  await settle(page);
  const last = await page.locator(".cause summary").last().boundingBox();
  assert.ok(last.y + last.height <= page.viewportSize().height, `it is at ${last.y}`);
});

pageTest("on a phone, details open over the tree and close", "module.html", PHONE, async (page) => {
  await page.getByRole("link", { name: "Tests", exact: true }).click();
  await page.getByRole("treeitem", { name: "TestDiff" }).click();
  await showsDetailsOf(page, "TestDiff");
  await page.getByRole("button", { name: "Close" }).click();
  assert.equal(await page.getByRole("region", { name: "Details" }).isVisible(), false);
});
