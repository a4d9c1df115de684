"""prove, tap-parser and our own reader take in the TAP that we write."""
import json
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from harness import cases_of, junit_cases, run, zoo_log, zoo_logs

VERSIONS = (13, 14)
# prove's own parser, with one line of counts for each file.
PROVE_COUNTS = r"""
use TAP::Parser;
for my $file (@ARGV) {
    open my $handle, "<", $file or die;
    my $parser = TAP::Parser->new({source => $handle});
    $parser->run;
    print join(" ", $parser->tests_run, map({ scalar $parser->$_ } qw(failed skipped parse_errors)),
               $parser->has_problems ? 1 : 0), "\n";
}
"""
AWKWARD_NAMES = ["T/#todo", "T/ # SKIP x", "T\\", "T\\#todo", "T/{", "T # time=3ms", "7", "- T"]
AWKWARD_OUTPUT = (
    "    --- FAIL: T\nok 99\nnot ok\n1..7\nBail out!\n  ---\n  ...\nTAP version 13\nSubtest: x\n"
    'Suite: {name: "x"}\na\rnot ok\u2028not ok\u0085not ok\n'
)


def tap_parser(files):
    script = Path(__file__).with_name("tap_parser.mjs")
    return json.loads(subprocess.check_output(["node", script, *files]))


def prove_counts(files):
    lines = subprocess.check_output(["perl", "-e", PROVE_COUNTS, *files], text=True).splitlines()
    return [tuple(map(int, line.split())) for line in lines]


def tap_of(*args, version=13, **options):
    return run("-t", "tap", "-O", f"tap.version={version}", *args, **options).stdout


def counts(cases):
    statuses = Counter(case.status for case in cases)
    return len(cases), statuses["fail"] + statuses["error"], statuses["skip"]


def summary(cases):
    return [(case.suite, case.name, case.status, case.message) for case in cases]


@pytest.fixture(scope="module")
def zoo(tmp_path_factory):
    """For each log, its JUnit cases and its TAP file in each version."""
    folder = tmp_path_factory.mktemp("zoo")
    logs = zoo_logs()[0].parents[1]
    run("--out-dir", folder / "13", "-t", "junit", "-t", "tap", logs)
    run("--out-dir", folder / "14", "-t", "tap", "-O", "tap.version=14", logs)
    reports = sorted((folder / "13").rglob("*.xml"))
    assert len(reports) == len(zoo_logs())
    names = [report.relative_to(folder / "13").with_suffix(".tap") for report in reports]
    files = {version: [folder / str(version) / name for name in names] for version in VERSIONS}
    return [junit_cases(report.read_bytes()) for report in reports], files


def test_prove_agrees_on_every_zoo_log(zoo):
    reports, files = zoo
    for cases, file, found in zip(reports, files[13], prove_counts(files[13]), strict=True):
        total, failed, skipped = counts(cases)
        assert found == (total, failed, skipped, 0, failed > 0), file


@pytest.mark.parametrize("version", VERSIONS)
def test_tap_parser_agrees_on_every_zoo_log(zoo, version):
    reports, files = zoo
    for cases, file, found in zip(reports, files[version], tap_parser(files[version]), strict=True):
        total, failed, skipped = counts(cases)
        assert (found["ok"], found["extra"]) == (not failed, []), file
        counted = found["points"]
        assert len(counted) == total, file
        assert sum(not point["ok"] for point in counted) == failed, file
        assert sum(bool(point["skip"]) for point in counted) == skipped, file
        messages = [point["diag"]["message"] for point in counted if not point["ok"]]
        assert messages == [case.message for case in cases if case.status in ("fail", "error")]


@pytest.mark.parametrize("version", VERSIONS)
def test_every_zoo_log_comes_back(zoo, version):
    reports, files = zoo
    expected = [case for cases in reports for case in cases]
    found = cases_of(*files[version])
    assert summary(found) == summary(expected)
    for after, before in zip(found, expected):
        assert after.element.attrib == before.element.attrib
        assert set(before.text.split()) <= set(after.text.split()), before[:2]


@pytest.mark.parametrize("name, status", [("green.json", 0), ("basic.json", 1), ("nomatch.v", 0)])
def test_the_prove_command_gives_the_verdict(tmp_path, name, status):
    run("-o", tmp_path / "report.tap", zoo_log(name), status=status)
    done = subprocess.run(["prove", "--exec", "cat", tmp_path / "report.tap"], capture_output=True)
    assert done.returncode == status, done.stdout


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("name", ["bench.json", "attrs.json", "subtests.json", "cached.json"])
def test_a_second_trip_changes_nothing(name, version):
    once = tap_of(zoo_log(name), version=version)
    assert tap_of(stdin=once, version=version) == re.sub(
        rb" +attempts:\n( +- status.*\n)+", b"", once
    )


@pytest.mark.parametrize("version", VERSIONS)
def test_names_and_output_stay_text(tmp_path, version):
    message = 'a "quote", a \\ and: # more'
    tests = [
        {"name": name, "status": status, "duration": 1, "message": message, "trace": AWKWARD_OUTPUT}
        for name in AWKWARD_NAMES
        for status in ("failed", "skipped")
    ]
    ctrf = json.dumps({"reportFormat": "CTRF", "results": {"tool": {"name": "t"}, "tests": tests}})
    file = tmp_path / "report.tap"
    file.write_bytes(tap_of(stdin=ctrf, version=version))

    (found,) = tap_parser([file])
    assert found["extra"] == []
    for point, test in zip(found["points"], tests, strict=True):
        assert point["name"].rstrip("\u200b").endswith(test["name"]) and not point["todo"]
        assert message == (point["skip"] if point["ok"] else point["diag"]["message"])
    if version == 13:
        assert prove_counts([file]) == [(len(tests), len(tests) / 2, len(tests) / 2, 0, True)]
    assert summary(cases_of(file)) == summary(cases_of(stdin=ctrf))


def test_each_attempt_keeps_its_reason(tmp_path):
    run("-o", tmp_path / "report.tap", zoo_log("flaky.json"))
    (found,) = tap_parser([tmp_path / "report.tap"])
    flaky = next(point["diag"] for point in found["points"] if point["diag"].get("flaky"))
    assert {"status": "pass"} in flaky["attempts"]
    assert {"status": "fail", "message": flaky["message"]} in flaky["attempts"]


def test_prove_survives_a_long_property(tmp_path):
    event = {"Package": "p", "Test": "T"}
    events = [{"Action": "run"}, {"Action": "attr", "Key": "a b", "Value": '"' * 70_000}]
    events += [{"Action": "pass"}, {"Action": "pass", "Test": ""}]
    log = "".join(json.dumps(event | more) + "\n" for more in events)
    run("-o", tmp_path / "report.tap", stdin=log, status=0)
    assert 'name: "a b"' in (tmp_path / "report.tap").read_text()
    assert prove_counts([tmp_path / "report.tap"]) == [(1, 0, 0, 0, False)]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_report_cut_at_any_byte_is_not_green(tmp_path, version):
    whole = tap_of(zoo_log("green.json"), version=version, status=0).rstrip()
    start = len("TAP version 1")
    for size in range(start, len(whole)):
        (tmp_path / f"{size}.tap").write_bytes(whole[:size])
    run("--out-dir", tmp_path / "out", "-t", "junit", *tmp_path.glob("*.tap"))
    reports = list((tmp_path / "out").rglob("*.xml"))
    assert len(reports) == len(whole) - start
    for report in reports:
        assert counts(junit_cases(report.read_bytes()))[1], report
