"""The console writer: live results, the closing report, colour, and output that stays text."""
import os
import pty
import re
import select
import subprocess

import pytest
from golog import event, result, suite
from harness import TESTCONV, cases_of, run, zoo_log

COMMANDS = "::error::a\n \u00a0::stop-commands::b\nc ##[group]d ###vso[task.complete]e\n"


def shown(*args, style="packages", **options):
    return run("-t", "console", "-O", f"console.style={style}", *args, **options).stdout.decode()


def on_terminal(log, **environment):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    subprocess.run([TESTCONV], input=log.encode(), stdout=theirs, env=environment, timeout=60)
    text = b""
    while b" in 1 suite" not in text:
        text += os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    return text.decode()


def test_the_whole_report():
    log = suite(
        result("TestQuick"),
        result("TestSlow", seconds=2),
        result("TestSum", "fail", "    sum_test.go:7: got 1\n        want 2\n", seconds=0.5),
        result("TestLater", "skip", "    sum_test.go:9: no network\n"),
    )
    assert shown(stdin=log, status=1) == (
        "FAIL  pkg  1 failed, 2 passed, 1 skipped (1.00s)\n"
        "\nFailures\n"
        "\nFAIL  pkg TestSum (500ms)\n"
        "        sum_test.go:7: got 1\n"
        "            want 2\n"
        "\nSkipped\n"
        "  pkg TestLater: no network\n"
        "\nSlowest\n"
        "    2.00s  pkg TestSlow\n"
        "    500ms  pkg TestSum\n"
        "\nFAILED: 1 failed, 2 passed, 1 skipped; 4 tests in 1 suite, 1.00s\n"
    )


@pytest.mark.parametrize("by_command", [[], ["--", "cat"]])
@pytest.mark.parametrize(
    "style, log, expected",
    [
        ("packages", suite(result("TestA")), "ok    pkg  1 passed"),
        ("tests", event("start") + result("TestA"), "PASS  pkg TestA\n"),
        ("tests", "=== RUN   TestA\n--- PASS: TestA (0.00s)\n", "PASS  TestA\n"),
        ("dots", event("start") + result("TestA", "fail"), "F"),
        ("testdox", event("start") + result("TestParseURLPath"), "pkg\n  ✓ Parse URL path\n"),
    ],
)
def test_a_result_shows_before_the_next_line_arrives(style, log, expected, by_command, tmp_path):
    command = [TESTCONV, "-o", tmp_path / "r.xml", "-O", f"console.style={style}", *by_command]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as live:
        live.stdin.write(log.encode())
        assert select.select([live.stdout], [], [], 30)[0], "nothing was shown"
        assert live.stdout.read(4096).decode().startswith(expected)


@pytest.mark.parametrize("mode", ["json", "v", "plain"])
@pytest.mark.parametrize("name", "subtests parallel panics timeout nobuild bench fuzz".split())
def test_there_is_one_dot_for_each_case_that_counts(name, mode):
    log = zoo_log(f"{name}.{mode}")
    marks = {"pass": ".", "fail": "F", "error": "F", "skip": "s"}
    dots = shown(log, style="dots").partition("\n\n")[0].replace("\n", "")
    # A failure can turn out to be a crash after it has been shown.
    assert sorted(dots.replace("E", "F")) == sorted(marks[case.status] for case in cases_of(log))


def test_the_slowest_are_in_order_and_as_many_as_asked():
    log = suite(*(result(f"Test{n}", seconds=n) for n in (3, 9, 1, 7, 8, 2)))
    assert re.findall(r"Test(\d)", shown("-O", "console.slowest=3", stdin=log)) == ["9", "8", "7"]
    assert "Slowest" not in shown("-O", "console.slowest=0", stdin=log)


def test_benchmarks_show_their_median():
    log = "pkg: p\n" + "".join(f"BenchmarkA 10 {n} ns/op 8 B/op\n" for n in (0.1, 0.2, 9, 0.05))
    assert "Benchmarks\n  p BenchmarkA: 0.15 ns/op, 8 B/op\n" in shown(stdin=log, status=0)


def test_a_message_that_is_not_in_the_output_is_shown():
    log = '<testsuite name="s"><testcase classname="Cart" name="t"><failure message="too big"/>'
    assert "FAIL  s Cart t\n    too big\n" in shown(stdin=log + "</testcase></testsuite>")


def test_a_forgiven_test_shows_its_failure_and_the_run_passes():
    log = suite(result("TestA", "fail", "    a_test.go:1: unlucky\n")) + suite(result("TestA"))
    text = shown("--merge-reruns", stdin=log, status=0)
    assert "unlucky" in text.partition("FLAKY pkg TestA [2 attempts]")[2]
    assert "PASSED: 1 passed (1 flaky); 1 test in 1 suite" in text


def test_a_terminal_gets_colours_and_no_other_sequence():
    log = suite(result("TestA", "fail", "\x1b[35mpink \x1b[2J\x1b]0;title\x07\x9b1A\x08 end\n"))
    text = on_terminal(log)
    assert re.search(r"\x1b\[35mpink .* end\r\n\x1b\[0m", text)
    assert not re.search(r"[\x00-\x09\x0e-\x1f\x7f-\x9f]", re.sub(r"\x1b\[\d+m", "", text))
    assert "\x1b" not in on_terminal(log, NO_COLOR="1") + shown(stdin=log)
    assert "\x1b[31m" in shown("-O", "console.color=always", stdin=log)


@pytest.mark.parametrize("style", ["tests", "testdox"])
@pytest.mark.parametrize("colour", ["always", "never"])
def test_no_workflow_command_gets_through(style, colour):
    output = COMMANDS + "f\r::error::g\n:\x1b[0m:error::h #\x1b[1m#[i] std::map[j]\n"
    output += "".join("k" * (n % 7) + "##[l]\n" for n in range(30000))
    package = "::error::##[p]"
    log = suite(
        result("Test##[a]", "fail", output, package, seconds=1),
        result("Test##vso[b]", "skip", "    a_test.go:1: ##[c]\n", package),
        package=package,
    )
    text = shown("-O", f"console.color={colour}", stdin=log, style=style)
    text = re.sub(r"\x1b\[\d+m", "", text)
    assert not re.search(r"^\s*::|##\w*\[", text, re.MULTILINE)
    assert ":\\:stop-commands::b" in text and "std::map[j]" in text


def test_a_suites_line_has_its_coverage_and_seed():
    assert "  coverage 66.7%" in shown(zoo_log("cover.json"))
    assert re.search(r"  shuffle \d+", shown(zoo_log("shuffle.json")))


def test_a_folded_or_cut_message_is_not_repeated():
    assert shown(zoo_log("basic.json")).count("apple") == 1
    assert sum("éé" in line for line in shown(zoo_log("bytes.json")).splitlines()) == 1
