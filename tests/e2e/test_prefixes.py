"""Finding the tests in a saved CI log: detection, encodings, prefixes and streams."""
import os
import select
import signal
import subprocess
import xml.etree.ElementTree as ET

import pytest
from harness import TESTCONV, cases_of, junit_cases, run, zoo_log
from test_plugins import build

STAMP = "2026-03-01T10:00:01.1234567Z "
NOTE = "\x1b[8mha:////4PbQ0c2hvcA==\x1b[0m"


def go_log(package="shop", verdict="FAIL", printed=()):
    return [
        "=== RUN   TestPay",
        *printed,
        f"    pay_test.go:7: from {package}",
        "",
        f"--- {verdict}: TestPay (0.10s)",
        verdict,
        f"{'ok  ' if verdict == 'PASS' else 'FAIL'}\t{package}\t0.2s",
    ]


def text(lines, prefix=""):
    return "".join(f"{prefix}{line}\n" for line in lines)


def results(log, *args):
    return [(case.suite, case.status, case.text) for case in cases_of(*args, stdin=log)]


def streams(log):
    suites = ET.fromstring(run("-t", "junit", stdin=log).stdout)
    found = ((s.get("name"), s.find("properties/property[@name='stream']")) for s in suites)
    return [(name, None if label is None else label.get("value")) for name, label in found]


PREFIXES = [
    STAMP,
    "\ufeff" + STAMP,
    "2026-03-01T10:00:01.123456Z 01O ",
    "[2026-03-01T10:00:01.123Z] ",
    "2026-03-01 10:00:01 ",
    "[10:00:01] ",
    "10:00:01 ",
    "10:00:01  ",
    "00:00:01.250 ",
    NOTE,
    "section_end:1772359201:prepare\r\x1b[0K",
    "[linux] ",
    "[pod/shop-7d9/tests] ",
    "tests-1  | ",
    "\x1b[36mtests-1  | \x1b[0m",
    "\x1b[36mtests_1  |\x1b[0m ",
    "#12 3.456 ",
    f"unit\tRun tests\t{STAMP}",
    f"{STAMP}tests-1  | ",
    f"tests-1  | {STAMP}",
    "[2026-03-01T10:00:01.123Z] [linux] #7 0.250 ",
]


@pytest.mark.parametrize("prefix", PREFIXES)
def test_a_prefix_changes_no_result(prefix):
    log = go_log(printed=[STAMP + "own time", "[own] label", "own | service", "\x1b[31mred\x1b[0m"])
    assert results(text(["+ make test", *log], prefix)) == results(text(["+ make test", *log]))


@pytest.mark.parametrize("prefix", [STAMP, "[INFO] ", "10:00:01 ", "web-1  | ", "#3 0.100 "])
def test_what_a_test_prints_stays_whole(prefix):
    printed = [prefix + line.replace("Pay", "Inner") for line in go_log("inner") + ["ok 1 - up"]]
    (case,) = cases_of(stdin=text(go_log(verdict="PASS", printed=printed)))
    assert case.status == "pass"
    assert all(line in case.text for line in printed)


def test_what_is_printed_before_any_result_stays_whole():
    printed = [STAMP + "connecting", "[INFO] connected", "db | ready"]
    report = run("-t", "junit", stdin=text(printed + go_log()[3:])).stdout.decode()
    assert text(printed) in report


def test_interleaved_streams_never_mix():
    logs = {"linux": go_log("a"), "mac": go_log("b", "PASS"), "lint": ["clean"] * 6}
    lines = [f"{STAMP}[{label}] {log[at]}" for at in range(6) for label, log in logs.items()]
    assert results(text(lines)) == results(text(logs["linux"] + logs["mac"]))
    assert streams(text(lines)) == [("a", "linux"), ("b", "mac")]


def test_prefixed_stages_follow_a_plain_one():
    log = text(go_log("a", "PASS")) + text(go_log("b"), "[mac] ") + text(go_log("c"), STAMP)
    assert streams(log) == [("a", None), ("b", "mac"), ("c", None)]
    assert [status for _, status, _ in results(log)] == ["pass", "fail", "fail"]


def test_each_stream_has_its_own_format():
    log = text(go_log("a", "PASS")) + text(["1..1", "not ok 1 - b"], "bats | ")
    assert [status for _, status, _ in results(log)] == ["pass", "fail"]


