// Prints as JSON how quickly a report opens and searches: node measure.js REPORT [QUERY]
import { launch, visit } from "./chromium.js";

const [file, query = "test 7"] = process.argv.slice(2);
if (!file) throw new Error("usage: node measure.js REPORT [QUERY]");

// Runs in the page, from before its own script. A time ends with the frame that shows the result.
function stopwatch() {
  const painted = () =>
    new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  window.timeOf = (selector) =>
    new Promise((done) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        done(painted());
      });
      observer.observe(document, { subtree: true, attributes: true });
    });
  window.usable = window.timeOf("body[data-view]");
}

async function search(text) {
  const box = document.querySelector("input[type=search]");
  const answered = window.timeOf("#tree[aria-busy=false]");
  const start = performance.now();
  box.value = text;
  box.dispatchEvent(new Event("input"));
  return (await answered) - start;
}

const browser = await launch();
try {
  // A browser's first page also pays for starting its processes and loading fonts.
  await (await visit(browser, file)).page.close();
  const { page, faults } = await visit(browser, file, { initScript: stopwatch });
  const countElements = () => page.evaluate(() => document.querySelectorAll("*").length);
  const usable = await page.evaluate(() => window.usable);
  const elementsAtFirst = await countElements();
  // As a person would: into the box, a moment's pause, then the query.
  await page.focus("input[type=search]");
  await page.waitForTimeout(500);
  const searchTime = await page.evaluate(search, query);
  if (faults.length) throw new Error(faults.join("\n"));
  const figures = {
    usable_ms: Math.round(usable),
    search_ms: Math.round(searchTime),
    elements: Math.max(elementsAtFirst, await countElements()),
    matches: await page.textContent("#matches"),
  };
  console.log(JSON.stringify(figures));
} finally {
  await browser.close();
}
