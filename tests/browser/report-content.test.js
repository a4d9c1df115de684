// What the HTML report shows of a test, with scripts and without.
import assert from "node:assert/strict";
import { eventually, pageTest } from "./harness.js";
import { linkTo, shows, showsDetailsOf, texts } from "./report.js";

const SHOP = "example.com/shop";

async function assertSummaryReads(page) {
  const text = await page.innerText("body");
  const failures = ["TestTotal", "tax is 7, want 6", "+ pear", "missingHelper", "never came up"];
  for (const part of ["4 of 9 tests failed", "1 skipped", "Where scripts may run", ...failures]) {
    assert.ok(text.includes(part), part);
  }
  assert.ok(text.length < 2000, "neither data nor source shows");
}

pageTest("without scripts", "module.html", { javaScriptEnabled: false }, assertSummaryReads);

pageTest("under Jenkins' policy", "jenkins.html", {}, async (page, faults) => {
  await assertSummaryReads(page);
  assert.equal(await page.evaluate(() => document.styleSheets.length), 0);
  for (const fault of faults.splice(0)) assert.match(fault, /Content Security Policy|^data:/);
});

pageTest("awkward bytes stay text", "bytes.html", {}, async (page) => {
  const expected = {
    TestColour: "red alert",
    TestControl: "nul ␀ bell ␇ latin \ufffd nonchar \ufffd still here",
    TestMarkup: ']]> </script><b>bold</b> & "quoted"',
    TestLong: `${"é".repeat(40000)} tail of the long line`,
    "TestNames/<i>#SKIP\\": "markup in a name",
  };
  await page.getByRole("searchbox").waitFor();
  assert.deepEqual(await texts(page, ".cause summary b"), Object.keys(expected));
  assert.ok((await texts(page, ".cause h3")).includes(expected.TestMarkup));
  for (const [name, output] of Object.entries(expected)) {
    await page.keyboard.press("n");
    await showsDetailsOf(page, name);
    assert.equal((await page.textContent("#details pre")).replace(/^\S+ /, ""), output);
  }
  assert.deepEqual(await texts(page, "i, pre b, h3 b"), []);
});

pageTest("colours", "shop.html", linkTo("shop::TestColours"), async (page) => {
  const styleOf = (text) =>
    page.locator("pre").getByText(text, { exact: true }).getAttribute("style");
  assert.equal(await styleOf("code 31"), "--ink:#d7263d");
  assert.equal(await styleOf("code 41"), "--paper:#d7263d");
  assert.equal(await styleOf("bold"), "font-weight:bold;--ink:rgb(255,255,0)");
  assert.equal(await styleOf("navy"), "font-weight:bold;--ink:rgb(0,0,95)");
});

pageTest("a diff", "module.html", linkTo(`${SHOP}/basic::TestDiff`), async (page) => {
  await shows(page, "#details .removed", ["    - apple\n"]);
  await shows(page, "#details .added", ["    + pear\n"]);
});

pageTest("the project's frames stand out of a stack", "panics.html", {}, async (page) => {
  await page.locator(".log .crash").waitFor();
  const lines = await texts(page, ".log pre > span:not([class])");
  assert.deepEqual(lines.join("").match(/\S+\.go:\d+|\w+\.func\d/g), [
    "TestLookup.func2",
    `/home/ci/go/src/${SHOP}/panics/panics_test.go:9`,
  ]);
});

pageTest("attempts", "flaky.html", linkTo(`${SHOP}/flaky::TestSometimes`), async (page) => {
  await shows(page, "#details .badge", ["failed", "flaky"]);
  await shows(page, "#details summary b", ["Attempt 1", "Attempt 2", "Attempt 3"]);
  await shows(page, "#details [open] pre", ["flaky_test.go:10: only the second try fails"]);
});

pageTest("coverage", "cover.html", linkTo(`${SHOP}/green`), async (page) => {
  await shows(page, "#suites .badge", ["66.7% covered", "0.0% covered"]);
  await shows(page, ".properties > *", ["coverage", "66.7%"]);
});

pageTest("the shuffle seed", "shuffle.html", linkTo(`${SHOP}/green::TestTwice`), async (page) =>
  assert.match(await page.textContent("#details .facts"), /shuffle seed \d+/),
);

for (const [file, test, command] of [
  ["subtests", "TestCheckout/card/visa", "-run '^TestCheckout$/^card$/^visa$'"],
  ["flaky", "TestSometimes", "-run '^TestSometimes$' -count=3"],
  ["race", "TestCounter", "-race -run '^TestCounter$'"],
]) {
  pageTest(`the command for ${test}`, `${file}.html`, linkTo(`${SHOP}/${file}::${test}`), (page) =>
    shows(page, "#details .command code", [`go test ${command} ${SHOP}/${file}`]),
  );
}

pageTest(
  "a command is quoted, and can be copied",
  "shop.html",
  linkTo("shop::TestIt's(odd)"),
  async (page) => {
    await page.locator("#details .command").getByRole("button").click();
    await page.getByRole("searchbox").press("Control+V");
    const command = String.raw`go test -run '^TestIt'\''s\(odd\)$' shop`;
    await eventually(() => page.getByRole("searchbox").inputValue(), command);
  },
);

pageTest("a property of all suites", "shop.html", {}, (page) =>
  shows(page, "#facts li:last-child", ["commit 9fceb02"]),
);

pageTest("the slowest tests", "shop.html", {}, async (page) => {
  await shows(page, "#slowest .time", ["2.5s", "1s", "100ms"]);
  const widths = await page.$$eval("#slowest .bar > *", (bars) =>
    bars.map((bar) => bar.style.width),
  );
  assert.deepEqual(widths, ["100%", "40%", "4%"]);
  assert.equal(await page.locator("#timeline").count(), 0);
});

pageTest("the timeline", "module.html", {}, (page) =>
  shows(page, "#timeline a", [`${SHOP}/basic`, `${SHOP}/green`, `${SHOP}/mainbefore`]),
);

pageTest("benchmarks", "benchonecpu.html", {}, async (page) => {
  await page.getByRole("table").waitFor();
  const units = ["time/op", "MB/s", "B/op", "allocs/op", "misses/op"];
  await shows(page, "thead th", ["Benchmark", ...units, "Samples", "Iterations"]);
  await shows(page, "tbody tr:first-child > :nth-child(-n+2)", ["Plain", "60.7ns ±21%"]);
});
