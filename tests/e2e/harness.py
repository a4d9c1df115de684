"""What the end-to-end tests share: the command under test, the zoo, and reading a JUnit report."""
import os
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TESTCONV_BUILD", ROOT / "build"))
TESTCONV = BUILD / "testconv"
ZOO = ROOT / "tests/zoo"
# Sanitizers change memory use and the allocator, so tests of either skip such builds.
SANITIZED = bool(os.environ.get("TESTCONV_SANITIZE"))


def run(*args, stdin=b"", status=None, **options):
    """Runs testconv. The result has bytes in .stdout and text in .stderr."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    command = [TESTCONV, *map(str, args)]
    done = subprocess.run(command, input=data, capture_output=True, timeout=300, **options)
    done.stderr = done.stderr.decode(errors="replace")
    assert done.returncode in ((0, 1, 2) if status is None else (status,)), done.stderr
    assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
    return done


def zoo_logs(pattern="*/*"):
    """Such as zoo_logs("go1.26/*.json")."""
    logs = sorted(ZOO.glob(f"logs/{pattern}.log"))
    assert logs, pattern
    return logs


def zoo_log(name):
    """The newest Go's log, such as zoo_log("basic.json")."""
    return ZOO / f"logs/go1.26/{name}.log"


class Case(NamedTuple):
    suite: str
    name: str
    status: str
    message: str
    text: str
    element: ET.Element


def junit_cases(report):
    """The cases in the bytes of a JUnit report."""
    statuses = {"failure": "fail", "error": "error", "skipped": "skip"}
    cases = []
    for suite in ET.fromstring(report).iter("testsuite"):
        for case in suite.findall("testcase"):
            outcome = next((child for child in case if child.tag in statuses), None)
            status = "pass" if outcome is None else statuses[outcome.tag]
            message = "" if outcome is None else outcome.get("message", "")
            text = "".join(case.itertext())
            cases.append(Case(suite.get("name"), case.get("name"), status, message, text, case))
    return cases


def cases_of(*args, **options):
    """Converts to JUnit and returns the cases."""
    return junit_cases(run("-t", "junit", *args, **options).stdout)
