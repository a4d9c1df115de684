// What the browser tests share. They run under node:test, started by e2e/browser.py:
//
//     pageTest("finds a test", "module.html", { colorScheme: "dark" }, async (page) => { ... });
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { launch, visit } from "./chromium.js";

const browser = await launch();
after(() => browser.close());

// `file` is one that the Python test wrote, and `options` are those of `visit`. The test also fails
// on any console error, exception, dialog or network request that `body` leaves in `faults`.
export function pageTest(name, file, options, body) {
  test(name, async () => {
    const { page, faults } = await visit(browser, join(process.env.PAGES, file), options);
    try {
      await body(page, faults);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}

// Asserts that `read()` comes to give `expected`.
export async function eventually(read, expected) {
  for (let tries = 0; tries < 400 && !isDeepStrictEqual(await read(), expected); tries++) {
    await setTimeout(25);
  }
  assert.deepEqual(await read(), expected);
}
