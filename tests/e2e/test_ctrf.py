"""CTRF, in the dialects of its reporters and as we write it."""
import json

import pytest
from harness import ROOT, cases_of, run, zoo_log
from results import counts, dump, generated, of_type, one_suite, records_of

EVERYTHING = ROOT / "tests/e2e/data/version1.jsonl"


def report(*tests, **results):
    return {"results": {"tool": {"name": "t"}, "summary": {}, "tests": tests, **results}}


def read(*tests, status=None, **results):
    return records_of(stdin=json.dumps(report(*tests, **results)), status=status)


def written(*args, **options):
    return json.loads(run("-t", "ctrf", *args, **options).stdout)["results"]


def properties(record):
    return [(each["key"], each["value"]) for each in record["properties"]]


@pytest.mark.parametrize(
    "members, status",
    [
        ({"status": "passed", "rawStatus": "failed"}, "pass"),
        ({"status": "FAILED", "rawStatus": "timedOut"}, "fail"),
        ({"status": "failed", "rawStatus": "error"}, "error"),
        ({"status": "other", "raw_status": "broken"}, "error"),
        ({"status": "other", "rawStatus": "timedOut"}, "error"),
        ({"status": "other", "rawStatus": "interrupted"}, "error"),
        ({"status": "other", "rawStatus": "Failed"}, "fail"),
        ({"status": "other", "rawStatus": "todo"}, "skip"),
        ({"status": "other"}, "skip"),
        ({"status": "pending"}, "skip"),
        ({"status": "exploded"}, "error"),
        ({}, "error"),
    ],
)
def test_statuses(members, status):
    assert of_type(read({"name": "t", **members}), "case")[0]["status"] == status


def test_scattered_tests_join_their_suites():
    homes = [{"suite": ["a", "b"]}, {"file_path": "c.py"}, {"suite": "a > b"}, {"suite": None}]
    tests = [{"name": str(n), "status": "passed", **home} for n, home in enumerate(homes)]
    cases = [(case["suite"], case["test"]) for case in of_type(read(*tests, status=0), "case")]
    assert cases == [("a > b", "0"), ("a > b", "2"), ("c.py", "1"), ("stdin", "3")]


FULL = report(
    {
        "stdout": ["a line", "a write\n"],
        "name": "café",
        "status": "failed",
        "duration": 1.5,
        "start": 1772359200.25,
        "message": "expected 1\nreceived 2",
        "trace": "at cart.js:7",
        "filePath": "cart.js",
        "line": 7,
        "tags": ["fast", "unit"],
        "steps": [{"name": "open", "status": "passed"}],
    },
    summary={"failed": 1, "start": 1772359200000, "stop": 1772359202000},
    environment={"reportName": "nightly", "branchName": "main", "buildNumber": 7},
)


