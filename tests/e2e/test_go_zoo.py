"""Real go test logs: the zoo, and the awkward packages under go/src."""
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from harness import TESTCONV, ZOO, cases_of, run, zoo_log, zoo_logs
from results import of_type, records_of

AWKWARD = Path(__file__).parent / "go"


def results(log, root=ZOO / "src"):
    """Each counted case as (status, message, place)."""
    cases = of_type(records_of("--source-root", root, log), "case")
    return {
        case["test"]: (
            case["status"],
            case.get("message"),
            f"{case['file']}:{case['line']}" if case.get("rooted") else None,
        )
        for case in cases
        if case["counted"]
    }


def test_the_zoo_matches_its_truth():
    command = f"{shlex.quote(str(TESTCONV))} -t junit {{}}"
    done = subprocess.run([sys.executable, ZOO / "check", command], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, f"{len(zoo_logs())} passed, 0 failed\n")


@pytest.mark.parametrize("version", ["go1.13", "go1.14", "go1.19", "go1.20", "go1.24", "go1.26"])
def test_text_and_json_agree(version):
    for text in zoo_logs(f"{version}/*.v"):
        # Only JSON names the package of a log that is cut short, and so can root its paths.
        if not text.name.startswith("killed"):
            events = text.with_name(text.name.replace(".v.", ".json."))
            assert results(text) == results(events), text.name


# The file is in the scenario's own folder, unless it is named.
MESSAGES = [
    ("basic", "TestTotal", "fail", "total is 90, want 81", 9),
    ("basic", "TestDiff", "fail", "carts differ: - apple + pear", 12),
    ("parallel", "TestNorth", "fail", "north lost the lock", 16),
    ("subtests", "TestTeardown", "fail", "teardown left rows behind", 19),
    ("flaky", "TestSometimes", "fail", "only the second try fails", 10),
    ("panics", "TestLookup/missing", "error", "panic: price table is empty", 9),
    ("timeout", "TestHangs", "error", "timed out after 300ms", 9),
    ("race", "TestCounter", "fail", "race detected during execution of test", 13),
    ("benchlate", "BenchmarkLate", "fail", "pool ran dry", 8),
    ("nobuild", "[build failed]", "error", "undefined: missingHelper", 5),
    ("brokendep", "[build failed]", "error", "undefined: missingRate", "brokendep/dep.go:3"),
    (
        "initpanic",
        "[package failed]",
        "error",
        "panic: flag registered twice",
        "initpanic/init_test.go:5",
    ),
    ("mainbefore", "[package failed]", "error", "database never came up", None),
    ("mainafter", "[package failed]", "error", "found 2 leaked goroutines", None),
    ("examples", "Example_wrong", "fail", 'got "forty-one pence", want "forty-two pence"', None),
]


@pytest.mark.parametrize("mode", ["json", "v", "plain"])
@pytest.mark.parametrize("scenario, test, status, message, place", MESSAGES)
def test_messages_and_places(mode, scenario, test, status, message, place):
    if isinstance(place, int):
        place = f"{scenario}/{scenario}_test.go:{place}"
    assert results(zoo_log(f"{scenario}.{mode}"))[test] == (status, message, place)


NIL = "panic: runtime error: invalid memory address or nil pointer dereference"
NIL_MAP = "panic: assignment to entry in nil map"
VANISHED = "test executed panic(nil) or runtime.Goexit"
# Read from the packages' source: the tests that pass, and the status and message of the others.
TRUTH = {
    "events": (["TestPrints"], {}),
    "example": (
        [],
        {
            "Example_second": ("fail", 'got "three", want "two"'),
            "Example_panics": ("error", "panic: no example today"),
        },
    ),
    "failnow": (
        ["TestNext"],
        {
            "TestParent/sub": (
                "fail",
                f"{VANISHED}: subtest may have called FailNow on a parent test",
            )
        },
    ),
    "framing": (
        ["Example_fine"],
        {
            "Example_got": ("fail", 'got "report", want "summary"'),
            "Example_want": ("fail", 'got "nothing", want "report --- FAIL: TestGlued (0.00s)"'),
            "Example_both": ("fail", 'got "one", want "two"'),
        },
    ),
    "fuzzing": ([], {"FuzzLength": ("fail", "long input was accepted")}),
    "glued": (["TestWaits"], {"TestDots/sub": ("fail", "sub is wrong")}),
    "goexit": ([], {"TestParent/sub": ("error", f"panic: {VANISHED}")}),
    "helper": (
        [],
        {"TestTotal": ("fail", "got 1, want 2"), "TestTable/sub": ("fail", "got 3, want 4")},
    ),
    "leak": (["TestFine"], {"[package failed]": ("error", "found unexpected goroutines:")}),
    "overflow": ([], {"TestDeep": ("error", "fatal error: stack overflow")}),
    "parallelnow": ([], {"TestParent/sub": ("error", f"panic: {VANISHED}")}),
    "parentpanic": (["TestTable/fine"], {"TestTable/wrong": ("fail", "got 1, want 2")}),
    "quit": (["TestFine"], {"TestQuits": ("error", "did not finish: the test binary exited")}),
    "quoting": (["TestRun", "TestTerse/one", "TestTerse/two", "TestSelf"], {}),
    "siblings": (
        [f"TestPaths/{name}" for name in ("a", "p", "p/q", "/v1//u/x_(0.1s)")],
        {"TestPaths/a/b": ("fail", "b is broken")},
    ),
    "stuck": (
        [],
        {
            "TestWrong": ("fail", "got 1, want 2"),
            "TestPaused": ("error", "did not finish: timed out after 200ms"),
            "TestQueue/drains": ("error", "timed out after 200ms"),
        },
    ),
    "tree": (
        [
            f"Benchmark{name}{procs}"
            for name in ("Top", "Dots", "Tree/size-10", "Tree/deep/fine")
            for procs in ("", "-2")
        ],
        {
            "BenchmarkTree/deep/broken": ("fail", "leaf is missing"),
            "BenchmarkTree/skipped": ("skip", "not today"),
        },
    ),
    "worker": (
        [],
        {
            "TestWrong": ("fail", "got 1, want 2"),
            "TestSpawns": ("error", NIL_MAP),
            "TestBystander": ("error", f"did not finish: {NIL_MAP}"),
        },
    ),
}