def test_a_stream_that_shows_only_a_crash_counts():
    log = text(go_log("a", "PASS"), "a | ") + text(["panic: test timed out after 1s"], "b | ")
    assert [status for _, status, _ in results(log + "db | PASS\n")] == ["pass", "error"]


def test_a_line_without_its_stamp_is_kept():
    first, *rest = go_log()
    (case,) = cases_of(stdin=f"{STAMP}{first}\nwrapped\n" + text(rest, STAMP))
    assert "wrapped" in case.text


def test_the_recap_of_a_failed_build_step_is_not_counted():
    step = text(go_log(printed=["------", " > [printed]:"]), "#9 1.500 ")
    recap = "------\n > [test 4/4] RUN go test -v ./...:\n" + step + "------\n"
    assert results(step + "#9 ERROR: exit code: 1\n" + recap + step) == results(step) * 2


@pytest.mark.parametrize("prefix", ["", STAMP, f"unit\tRun tests\t{STAMP}"])
def test_githubs_error_marker_hides_nothing(prefix):
    log = ["# cart", "./a.go:3:1: undefined: x", "FAIL\tcart [build failed]", *go_log()]
    marked = ["##[error]" * (".go:" in line or "FAIL" in line) + line for line in log]
    assert results(text(marked, prefix)) == results(text(log))
    assert "undefined: x" in cases_of(stdin=text(marked, prefix))[0].message


@pytest.mark.parametrize("size", [1, 7, 40])
@pytest.mark.parametrize("name", ["basic.v", "basic.json"])
def test_gitlabs_parts_of_a_line_are_joined(name, size):
    log = zoo_log(name).read_text()
    parts = [
        f"2026-03-01T10:00:01.123456Z 01O{'+' if at else ' '}{line[at : at + size]}"
        for line in log.splitlines()
        for at in range(0, len(line) or 1, size)
    ]
    assert results(text(parts)) == results(log)


def test_a_part_from_another_of_gitlabs_outputs_is_not_joined():
    log = ["01O 1..2", "01O ok 1 - a", "01E+warning", "01O not ok 2", "01O+ - b"]
    cases = cases_of(stdin=text(log, "2026-03-01T10:00:01.123456Z "))
    assert [case.name for case in cases] == ["a", "b"]


def test_a_prefix_dates_the_results():
    suite = ET.fromstring(run("-t", "junit", stdin=text(go_log(), STAMP)).stdout)[0]
    assert suite.get("timestamp").startswith("2026-03-01T10:00:01")


def test_tests_are_found_after_megabytes_under_countless_labels():
    chatter = text(f"[{n}] compiling {'x' * 100}" for n in range(40_000))
    broken = ["# shop", "./pay.go:3:1: undefined: total"]
    log = text(broken, "[unit] ") + chatter + "[unit] FAIL\tshop [build failed]\n"
    (case,) = cases_of(stdin=log)
    assert "undefined: total" in case.text and "compiling" not in case.text


def test_streams_with_tests_have_a_limit():
    log = text(f"[{n}] ok  \tshop/{n}\t0.1s" for n in range(2001))
    assert "stdin:2001: more than 2000 labels" in run(stdin=log, status=2).stderr
    run("--strip-prefix", r"\[[0-9]+] ", stdin=log, status=0)


def test_a_long_line_stays_in_its_stream():
    log = text(go_log(printed=["é" * 3_000_000]), "a | ") + text(["x" * 5_000_000], "db | ")
    (case,) = cases_of(stdin=log)
    assert case.text.count("é") >= 3_000_000 and "xx" not in case.text


def test_own_prefix_and_none():
    log = text(go_log(), "agent-7> ")
    assert results(log, "--strip-prefix", "agent-[0-9]+> ") == results(text(go_log()))
    tap = text(["TAP version 13", "1..1", "ok 1"], STAMP)
    run(stdin=tap, status=0)
    run("--keep-prefix", stdin=tap, status=2)


def test_a_named_format_gets_its_lines_without_prefixes():
    assert results(text(go_log(), STAMP), "-f", "gotext") == results(text(go_log()))


@pytest.mark.parametrize("encoding", ["latin1", "cp1252", "utf-16le", "utf-32be"])
def test_named_encoding(encoding):
    log = text(go_log(printed=["café"]))
    assert results(log.encode(encoding), "--encoding", encoding) == results(log)


@pytest.mark.parametrize("encoding", ["utf-16le", "utf-16be"])
def test_utf16_without_a_mark_needs_its_name(encoding):
    assert "--encoding" in run(stdin=text(go_log()).encode(encoding), status=2).stderr


