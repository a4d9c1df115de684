"""Runs a script of tests/browser on pages that a test has written:

    def test_page(tmp_path):
        run("-o", tmp_path / "module.html", zoo_log("module.json"))
        run_in_browser("report.test.js", tmp_path)

tests/browser/harness.js shows the script's side.
"""
import os
import shutil
import subprocess

import pytest
from harness import ROOT


def run_in_browser(script, pages, *args):
    """Returns what the script printed. Without a browser it skips the test, except in CI."""
    needs = {
        "Chromium": shutil.which("chromium") or shutil.which("chromium-browser"),
        "Node.js": shutil.which("node"),
        "`npm ci` in tests/": (ROOT / "tests/node_modules/playwright-core").exists(),
    }
    missing = [name for name, found in needs.items() if not found]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs " + ", ".join(missing))
    done = subprocess.run(
        ["node", ROOT / "tests/browser" / script, *args],
        env={**os.environ, "PAGES": str(pages)},
        capture_output=True,
        text=True,
        timeout=600,
    )
    if done.returncode:
        pytest.fail(done.stdout + done.stderr, pytrace=False)
    return done.stdout
