"""The lossless format."""
import json
import subprocess

import pytest
from harness import ROOT, cases_of, run, zoo_log
from results import HEADER, dump, generated, of_type, one_suite, parse, records_of

# Files that users have kept must open for ever: never change this one.
FROZEN = ROOT / "tests/e2e/data/version1.jsonl"


def jq(*args):
    return subprocess.run(["jq", *args, FROZEN], check=True, capture_output=True).stdout


def test_version_1_opens_whole():
    expected = parse(FROZEN.read_bytes())
    case, first, second = expected[-4:-1]
    case["stdout"] = first["stdout"] + second["stdout"]
    del expected[-3:-1]
    assert records_of(FROZEN, status=1) == expected


@pytest.mark.parametrize("seed", range(30))
def test_every_member_comes_back(seed):
    given = generated(seed)
    back = records_of(stdin=dump(given))
    assert len(back) == len(given)
    for before, after in zip(given, back):
        derived = {"origin", "suite", "test", "totals", "counted", "flaky"} - before.keys()
        assert {key: after[key] for key in after.keys() - derived} == before


def test_long_output_goes_in_short_records():
    text = "é雪🙂" * 600_000
    given = one_suite({"test": "T", "status": "pass", "stderr": text}, stdout=text)
    report = run("-t", "jsonl", stdin=given, status=0).stdout
    assert max(map(len, report.splitlines())) < 66_000
    pieces = of_type(parse(report), "output")
    assert "".join(piece["stdout"] for piece in pieces if "test" not in piece) == text
    assert "".join(piece["stderr"] for piece in pieces if "test" in piece) == text
    assert run("-t", "jsonl", stdin=report).stdout == report


def test_a_thousand_levels():
    cases = [{"test": "a", "parent": "a", "depth": n, "status": "pass"} for n in range(1000)]
    back = of_type(records_of(stdin=one_suite(*cases), status=0), "case")
    assert [case["depth"] for case in back if case["counted"]] == [999]


def test_a_file_cut_at_any_byte_is_never_green():
    whole = one_suite({"test": "é", "status": "pass"}).encode().rstrip()
    run(stdin=whole, status=0)
    for size in range(len(whole)):
        assert "error" in [case.status for case in cases_of("-f", "jsonl", stdin=whole[:size])]


@pytest.mark.parametrize("joint", [b"\n", b"", b"\r\n\r\n"])
def test_concatenated_files_keep_their_runs(joint):
    logs = [zoo_log("basic.json"), zoo_log("green.v")]
    files = [run("-t", "jsonl", log).stdout.rstrip() for log in logs]
    both = records_of(stdin=joint.join(files), status=1)
    assert both[1:-1] == parse(files[0])[1:-1] + parse(files[1])[1:-1]


@pytest.mark.parametrize(
    "records, complaint",
    [
        ([{**HEADER, "version": 2}], ":1: this is format version 2"),
        ([HEADER, HEADER], ":2: a new file begins"),
        ([HEADER, {"type": "end"}, {"type": "run"}], ":3: a header record is missing"),
        ([HEADER, {"type": "case", "test": "T", "status": "fine"}], ':2: the status "fine"'),
        ([HEADER, {"type": "attempt", "status": "pass"}], ":2: this attempt follows no case"),
        ([HEADER, {"test": "T", "status": "fail"}], ":2: this record has no type"),
        ([HEADER, {"type": "end", "totals": {"failed": 1}}], ":2: the totals count failures"),
        ([HEADER, "text"], ":2: malformed JSON"),
        ([HEADER, json.loads("[" * 200 + "]" * 200)], ":2: malformed JSON: objects and arrays are"),
    ],
)
def test_damage_is_named(records, complaint):
    assert complaint in run(stdin=dump(records), status=2).stderr


def test_later_additions_are_passed_over():
    records = [{**record, "new": [{"a": 1}]} for record in parse(FROZEN.read_bytes())]
    records.insert(4, {"type": "attachment"})
    assert records_of(stdin=dump(records)) == records_of(FROZEN)


def test_what_jq_prints_is_read():
    assert records_of(stdin=jq("--sort-keys", ".")) == records_of(FROZEN)
    failures = jq("-c", 'select(.type == "header" or .type == "end" or .counted and .line)')
    assert [case[:3] for case in cases_of(stdin=failures, status=1)] == [
        ("shop/cart", "TestTotal/café", "fail")
    ]


def test_the_queries_in_the_manual():
    lines = (ROOT / "docs/jsonl.md").read_text().splitlines()
    queries = [line.split("'")[1] for line in lines if line.startswith("    jq ")]
    assert [jq("-r", query).decode() for query in queries] == [
        "TestTotal/café: total is 90, want 81\n[build failed]: undefined: send\n",
        "shop/cart\t66.7%\nshop/tax\t\nshop/mail\t\n",
    ]
