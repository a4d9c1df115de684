"""There and back through each format that is both written and read."""
import random
import re

import pytest
from harness import ZOO, run, zoo_logs
from results import counts, dump, generated, parse, records_of

FORMATS = ["junit", "tap", "ctrf", "jsonl", "gojson"]


def writers():
    """Every format that --list says is written."""
    names = re.findall(r"(?m)^(\w+) .*\bwrite\b", run("--list").stdout.decode())
    assert set(FORMATS) < set(names)
    return names


def convert_each(folder, to, source):
    """The reports on a folder of logs, by the path of the log that each began as."""
    run("-q", "--out-dir", folder, "-t", to, source, status=0)
    reports = (path for path in folder.rglob("*") if path.is_file())
    return {(path.parent.name, *path.name.split(".")[:2]): path.read_bytes() for path in reports}


def counts_of_each(folder, source):
    reports = convert_each(folder, "jsonl", source)
    return {log: counts(parse(report)) for log, report in reports.items()}


@pytest.fixture(scope="module")
def zoo_counts(tmp_path_factory):
    direct = counts_of_each(tmp_path_factory.mktemp("direct"), ZOO / "logs")
    assert len(direct) == len(zoo_logs())
    return direct


@pytest.mark.parametrize("form", FORMATS)
def test_the_zoo_keeps_its_counts(form, zoo_counts, tmp_path):
    convert_each(tmp_path / "there", form, ZOO / "logs")
    assert counts_of_each(tmp_path / "back", tmp_path / "there") == zoo_counts


@pytest.mark.parametrize("form", FORMATS)
def test_awkward_results_keep_their_counts_and_verdict(form):
    for seed in range(40):
        given = dump(generated(seed))
        there = run("-t", form, stdin=given)
        back = records_of(stdin=there.stdout, status=there.returncode)
        assert counts(back) == counts(records_of(stdin=given)), seed


def all_reports(folder, *inputs, **options):
    folder.mkdir()
    run("-q", *(f"--output={name}:{folder / name}" for name in writers()), *inputs, **options)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("seed", range(40))
def test_every_writer_gives_the_same_bytes_through_jsonl(seed, tmp_path):
    """The inputs are a few zoo logs, and awkward results as they come out of some format."""
    choice = random.Random(seed)
    awkward = tmp_path / "awkward"
    awkward.write_bytes(run("-t", choice.choice(FORMATS), stdin=dump(generated(seed))).stdout)
    direct = all_reports(tmp_path / "direct", awkward, *choice.sample(zoo_logs(), seed % 4))
    through = all_reports(tmp_path / "through", stdin=direct["jsonl"])
    for name in direct:
        assert through[name] == direct[name], name