@pytest.mark.parametrize("log", [go_log(), ["ok  \ta\t0.1s", "FAIL\tb\t0.1s"], ["1..1", "ok"]])
def test_lines_that_end_in_cr_alone_are_refused(log):
    assert "end in CR alone" in run(stdin=text(log).replace("\n", "\r"), status=2).stderr


def test_bad_utf8_gets_one_warning():
    done = run(stdin=text(go_log(printed=["café", "thé"])).encode("latin1"), status=1)
    assert done.stderr.count("--encoding") == 1
    assert "caf\ufffd" in junit_cases(done.stdout)[0].text


@pytest.mark.parametrize(
    "log, message",
    [
        ("", "stdin: the input is empty"),
        ("\ufeff\r\n", "stdin: the input is empty"),
        (
            "\nmake: no rule\nmore\n",
            'stdin:2: no test results recognised in the input that starts "make: no rule"',
        ),
    ],
)
def test_bad_input_gives_a_red_report(log, message):
    done = run(stdin=log, status=2)
    assert message in done.stderr
    assert [case.status for case in junit_cases(done.stdout)] == ["error"]


def test_a_live_pipe_is_answered_and_can_be_interrupted(tmp_path):
    command = [TESTCONV, "-o", "console:-", "-o", tmp_path / "report.xml"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(text(go_log(verdict="PASS"), STAMP).encode())
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 60)[0]
        assert b"shop" in os.read(process.stdout.fileno(), 4096)
        process.send_signal(signal.SIGTERM)
        process.wait(60)
    cases = junit_cases((tmp_path / "report.xml").read_bytes())
    assert [case.status for case in cases] == ["pass", "error"]


OWN_TIMES = """
#include <testconv/plugin.h>
static int bid(void *state, tc_str text) {
    return tc_str_ends(text, TC_STR("DONE")) ? TC_BID_SURE : TC_BID_MORE;
}
static void line(void *state, tc_source *source, const tc_line *line) {
    tc_suite *suite = tc_suite_open(source, TC_STR("own"));
    tc_case_finish(tc_case_add(suite, NULL, line->text), TC_PASS);
    tc_suite_close(suite);
}
static const tc_reader reader = {.name = "own", .summary = "own", .bid = bid, .line = line};
TC_PLUGIN(TC_READERS(&reader), NULL);
"""


@pytest.mark.parametrize("head", [[], ["header DONE"]])
def test_a_format_whose_lines_start_with_a_time_keeps_it(head, tmp_path):
    lines = head + [f"{STAMP}{n} DONE" for n in range(3)]
    cases = cases_of("--plugin", build(tmp_path, OWN_TIMES), stdin=text(lines))
    assert [case.name for case in cases] == lines


PREFIX_AND_TIME = """
#include <testconv/plugin.h>
static int bid(void *state, tc_str text) {
    return tc_str_equal(text, TC_STR("DONE")) ? TC_BID_SURE : TC_BID_MORE;
}
static void line(void *state, tc_source *source, const tc_line *line) {
    tc_buf told = {0};
    long long time = line->time == TC_UNSET ? -1 : line->time;
    tc_buf_printf(&told, "<%.*s> %lld", TC_ARG(line->prefix), time);
    tc_suite *suite = tc_suite_open(source, TC_STR("own"));
    tc_case *test = tc_case_add(suite, NULL, line->text);
    tc_case_write(test, TC_STDOUT, tc_buf_str(&told));
    tc_case_finish(test, TC_PASS);
    tc_suite_close(suite);
    tc_buf_free(&told);
}
static const tc_reader reader = {.name = "own", .summary = "own", .bid = bid, .line = line};
TC_PLUGIN(TC_READERS(&reader), NULL);
"""


def test_a_reader_is_given_the_prefix_and_its_time(tmp_path):
    plugin = build(tmp_path, PREFIX_AND_TIME)
    for prefix, nanoseconds in {
        "": -1,
        "[linux] ": -1,
        "10:00:01 ": -1,
        STAMP: 1772359201_123456700,
        f"{STAMP}##[error]": 1772359201_123456700,
        f"{STAMP}tests-1  | [2026-03-01T11:00:02+01:00] ": 1772359202_000000000,
    }.items():
        (case,) = cases_of("--plugin", plugin, stdin=f"{prefix}DONE\n")
        assert (case.name, case.text.strip()) == ("DONE", f"<{prefix}> {nanoseconds}")
