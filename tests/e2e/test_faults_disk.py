"""Temporary files that fail, full disks and read-only targets."""
import ctypes
import os
import resource

import pytest
from faults import CORPUS, OLD, sweep, take_files
from harness import run

LOG = CORPUS / "gotext/every-line.txt"


@pytest.fixture(scope="module")
def chatty(tmp_path_factory):
    """A log that overflows into temporary files, and whose writers get a thread."""
    log = tmp_path_factory.mktemp("logs") / "chatty.log"
    output = f"{'chatter ' * 99}\n" * 5600
    log.write_text(f"{output[:200_000]}=== RUN   TestA\n{output}--- FAIL: TestA (0.00s)\nFAIL\n")
    return log


@pytest.mark.parametrize("kind", ["allocation", "write", "file"])
def test_each_use_of_a_temporary_file(tmp_path, chatty, kind):
    sweep(tmp_path, kind, ["-q", "--max-output=200K", "-oreport.xml", chatty])


def refusal(folder, report, *args, **options):
    (folder / report).write_bytes(OLD)
    done = run("-q", *args, cwd=folder, status=2, **options)
    assert take_files(folder) == {folder / report: OLD}
    return done.stderr


def room_for(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("to", [["-o", "every-line.txt.xml"]])
def test_a_disk_that_fills_within_a_write(tmp_path, to):
    said = refusal(tmp_path, "every-line.txt.xml", *to, LOG, preexec_fn=room_for(100))
    assert "every-line.txt.xml: cannot write: File too large" in said


@pytest.mark.parametrize("name, reason", [("gone", "No such file"), (".", "File too large")])
def test_a_missing_or_full_temporary_folder(tmp_path, chatty, name, reason):
    options = dict(env=os.environ | {"TMPDIR": name}, preexec_fn=room_for(100_000))
    said = refusal(tmp_path, "report.csv", "-o", "report.csv", chatty, **options)
    assert said.startswith(f"testconv: {name}: cannot use a temporary file: {reason}")


def obey_permissions():
    """Takes from root its right to write anywhere. Others never had it."""
    pr_capbset_drop, cap_dac_override = 24, 1
    ctypes.CDLL(None).prctl(pr_capbset_drop, cap_dac_override, 0, 0, 0)


@pytest.mark.parametrize("locked", ["report.xml", "."])
def test_a_read_only_target(tmp_path, locked):
    report = tmp_path / "report.xml"
    report.write_bytes(OLD)
    (tmp_path / locked).chmod(0o555)
    done = run("-o", report, LOG, preexec_fn=obey_permissions, status=2)
    tmp_path.chmod(0o755)
    assert done.stderr == f"testconv: {report}: cannot write: Permission denied\n"
    assert take_files(tmp_path) == {report: OLD}