@pytest.mark.parametrize("mode", ["json", "jsonv", "v", "marked"])
@pytest.mark.parametrize("package", TRUTH)
def test_awkward_packages(package, mode):
    passing, others = TRUTH[package]
    found = results(AWKWARD / f"logs/{package}.{mode}.log", AWKWARD / "src")
    assert {name: result[:2] for name, result in found.items()} == {
        **dict.fromkeys(passing, ("pass", None)),
        **others,
    }


@pytest.mark.parametrize("package", TRUTH)
def test_without_v_no_failure_is_lost_or_invented(package):
    found = results(AWKWARD / f"logs/{package}.plain.log", AWKWARD / "src")
    reasons = {message for status, message in TRUTH[package][1].values() if status != "skip"}
    assert {message for status, message, _ in found.values() if status != "pass"} == {
        reason for reason in reasons if not reason.startswith("did not finish")
    }


@pytest.mark.parametrize("mode", ["json", "jsonv", "v", "marked", "plain"])
def test_an_exit_after_a_failure_is_an_error_too(mode):
    wrong, stopped = cases_of(AWKWARD / f"logs/fatal.{mode}.log")
    assert (wrong.status, stopped.status) == ("fail", "error")
    assert stopped.message.endswith("no config file")


def bare(name):
    """What the test binary itself printed."""
    log = (AWKWARD / f"logs/{name}.log").read_text()
    return log[: log.rindex("FAIL\texample.com")]


@pytest.mark.parametrize("mode", ["json", "v", "plain"])
@pytest.mark.parametrize("form", ["v", "plain"])
@pytest.mark.parametrize("package", ["helper", "fatal", "goexit", "stuck", "framing", "killed"])
def test_a_binary_with_no_summary_stays_apart_from_the_next_run(package, form, mode):
    def summary(log):
        records = records_of("-O", "gotext.package=stdin", stdin=log)
        keys = ("suite", "test", "status", "message")
        return [[each.get(key) for key in keys] for each in records if "suite" in each]

    first = bare(f"{package.replace('killed', 'stuck')}.{form}")
    if package == "killed":
        first = first[: first.index("panic: ")]
    second = zoo_log(f"green.{mode}").read_text()
    assert summary(first + second) == summary(first) + summary(second)


@pytest.mark.parametrize("mode", ["json", "jsonv", "v", "marked", "plain"])
def test_a_parents_panic_stays_in_view(mode):
    [case] = [c for c in cases_of(AWKWARD / f"logs/parentpanic.{mode}.log") if c.status != "pass"]
    assert NIL in case.text


@pytest.mark.parametrize("mode", ["json", "jsonv", "v", "marked"])
def test_a_quoted_run_is_kept_as_output(mode):
    cases = {case.name: case for case in cases_of(AWKWARD / f"logs/quoting.{mode}.log")}
    quoted = "=== RUN   TestInner\n--- FAIL: TestInner (0.00s)\nFAIL\nFAIL\texample.com/inner"
    assert quoted in cases["TestRun"].text


@pytest.mark.parametrize(
    "name", ["basic.json", "basic.v", "mainafter.json", "panics.v", "vet.json"]
)
def test_a_red_log_is_red_wherever_it_is_cut(name, tmp_path):
    log = zoo_log(name).read_bytes()
    logs, reports = tmp_path / "logs", tmp_path / "reports"
    logs.mkdir()
    for size in range(log.index(b"\n"), len(log), 3):
        (logs / str(size)).write_bytes(log[:size])
    run("--out-dir", reports, "-t", "tap", logs, status=0)
    assert len(list(reports.iterdir())) == len(list(logs.iterdir()))
    assert [path.name for path in reports.iterdir() if "\nnot ok" not in path.read_text()] == []


@pytest.mark.parametrize("name, verdict", [("green.json", b'"Output":"ok'), ("green.v", b"\nPASS")])
def test_a_green_log_is_red_until_its_verdict(name, verdict):
    log = zoo_log(name).read_bytes()
    for size in range(log.index(b"\n"), log.rindex(verdict), 29):
        run("-t", "junit", stdin=log[:size], status=1)
