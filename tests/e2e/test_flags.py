"""What is known of a crash, a replay or a terse log survives in JUnit and CTRF."""
import pytest
from golog import result, suite
from harness import cases_of, run, zoo_log
from results import of_type, records_of

FLAGS = ["crashed", "failures_only", "cached", "synthetic", "interrupted"]
pytestmark = pytest.mark.parametrize("form", ["junit", "ctrf"])


def flags_in(records):
    counted = of_type(records, "suite") + [c for c in of_type(records, "case") if c["counted"]]
    return {(r["suite"], r.get("test"), flag) for r in counted for flag in FLAGS if r.get(flag)}


@pytest.mark.parametrize(
    "name, flag",
    [
        ("panics.json", "crashed"),
        ("timeout.json", "crashed"),
        ("nobuild.json", "synthetic"),
        ("cached.json", "cached"),
        ("basic.plain", "failures_only"),
    ],
)
def test_flags_come_back(form, name, flag):
    direct = flags_in(records_of(zoo_log(name)))
    assert flag in {each[2] for each in direct}
    once = run("-t", form, zoo_log(name)).stdout
    twice = run("-t", form, stdin=once).stdout
    assert flags_in(records_of(stdin=once)) == flags_in(records_of(stdin=twice)) == direct


def test_a_test_that_a_crash_cut_off_stays_marked(form):
    log = "=== RUN   TestA\n=== PAUSE TestA\n=== RUN   TestB\n--- FAIL: TestB (0.00s)\n"
    log += "panic: no [recovered]\n\ngoroutine 7 [running]:\nFAIL\tshop\t0.1s\n"
    back = flags_in(records_of(stdin=run("-t", form, stdin=log).stdout))
    assert back == {("shop", None, "crashed"), ("shop", "TestA", "interrupted")}


@pytest.mark.parametrize("name", ["panics", "timeout", "exits"])
def test_a_rerun_does_not_forgive_a_crash(form, name, tmp_path):
    log = zoo_log(f"{name}.json")
    before = cases_of(log)
    package = before[0].suite
    rerun = suite(*(result(case.name, package=package) for case in before), package=package)
    run("-o", f"{form}:{tmp_path / '1'}", log, status=1)
    run("-o", f"{form}:{tmp_path / '2'}", stdin=rerun, status=0)
    run("--merge-reruns", tmp_path / "1", tmp_path / "2", status=1)
