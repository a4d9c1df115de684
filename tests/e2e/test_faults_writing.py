"""Every allocation and write fails in turn, while each kind of report is written."""
import os

import pytest
from faults import CORPUS, sweep
from harness import run

LOGS = [CORPUS / "jsonl/every-record.jsonl", CORPUS / "gotext/every-line.txt"]
OUTPUTS = {
    "data": "-ojunit:a -otap:b -octrf:c -ojsonl:d -ogojson:e -ogobench:f -ocsv:g",
    "pages": "-ohtml:h -omarkdown:i -ogithub:j -oconsole:k",
    "history": "-ohistory:l.html -ohistory:m.md -ohistory:n.csv -ohistory:o.txt",
}
ALL_OUTPUTS = " ".join(OUTPUTS.values()).split()
EACH = ["-q", "-j2", "--out-dir=.", "-ttap", CORPUS / "input/two.tar.gz", CORPUS / "tap/prove.tap"]


def test_every_writer_is_tried():
    listed = {line.split()[0] for line in run("--list").stdout.decode().splitlines()}
    assert listed - {output[2:].split(":")[0] for output in ALL_OUTPUTS} == {"gotext"}


def test_each_allocation_while_starting(tmp_path):
    args = ["-o", "report.tap", "-p", "a=b", "-O", "tap.version=14", CORPUS / "tap/prove.tap"]
    sweep(tmp_path, "allocation", args, from_start=True)


@pytest.mark.parametrize("group", OUTPUTS)
def test_each_allocation_of_the_writers(tmp_path, group):
    sweep(tmp_path, "allocation", ["-q", *OUTPUTS[group].split(), *LOGS])


def test_each_write(tmp_path):
    sweep(tmp_path, "write", ["-t", "tap", *ALL_OUTPUTS, *LOGS])


def test_each_step_of_putting_reports_in_place(tmp_path):
    sweep(tmp_path, "file", ["-q", "-oa.xml", "-ob.tap", *LOGS], all_or_none=False)


@pytest.mark.parametrize("kind", ["allocation", "write", "file"])
def test_a_report_for_each_log(tmp_path, kind):
    sweep(tmp_path, kind, EACH, all_or_none=False)


def test_a_small_log_needs_no_temporary_folder(tmp_path):
    run(*ALL_OUTPUTS, *LOGS, cwd=tmp_path, env=os.environ | {"TMPDIR": "gone"}, status=1)
