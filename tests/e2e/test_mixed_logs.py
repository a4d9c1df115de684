"""Several formats in one job's log."""
import itertools

import pytest
from harness import cases_of, run, zoo_log
from test_prefixes import STAMP, go_log, text


def go(verdict):
    return go_log("shop", verdict)


def quiet_go(verdict):
    return ["ok  \tshop\t0.1s"] if verdict == "PASS" else go(verdict)[3:]


def converted(format, lines):
    return run("-t", format, stdin=text(lines)).stdout.decode().splitlines()


def go_json(verdict):
    return converted("gojson", go(verdict))


def tap(verdict):
    return ["1..2", "ok 1 - starts", f"{'ok' if verdict == 'PASS' else 'not ok'} 2 - stops"]


def junit(verdict):
    failure = "" if verdict == "PASS" else "<failure message='no'>\nwhy\n</failure>"
    cases = f"  <testcase name='test_a'/>\n  <testcase name='test_b'>{failure}</testcase>"
    suite = f"<testsuite name='pytest'>\n{cases}\n</testsuite>"
    return f"<?xml version='1.0'?>\n<testsuites>\n{suite}\n</testsuites>".splitlines()


def ctrf(verdict):
    return "\n".join(converted("ctrf", junit(verdict))).replace("{", "{\n  ").splitlines()


def jsonl(verdict):
    return converted("jsonl", junit(verdict))


def outcomes(lines, *args, prefix="", **options):
    cases = cases_of(*args, stdin=text(lines, prefix), **options)
    return sorted((case.name, case.status) for case in cases)


GO, REPORTS = [go, quiet_go, go_json], [junit, ctrf, jsonl]
PAIRS = [*itertools.product(GO, [tap, *REPORTS]), *itertools.product([tap], GO + REPORTS)]


@pytest.mark.parametrize("first, second", PAIRS + list(itertools.product(REPORTS, [go, tap])))
@pytest.mark.parametrize("verdicts", [("PASS", "FAIL"), ("FAIL", "PASS"), ("PASS", "PASS")])
def test_each_format_counts(first, second, verdicts):
    parts = first(verdicts[0]), second(verdicts[1])
    job = ["+ make one", *parts[0], "+ make two", *parts[1], "Uploading artifacts"]
    wanted = sorted(outcomes(parts[0]) + outcomes(parts[1]))
    for prefix in "", STAMP, "[linux] ":
        assert outcomes(job, prefix=prefix, status=int("FAIL" in verdicts)) == wanted


def test_formats_may_alternate():
    parts = [go("PASS"), junit("PASS"), tap("PASS"), go_log("b"), junit("FAIL"), tap("FAIL")]
    assert outcomes(sum(parts, [])) == sorted(sum(map(outcomes, parts), []))


def test_a_build_failure_after_tap_keeps_its_reason():
    broken = ["+ go test", "# shop", "./a.go:3:1: undefined: x", "FAIL\tshop [build failed]"]
    *passed, failed = cases_of(stdin=text(tap("PASS") + broken))
    assert [case.status for case in passed] == ["pass", "pass"]
    assert failed.name == "[build failed]" and "undefined: x" in failed.text


@pytest.mark.parametrize("format", ["junit", "ctrf", "jsonl"])
@pytest.mark.parametrize("name", ["green.v", "basic.v", "basic.json", "nobuild.plain"])
def test_a_printed_copy_of_the_log_does_not_count(format, name):
    log = zoo_log(name).read_text().splitlines()
    copy = converted(format, log)
    assert outcomes(log + ["+ cat report", *copy, "done"]) == outcomes(log)
    assert outcomes(log + ["+ head report", *copy[:4], "done"]) == outcomes(log)


def test_a_printed_failure_counts_even_under_a_known_name():
    assert ("TestPay", "fail") in outcomes(go("PASS") + converted("junit", go("FAIL")), status=1)


@pytest.mark.parametrize("quoted", [tap, *REPORTS])
def test_what_a_running_test_prints_is_its_output(quoted):
    log = go_log(verdict="PASS", printed=quoted("FAIL"))
    assert outcomes(log, status=0) == [("TestPay", "pass")]


def test_unfinished_tap_from_a_quiet_test_does_not_hide_it():
    log = quiet_go("PASS") + ["1..3", "ok 1 - a"] + quiet_go("FAIL")
    assert ("TestPay", "fail") in outcomes(log)


@pytest.mark.parametrize("other", [tap, junit])
def test_a_named_format_is_the_only_one(other):
    assert outcomes(go("PASS") + other("FAIL"), "-f", "gotext") == [("TestPay", "pass")]
