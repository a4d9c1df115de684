"""--merge-reruns: which attempt decides, and what is never forgiven."""
import itertools
import xml.etree.ElementTree as ET

import pytest
from golog import result, suite
from harness import ROOT, cases_of, junit_cases, run, zoo_log

RECORDED = ROOT / "tests/e2e/reruns"


def merged(*logs, status=None):
    return cases_of("--merge-reruns", stdin="".join(logs), status=status)


def verdicts(cases):
    return [(case.name, case.status) for case in cases]


def saved(folder, *logs):
    paths = [folder / f"{number}.log" for number in range(len(logs))]
    for path, log in zip(paths, logs):
        path.write_text(log)
    return paths


@pytest.mark.parametrize("name", ["forgiven", "exhausted", "broken"])
def test_a_gotestsum_run_gets_gotestsums_verdict(name):
    log = RECORDED / f"{name}.json"
    run("--merge-reruns", log, status=int((RECORDED / f"{name}.status").read_text()))
    run(log, status=1)


def test_forgiven_tests_are_flaky_and_keep_each_failure():
    cases = {case.name: case for case in cases_of("--merge-reruns", RECORDED / "forgiven.json")}
    assert {name: len(case.element.findall("flakyFailure")) for name, case in cases.items()} == {
        "TestSteady": 0,
        "TestOnce": 1,
        "TestTable/steady": 0,
        "TestTable/once": 1,
        "TestTable/twice": 2,
    }
    assert all(f"run {n} went wrong" in cases["TestTable/twice"].text for n in (1, 2))


def test_the_last_attempt_that_is_no_skip_decides():
    orders = list(itertools.product(["pass", "fail", "skip"], repeat=3))
    tests = {"Test_" + "_".join(order): order for order in orders}
    logs = [suite(*(result(name, order[n]) for name, order in tests.items())) for n in range(3)]
    for case in merged(*logs):
        ran = [action for action in tests.pop(case.name) if action != "skip"]
        assert case.status == (ran[-1] if ran else "skip"), case.name
    assert not tests


def test_a_later_input_forgives(tmp_path):
    paths = saved(tmp_path, suite(result("TestA", "fail")), suite(result("TestA")))
    run("--merge-reruns", *paths, status=0)
    run("--merge-reruns", *reversed(paths), status=1)


def test_shards_become_one_suite_and_other_packages_stay_apart():
    other = suite(result("TestA", package="other"), package="other")
    log = suite(result("TestA", "fail")) + other + suite(result("TestB"))
    report = ET.fromstring(run("--merge-reruns", stdin=log, status=1).stdout)
    found = [(each.get("name"), each.get("tests"), each.get("time")) for each in report]
    assert found == [("pkg", "2", "2.000"), ("other", "1", "1.000")]


def test_a_subtest_is_not_forgiven_by_its_sibling():
    def table(action, **subtests):
        inside = "".join(result(f"TestT/{name}", how) for name, how in subtests.items())
        return suite(result("TestT", action, inside=inside))

    cases = merged(table("fail", a="fail", b="fail"), table("pass", b="pass"), status=1)
    assert verdicts(cases) == [("TestT/a", "fail"), ("TestT/b", "pass")]


@pytest.mark.parametrize(
    "name", "panics timeout exits goroutine initpanic killed nobuild mainbefore mainafter".split()
)
def test_a_crash_outlasts_a_rerun_in_which_every_test_passes(name, tmp_path):
    log = zoo_log(f"{name}.json")
    before = cases_of(log, status=1)
    package = before[0].suite
    passes = [result(case.name, package=package) for case in before if case.name[0] != "["]
    rerun = saved(tmp_path, suite(*passes, result("TestNew", package=package), package=package))
    after = cases_of("--merge-reruns", log, *rerun, status=1)
    red = {case.message for case in after if case.status in ("fail", "error")}
    assert red and red <= {case.message for case in before}


def test_equal_names_within_a_suite_are_different_tests(tmp_path):
    def report(*cases):
        body = "".join(f'<testcase classname="{c}" name="t">{end}</testcase>' for c, end in cases)
        return f'<testsuite name="s">{body}</testsuite>'

    fail = '<failure message="no"/>'
    first, second = saved(
        tmp_path, report(("a", fail), ("a", ""), ("b", fail)), report(("b", ""), ("c", ""))
    )
    statuses = [case.status for case in cases_of("--merge-reruns", first, second, status=1)]
    assert statuses == ["fail", "pass", "pass", "pass"]


@pytest.mark.parametrize("name", ["module", "attrs", "bench", "bytes", "cached", "cover"])
@pytest.mark.parametrize("options", [[], ["--max-output", "200"]])
def test_nothing_changes_where_nothing_was_rerun(name, options):
    def report(*flag):
        cases = junit_cases(run(*flag, *options, zoo_log(f"{name}.json")).stdout)
        once = [c for c in cases if not c.suite.endswith("/flaky")]
        return [(c.suite, ET.tostring(c.element)) for c in once]

    assert report("--merge-reruns") == report()


def test_a_parallel_stream_is_no_rerun():
    def stream(label, action):
        return "".join(
            f"{label}  | {line}\n" for line in suite(result("TestA", action)).splitlines()
        )

    log = stream("linux-1", "fail") + stream("macos-1", "pass")
    assert verdicts(merged(log, status=1)) == [("TestA", "fail"), ("TestA", "pass")]
    merged(log, stream("linux-1", "pass"), status=0)
