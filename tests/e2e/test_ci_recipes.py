"""Runs the commands in docs/ci.md, with stand-ins for go and gotestsum that replay real logs."""
import os
import re
import subprocess

from harness import BUILD, ROOT, cases_of, junit_cases, zoo_log

MANUAL = (ROOT / "docs/ci.md").read_text()
RED, GREEN = zoo_log("basic.json"), zoo_log("green.json")
STAND_INS = {
    "go": f'case "$*" in *-skip*) cat "{GREEN}" ;; *) cat "{RED}"; exit 1 ;; esac',
    "gotestsum": f'cp "{ROOT}/tests/e2e/reruns/forgiven.json" tests.json',
}


def follow(heading, folder, pattern=r"(?s).+"):
    """Runs what `pattern` finds in the heading's code block. Returns the process and the cases."""
    block = re.search(rf"(?s)# {heading}\n.*?```\w+\n(.*?)```", MANUAL)[1]
    for name, script in STAND_INS.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    (folder / "summary").touch()
    path = f"{folder}:{BUILD}:{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "GITHUB_STEP_SUMMARY": str(folder / "summary")}
    command = ["sh", "-ec", re.search(pattern, block)[0]]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    return done, junit_cases((folder / "report.xml").read_bytes())


def verdicts(cases):
    return [(case.name, case.status) for case in cases]


def test_github_actions(tmp_path):
    done, cases = follow("GitHub Actions", tmp_path, r"testconv .*")
    assert done.returncode == 1 and verdicts(cases) == verdicts(cases_of(RED))
    assert "FAILED: " in done.stdout and done.stderr.startswith("::error file=")
    assert "Tests failed" in (tmp_path / "summary").read_text()


def test_gitlab(tmp_path):
    done, cases = follow("GitLab", tmp_path, r"testconv .*")
    assert done.returncode == 1 and verdicts(cases) == verdicts(cases_of(RED))
    assert "\x1b[31m" in done.stdout


def test_jenkins(tmp_path):
    done, cases = follow("Jenkins", tmp_path, r"testconv [^']*")
    assert done.returncode == 1 and verdicts(cases) == verdicts(cases_of(RED))
    assert {case.element.get("classname") for case in cases} == {"basic"}


def test_shards(tmp_path):
    done, cases = follow("Shards", tmp_path)
    assert done.returncode == 1 and verdicts(cases) == verdicts(cases_of(RED, GREEN))


def test_retries(tmp_path):
    done, cases = follow("Retries", tmp_path)
    assert done.returncode == 0 and len(cases) == 5
