"""The gojson and gobench writers."""
import re
import subprocess

import pytest
from harness import cases_of, junit_cases, run, zoo_log, zoo_logs
from results import counts, dump, generated, of_type, one_suite, parse, records_of


def events_of(*args, **options):
    return parse(run("-t", "gojson", *args, **options).stdout)


def check_gotestsum(folder, log):
    """gotestsum's exit status is that of its command, so its verdict is in its report."""
    events, report = folder / "events", folder / "report.xml"
    red = run("-q", "-o", f"gojson:{events}", stdin=log).returncode == 1
    done = subprocess.run(
        ["gotestsum", "--junitfile", report, "--raw-command", "--", "cat", events],
        capture_output=True,
        check=True,
        env={"PATH": "/usr/bin:/bin:/usr/local/bin", "GOVERSION": "none"},
    )
    assert not done.stderr and b"(unknown)" not in done.stdout
    theirs = {case.name: case.status for case in junit_cases(report.read_bytes())}
    assert (b"=== Failed" in done.stdout) == red
    return theirs


@pytest.mark.parametrize("log", zoo_logs("go1.26/*.v"), ids=lambda log: log.stem)
def test_gotestsum_reaches_our_verdict(log, tmp_path):
    theirs = check_gotestsum(tmp_path, log.read_bytes())
    for case in of_type(records_of(log), "case"):
        if not case.get("synthetic") and not case.get("flaky"):
            assert theirs[case["test"]] == case["status"].replace("error", "fail")


@pytest.mark.parametrize("seed", range(10))
def test_gotestsum_reads_results_of_any_kind(seed, tmp_path):
    check_gotestsum(tmp_path, dump(generated(seed)))


def test_events_are_those_that_go_wrote():
    def essence(events):
        return [(each["Action"], each.get("Test"), each.get("Output")) for each in events]

    log = zoo_log("basic.json")
    assert essence(events_of(log)) == essence(parse(log.read_bytes()))


def test_names_become_gos():
    cases = [{"test": name} for name in ["a b", "a_b", "a_b#01", "a b"]]
    cases += [{"test": "a b > c d", "parent": "a b", "depth": 1}, {"test": "t/u", "class": "m.C"}]
    events = events_of(stdin=one_suite(*({**case, "status": "pass"} for case in cases)))
    started = [event["Test"] for event in events if event["Action"] == "run"]
    assert started == ["a_b", "a_b#01", "a_b#01#01", "a_b#02", "a_b#02/c_d", "m.C.t.u"]


def test_a_message_becomes_output():
    case = {"test": "t", "status": "fail", "message": "1 != 2", "file": "a.py", "line": 3}
    events = events_of(stdin=one_suite({**case, "stderr": "雪" * 30000}))
    pieces = [event["Output"] for event in events if "Test" in event and "Output" in event]
    assert "".join(pieces[1:-1]) == "    a.py:3: 1 != 2\n" + "雪" * 30000 + "\n"
    assert max(len(piece.encode()) for piece in pieces) <= 1024


@pytest.mark.parametrize(
    "name", ["attrs", "bench", "cached", "cover", "flaky", "module", "shuffle"]
)
def test_details_come_back(name):
    def details(records):
        keys = "suite test status message attempts samples properties".split()
        return [[record.get(key) for key in keys] for record in records]

    log = zoo_log(f"{name}.json")
    back = records_of(stdin=run("-t", "gojson", log).stdout)
    assert details(back) == details(records_of(log))


@pytest.mark.parametrize("log", zoo_logs("go1.26/*"), ids=lambda log: log.stem)
def test_messages_and_flags_come_back(log):
    def essence(records):
        flags = [(s.get("crashed"), s.get("failures_only")) for s in of_type(records, "suite")]
        return flags, [case.get("message") for case in of_type(records, "case")]

    assert essence(records_of(stdin=run("-t", "gojson", log).stdout)) == essence(records_of(log))


@pytest.mark.parametrize("status", ["fail", "error", "skip"])
@pytest.mark.parametrize("go", [True, False])
def test_a_reason_without_output_comes_back(status, go):
    given = one_suite({"test": "TestA", "status": status, "message": "no gateway"}, go=go)
    (case,) = cases_of(stdin=run("-t", "gojson", stdin=given).stdout)
    assert (case.status, case.message) == (status, "no gateway")


def test_a_suites_output_stays_its_own():
    sample = {"iterations": 5, "metrics": [{"value": 2, "unit": "ns/op"}]}
    given = one_suite({"test": "BenchmarkA", "status": "pass", "samples": [sample]}, stdout="up\n")
    (suite,) = of_type(records_of(stdin=run("-t", "gojson", stdin=given).stdout), "suite")
    assert suite["stdout"] == "up\n"


def samples_in(text):
    lines = (line.split() for line in re.findall(r"(?m)^Benchmark\S+\s+\d+\s.*", text))
    return [
        (words[0], [float(n) for n in words[1:2] + words[2::2]], words[3::2]) for words in lines
    ]


@pytest.mark.parametrize("form", ["json", "v"])
def test_gobench_has_every_sample(form):
    log = zoo_log(f"bench.{form}")
    text = log.read_text()
    if form == "json":
        text = "".join(event.get("Output", "") for event in parse(text))
    ours = run("-t", "gobench", log, status=0).stdout.decode()
    assert len(samples_in(ours)) == 7 and samples_in(ours) == samples_in(text)
    assert ours.startswith("goos: linux\ngoarch: amd64\npkg: example.com/shop/bench\ncpu: AMD")


def test_gobench_configuration_ends_with_its_package():
    sample = {"iterations": 5, "metrics": [{"value": 2, "unit": "ns/op"}]}
    case = {"test": "BenchmarkA", "status": "pass", "samples": [sample]}
    first = [{"key": key, "value": "x"} for key in ("note", "Owner", "coverage")]
    given = one_suite(case, properties=first) + one_suite(case, suite="tax", seconds=1)
    text = run("-t", "gobench", stdin=given).stdout.decode()
    assert re.findall(r"(?m)^\S+:.*", text) == ["note: x", "note:", "pkg: tax"]


@pytest.mark.parametrize("name", ["benchfail", "benchpanic", "basic", "nobuild"])
def test_gobench_of_a_red_run_is_red(name):
    log = zoo_log(f"{name}.v")
    ours = run("-t", "gobench", log, status=1).stdout
    back, direct = counts(records_of(stdin=ours, status=1)), counts(records_of(log))
    assert back["failed"] + back["errors"] == direct["failed"] + direct["errors"]
    assert all(case.message.encode() in ours for case in cases_of(log) if case.status == "fail")
