// Opens pages from disk in the Chromium on PATH, and notes whatever a page should never do.
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export function launch() {
  const lookUp = "command -v chromium || command -v chromium-browser";
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", lookUp], { encoding: "utf8" }).trim(),
    // Chromium's sandbox refuses to run as root.
    chromiumSandbox: process.getuid() !== 0,
    args: ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"],
  });
}

// Returns the page and its `faults`: console errors, exceptions, dialogs and requests so far.
// `initScript` runs before the page's own. Other options than it and `hash` go to Playwright's
// newPage, such as viewport and colorScheme.
export async function visit(browser, file, { hash = "", initScript, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const url = pathToFileURL(file).href;
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => {
    faults.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  if (initScript) await page.addInitScript(initScript);
  await page.goto(url + hash);
  return { page, faults };
}
