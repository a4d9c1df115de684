"""The command line: formats and targets, exit statuses, and the safety of files."""
import os
import re
import subprocess
import xml.etree.ElementTree as ET

import pytest
from harness import ROOT, TESTCONV, cases_of, junit_cases, run, zoo_log

RED, GREEN = zoo_log("basic.json"), zoo_log("green.json")


@pytest.fixture
def old(tmp_path):
    report = tmp_path / "report.xml"
    report.write_text("yesterday")
    return report


def test_exit_status_follows_the_verdict():
    run(GREEN, status=0)
    run(RED, status=1)
    run(RED, "--exit-zero", status=0)
    run("--exit-zero", stdin="no tests here\n", status=2)


def test_several_inputs_and_outputs_in_one_pass(tmp_path):
    done = run(RED, "-o", "a.xml", GREEN, "-o", "tap:b.out", "-o", "c.CSV", cwd=tmp_path, status=1)
    suites = dict.fromkeys(case.suite for case in junit_cases((tmp_path / "a.xml").read_bytes()))
    assert list(suites) == ["example.com/shop/basic", "example.com/shop/green"]
    assert (tmp_path / "b.out").read_text().startswith("TAP version 13")
    assert (tmp_path / "c.CSV").read_text().startswith("suite,test,")
    assert b"total is 90" in done.stdout
    assert run(RED, "-q", "-o", tmp_path / "a.xml").stdout == b""


def test_to_names_the_format_of_a_file_or_else_of_standard_output(old):
    run(RED, "-t", "tap", "-o", old)
    assert old.read_text().startswith("TAP")
    assert run(RED, "-t", "tap", "-o", f"junit:{old}").stdout.startswith(b"TAP")
    assert b"TestTotal" in run(RED, "-t", "console", "-o", old).stdout
    assert len(junit_cases(old.read_bytes())) == 5
    assert len(junit_cases(run(RED, "-o", "junit:/dev/stdout").stdout)) == 5


def test_the_same_log_gives_the_same_bytes():
    elsewhere = dict(os.environ, TZ="Asia/Tokyo", LC_ALL="de_DE.UTF-8")
    assert run(RED).stdout == run(stdin=RED.read_bytes(), env=elsewhere).stdout


def test_properties_reach_every_suite():
    report = ET.fromstring(run(RED, GREEN, "-p", "url=a=b", "-p", "x=1", "-p", "x=2").stdout)
    for suite in report:
        found = [(p.get("name"), p.get("value")) for p in suite.find("properties")]
        assert [pair for pair in found if pair[0] != "input"] == [("url", "a=b"), ("x", "2")]


def test_max_output_keeps_head_and_tail():
    lines = "".join(f"line {number}\n" for number in range(1000))
    log = f"=== RUN   TestA\n{lines}--- PASS: TestA (0.00s)\nPASS\nok  \tp\t0.1s\n"
    [case] = cases_of("--max-output", "1K", stdin=log)
    assert case.text.split()[:2] == ["line", "0"] and case.text.split()[-1] == "999"
    assert f"[... {len(lines) - 1024} bytes cut ...]" in case.text


@pytest.mark.parametrize(
    "args, said",
    [
        (["--frobnicate"], "unknown option --frobnicate"),
        (["-t"], "--to needs FORMAT"),
        (["-f", "html"], "choose from .*gojson"),
        (["-o", "nosuch:x"], "choose from .*junit"),
        (["-o", "x.unknown"], "extension selects no format"),
        (["-O", "junit.nosuch=1"], "it has .*strict"),
        (["-O", "junit.strict=maybe"], r"false\|true"),
        (["-O", "strict"], "FORMAT.KEY=VALUE"),
        (["-p", "novalue"], "KEY=VALUE"),
        (["--max-output", "lots"], "such as"),
        (["-t", "tap", "-t", "csv"], "only with --out-dir"),
        (["-o", "tap:-", "-o", "csv:-"], "cannot share"),
        (["-o", "tap:./report.xml"], "cannot share"),
        (["-o", "missing/folder.xml"], "No such file"),
        (["-o", "tap:/dev/full"], "No space left"),
        (["--"], "a command must follow"),
    ],
)
def test_usage_and_write_errors_leave_the_old_report(old, args, said):
    done = run(RED, "-o", old, *args, cwd=old.parent, status=2)
    assert re.match(f"testconv: .*{said}", done.stderr)
    assert old.read_text() == "yesterday" and os.listdir(old.parent) == [old.name]


@pytest.mark.parametrize(
    "args, stdin, said",
    [([], "", "empty"), ([], "dear diary\n", "dear diary.*gojson"), (["gone.log"], "", "gone.log")],
)
def test_bad_input_replaces_the_old_report_with_an_error(old, args, stdin, said):
    done = run("-o", old, *args, stdin=stdin, status=2)
    [case] = junit_cases(old.read_bytes())
    assert case.status == "error" and re.search(said, case.message) and re.search(said, done.stderr)


def test_an_input_is_never_overwritten(tmp_path):
    log = tmp_path / "run.json"
    log.write_bytes(RED.read_bytes())
    (tmp_path / "link.xml").symlink_to(log)
    run(log, "-o", tmp_path / "link.xml", status=2)
    assert log.read_bytes() == RED.read_bytes()


def test_a_replaced_report_keeps_its_link_and_mode(old):
    old.chmod(0o640)
    link = old.with_name("link.xml")
    link.symlink_to(old.name)
    run(GREEN, "-o", link, status=0)
    assert link.is_symlink() and old.stat().st_mode & 0o777 == 0o640
    assert len(junit_cases(old.read_bytes())) == 2


def test_a_pipe_is_written_directly(tmp_path):
    pipe = tmp_path / "pipe.xml"
    os.mkfifo(pipe)
    with subprocess.Popen([TESTCONV, "-q", GREEN, "-o", pipe]):
        assert len(junit_cases(pipe.read_bytes())) == 2


def test_a_message_cannot_drive_a_terminal_or_a_runner():
    said = run(stdin="\x1b]0;x\x07 ##[error]boo\n", status=2).stderr
    assert "boo" in said and "\x1b" not in said and "##[" not in said


def test_every_option_is_in_the_docs():
    options = set(re.findall(r"--[a-z-]+", run("--help", status=0).stdout.decode()))
    manual = (ROOT / "core/package/testconv.1").read_text().replace("\\-", "-")
    for page in manual, (ROOT / "docs/usage.md").read_text():
        assert options and options <= set(re.findall(r"--[a-z-]+", page))
    docs = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    formats = [line.split()[0] for line in run("--list").stdout.decode().splitlines()]
    helps = "".join(run("--help", name, status=0).stdout.decode() for name in formats)
    keys = re.findall(r"^  -O ([^=]+)=", helps, re.M)
    assert keys and [key for key in keys if key not in docs] == []


def test_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
