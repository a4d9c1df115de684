"""Writes the reports that the scripts of tests/browser drive in Chromium."""
import json
import random

import pytest
from browser import run_in_browser
from harness import run, zoo_log
from report import junit_failures

JENKINS_POLICY = "default-src 'none'; img-src 'self'; style-src 'self'"
COLOURS = "".join(f"\x1b[{code}mcode {code}\x1b[0m\n" for code in [*range(30, 38), 41, 97, 107])


def go_test(name, result="PASS", seconds=0.0, lines=()):
    output = "".join(f"    x_test.go:1: {line}\n" for line in lines)
    return f"=== RUN   {name}\n{output}--- {result}: {name} ({seconds:.2f}s)\n"


def go_package(name, tests):
    text = "".join(tests)
    verdict = "FAIL\nFAIL" if "--- FAIL" in text else "PASS\nok  "
    return f"{text}{verdict}\t{name}\t1.000s\n"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    for name in "module bytes benchonecpu flaky cover shuffle panics subtests race".split():
        run("-o", folder / f"{name}.html", zoo_log(f"{name}.json"))
    nightly = folder / f"{'nightly_' * 12}module.json.log"
    nightly.write_bytes(zoo_log("module.json").read_bytes())
    run("-o", folder / "runs.html", zoo_log("basic.json"), nightly)
    shop = [
        go_test("TestQuick", seconds=0.1),
        go_test("TestSlow", seconds=2.5),
        go_test("TestIt's(odd)", "FAIL", 1),
        go_test("TestColours", lines=[COLOURS + "\x1b[1;38;2;255;255;0mbold \x1b[38;5;17mnavy"]),
    ]
    run("-o", folder / "shop.html", "-p", "commit=9fceb02", stdin=go_package("shop", shop))
    classes = "".join(f'<testcase classname="{c}" name="{n}"/>' for c, n in ["Ax", "By", "Ay"])
    run("-o", folder / "classes.html", stdin=f'<testsuite name="pytest">{classes}</testsuite>')
    first = '<testcase name="a::b"/><testcase name="a"/><testcase name="a"/>'
    suites = f'<testsuite name="s">{first}</testsuite><testsuite name="s::a"><testcase name="b"/>'
    run("-o", folder / "namesakes.html", stdin=f"<testsuites>{suites}</testsuite></testsuites>")
    policy = f'<head><meta http-equiv="Content-Security-Policy" content="{JENKINS_POLICY}">'
    page = (folder / "module.html").read_bytes()
    (folder / "jenkins.html").write_bytes(page.replace(b"<head>", policy.encode(), 1))
    return folder


@pytest.mark.parametrize("subject", ["navigation", "content", "looks"])
def test_report(pages, subject):
    run_in_browser(f"report-{subject}.test.js", pages)


def test_large_reports(tmp_path):
    rng = random.Random(5)
    packages = (
        go_package(
            f"big/p{p}",
            (
                go_test(f"TestN{p}x{i}", lines=[f"id {p}-{i} é"], seconds=i / 100)
                for i in range(500)
            ),
        )
        for p in range(100)
    )
    run("-o", tmp_path / "many.html", stdin="".join(packages))
    assert (tmp_path / "many.html").stat().st_size < 2_000_000

    lines = [f"line {i} é {rng.getrandbits(64):x}" for i in range(40_000)]
    loud = go_package(
        "loud", [go_test("TestLoud", "FAIL", lines=lines), go_test("TestAfter", lines=["after"])]
    )
    run("-o", tmp_path / "loud.html", stdin=loud)
    flood = [f"line {i} {'x' * 900}" for i in range(20_000)]
    huge = go_package("loud", [go_test("TestLoud", "FAIL", lines=flood)])
    run("-q", "-o", tmp_path / "huge.html", stdin=huge)
    (tmp_path / "loud.txt").write_text("".join(f"    x_test.go:1: {line}\n" for line in lines))

    causes = [("".join(rng.choices("ghijklmnop", k=12)), "") for _ in range(2000)]
    failures = causes + [(f"got {i}", "") for i in range(400)]
    run("-o", tmp_path / "causes.html", stdin=junit_failures(failures))
    run_in_browser("report-scale.test.js", tmp_path)

    figures = json.loads(run_in_browser("measure.js", tmp_path, tmp_path / "many.html", "N7x"))
    assert figures["matches"] == "500 of 50,000 tests"
    assert 100 < figures["elements"] < 10_000