def test_what_is_kept():
    _, about, suite, case, _ = records_of(stdin=json.dumps(FULL), status=1)
    assert about["name"] == "nightly"
    assert properties(about) == [("branch", "main"), ("buildNumber", "7")]
    assert suite["seconds"] == 2
    assert (case["start"], case["seconds"]) == ("2026-03-01T10:00:00.250000000Z", 0.0015)
    assert case["message"].startswith("expected 1")
    assert case["detail"] == "expected 1\nreceived 2\nat cart.js:7\n"
    assert (case["file"], case["line"], case["stdout"]) == ("cart.js", 7, "a line\na write\n")
    assert properties(case) == [("tags", "fast"), ("tags", "unit")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_layout_and_key_order_do_not_matter(encoding):
    turned = {"results": dict(reversed(FULL["results"].items()))}
    text = json.dumps(turned, indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    assert records_of(stdin=text.encode(encoding)) == records_of(stdin=json.dumps(FULL))


@pytest.mark.parametrize("final", [[], [{"attempt": 2, "status": "passed", "stdout": ["ok"]}]])
def test_retries_with_or_without_the_final_attempt(final):
    tries = [{"attempt": 1, "status": "failed", "message": "timeout"}, *final]
    test = {"name": "t", "status": "passed", "retries": 1, "retryAttempts": tries}
    records = read(test if final else {**test, "stdout": ["ok"]}, status=0)
    first, second = of_type(records, "attempt")
    assert (first["message"], second["stdout"]) == ("timeout", "ok\n")
    assert second["deciding"] and records[-1]["totals"]["flaky"] == 1


@pytest.mark.parametrize("failed", [2, 2.0, "2"])
def test_a_summary_that_claims_failures_is_red(failed):
    records = read({"name": "t", "status": "passed"}, summary={"failed": failed}, status=1)
    assert "counts 2 failed" in of_type(records, "case")[-1]["message"]


@pytest.mark.parametrize("tests", ["[]", "null"])
def test_a_run_of_no_tests_is_green(tests):
    text = '{"reportFormat": "CTRF", "results": {"tests": %s}}' % tests
    assert cases_of(stdin=text, status=0) == []


def test_reports_in_a_row():
    text = json.dumps(FULL) + json.dumps(report({"name": "t", "status": "passed"}))
    assert [case.status for case in cases_of(stdin=text, status=1)] == ["fail", "pass"]


def test_a_report_cut_at_any_byte_is_never_green():
    whole = json.dumps(report({"name": "t", "status": "passed"}))
    for size in range(len(whole)):
        assert "error" in [case.status for case in cases_of("-f", "ctrf", stdin=whole[:size])]


@pytest.mark.parametrize(
    "text, complaint",
    [
        ('{"results": {\n"tests": [\n{"name" 1}]}}', ":3: malformed JSON: "),
        ('{"results": {\n"tests": [7]}}', ":2: an item of results.tests is not an object"),
        ('{"results": {"tests": 7}}', ":1: this is no CTRF report"),
        ('{"results": {"tests": []}}\ntr', ":2: malformed JSON: text outside"),
    ],
)
def test_damage_is_named(text, complaint):
    assert complaint in run("-f", "ctrf", stdin=text, status=2).stderr


@pytest.mark.parametrize(
    "other",
    [
        {"summary": {}, "tests": [{"results": [{"status": "passed"}]}]},
        {"results": {}, "config": {"tool": {}, "tests": []}},
        {"config": {"reportFormat": "CTRF"}},
    ],
)
def test_other_json_is_not_taken_for_ctrf(other):
    assert "no test results recognised" in run(stdin=json.dumps(other), status=2).stderr


def test_a_large_report_keeps_its_suites():
    tests = [{"name": "t", "status": "passed", "suite": [f"s{n // 20000}"]} for n in range(80000)]
    suites = written(stdin=json.dumps(report(*tests)), status=0)["extra"]["suites"]
    assert [suite["name"] for suite in suites] == ["s0", "s1", "s2", "s3"]


def test_what_is_written():
    results = written(EVERYTHING, status=1)
    failed, skipped, flaky, benchmark, broken = results["tests"]
    assert [results["summary"][key] for key in ("tests", "failed", "flaky")] == [5, 2, 1]
    assert results["environment"]["branchName"] == "main"
    assert results["extra"]["suites"][0]["stdout"] == ["setting up"]
    assert (failed["start"], failed["filePath"]) == (1772359201600, "cart/cart_test.go")
    assert failed["labels"] == {"tag": ["a", "two\nlines"]}
    assert "two items" in failed["stdout"] and "red ␀" in failed["stdout"]
    assert (skipped["status"], skipped["message"]) == ("skipped", "needs a gateway")
    assert [attempt["attempt"] for attempt in flaky["retryAttempts"]] == [1, 3]
    assert (flaky["flaky"], flaky["duration"]) == (True, 200)
    assert benchmark["extra"]["metrics"]["allocs/op"] == 0
    assert (broken["status"], broken["rawStatus"]) == ("failed", "error")


def test_the_output_of_a_failed_go_test_is_its_trace():
    test = written(zoo_log("basic.json"))["tests"][1]
    assert "tax is 7, want 6" in test["trace"] and "stdout" not in test


def test_long_output_comes_back():
    text = ("é雪🙂" * 1000 + "\n\n") * 50
    ours = run(
        "-t", "ctrf", stdin=one_suite({"test": "t", "status": "fail", "stdout": text})
    ).stdout
    assert len(json.loads(ours)["results"]["tests"][0]["trace"].encode()) < 70_000
    assert "".join(record.get("stdout", "") for record in records_of(stdin=ours)) == text


@pytest.mark.parametrize("seed", range(10))
def test_reports_are_consistent(seed):
    given = dump(generated(seed))
    results = written(stdin=given)
    statuses = [test["status"] for test in results["tests"]]
    assert len(statuses) == results["summary"]["tests"] == counts(records_of(stdin=given))["cases"]
    for status in ("passed", "failed", "skipped"):
        assert statuses.count(status) == results["summary"][status]
    for test in results["tests"]:
        assert test["name"] and type(test["duration"]) is int
