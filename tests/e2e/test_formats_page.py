"""The tables in docs/formats.md say what the formats really do."""
import json
import re
from pathlib import Path

import pytest
from harness import ROOT, run

SAMPLE = Path(__file__).with_name("every_fact.jsonl")
FAILED = "TestTotal/empty"
# For each row of the page: the record that has the fact, and its member.
FACTS = {
    "Error, as distinct from failure": ("TestCrash", "status"),
    "Reason for a skip": ("TestSkip", "message"),
    "Tree of subtests": (FAILED, "parent"),
    "Class name": ("TestPass", "class"),
    "Time of a test, finer than a millisecond": (FAILED, "seconds"),
    "Start of a test": (FAILED, "start"),
    "Time of a suite": ("suite", "seconds"),
    "File and line": (FAILED, "file"),
    "Output of a test that passed": ("TestPrints", "stdout"),
    "Output of a suite": ("suite", "stdout"),
    "Standard error, apart": (FAILED, "stderr"),
    "Colour codes": ("TestColours", "stdout"),
    "Attempts of a test that passed on a rerun": ("TestFlaky", "attempts"),
    "Benchmark samples": ("BenchmarkSum", "samples"),
    "Properties of a test": (FAILED, "properties"),
    "Properties of a suite": ("suite", "properties"),
    "Properties of a run": ("run", "properties"),
    "Several runs, each with its origin": ("run", "origin"),
}


def table(first_heading):
    page = (ROOT / "docs/formats.md").read_text()
    lines = re.search(rf"^\| {first_heading} \|.*?\n\n", page, re.M | re.S)[0].strip().split("\n")
    plain = [re.sub(r"`|\[|\]\(.*?\)", "", line) for line in lines]
    headings, _, *rows = [[cell.strip() for cell in line[1:-1].split("|")] for line in plain]
    return {row[0]: dict(zip(headings, row, strict=True)) for row in rows}


def facts_of(report):
    records = map(json.loads, run("-t", "jsonl", stdin=report, status=1).stdout.splitlines())
    found = {r.get("test", r["type"]): r for r in records if r["type"] != "attempt"}
    return {fact: found.get(owner, {}).get(member) for fact, (owner, member) in FACTS.items()}


def test_the_list_has_every_format():
    lines = run("--list", status=0).stdout.decode().splitlines()
    listed = {
        words[0]: ("read" in words[1:3], "write" in words[1:3]) for words in map(str.split, lines)
    }
    rows = table("Format").items()
    assert {name: (r["Read"] == "yes", r["Written"] == "yes") for name, r in rows} == listed


def test_each_extension_selects_its_format(tmp_path):
    for name, row in table("Format").items():
        for extension in row["Extension"].replace(",", " ").split():
            run("-o", tmp_path / f"report{extension}", SAMPLE, status=1)
            assert (tmp_path / f"report{extension}").read_bytes() == run("-t", name, SAMPLE).stdout


@pytest.mark.parametrize("name", ["jsonl", "junit", "tap", "ctrf", "gojson"])
def test_a_fact_comes_back_exactly_where_the_page_says_yes(name):
    before = facts_of(SAMPLE.read_bytes())
    after = facts_of(run("-t", name, SAMPLE, status=1).stdout)
    assert all(before.values())
    kept = {fact: kept_whole(before[fact], after[fact]) for fact in FACTS}
    assert kept == {fact: row[name] == "yes" for fact, row in table("Fact").items()}


def kept_whole(before, after):
    """A list may gain items, as a suite's properties do from its run."""
    if isinstance(before, list):
        return all(item in (after or []) for item in before)
    return before == after
