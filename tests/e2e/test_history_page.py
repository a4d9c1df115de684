"""The history's page, in a browser."""
from browser import run_in_browser
from harness import run, zoo_log
from seeded_history import write_history

MARKUP = "<img src=x onerror=alert(1)></script>"


def test_page(tmp_path):
    write_history(tmp_path / "nightly", 150, 1000, planted=2, form="text")
    run("-o", f"history:{tmp_path}/nightly.html", tmp_path / "nightly", status=0)
    run("-o", f"history:{tmp_path}/unnamed.html", zoo_log("green.plain"), status=0)
    log = f"-test.shuffle 7\n--- FAIL: Test{MARKUP.replace(' ', '_')} (0.00s)\n"
    log += f"    a_test.go:1: {MARKUP}\nFAIL\nFAIL\t$(shop)\t0.1s\n"
    run("-o", f"history:{tmp_path}/markup.html", stdin=log, status=0)
    run_in_browser("history.test.js", tmp_path)
