"""Running a command after "--", and being stopped by a signal or a closed pipe."""
import os
import pty
import shlex
import signal
import subprocess
import sys
import threading

import pytest
from golog import event, result, started, suite
from harness import TESTCONV, cases_of, junit_cases, run

GREEN = suite(result("TestA"))
PAUSE = event("output", Test="TestHangs", Output="=== PAUSE TestHangs\n")
PAUSE += event("pause", Test="TestHangs")
UNFINISHED = event("start") + result("TestA") + started("TestHangs") + PAUSE + result("TestB")


def printing(log, then=""):
    return ["--", "sh", "-c", f"printf %s {shlex.quote(log)}; {then}"]


def reported(path):
    return {case.name: case for case in junit_cases(path.read_bytes())}


def await_test_b(process):
    watchdog = threading.Timer(30, process.kill)
    watchdog.start()
    shown = any(b"TestB" in line for line in process.stdout)
    watchdog.cancel()
    assert shown


def start(report, *args, **options):
    """Starts testconv and returns once it has shown TestB."""
    command = [TESTCONV, "-o", report, "-O", "console.style=tests", *args]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
    if not args:
        process.stdin.write(UNFINISHED.encode())
        process.stdin.flush()
    await_test_b(process)
    return process


def test_arguments_meet_no_shell_and_standard_input_is_passed_on():
    script = 'cat; echo "ok 2 - $1"'
    cases = cases_of("--", "sh", "-c", script, "sh", "$HOME; *", stdin="1..2\nok 1 - a\n", status=0)
    assert [case.name for case in cases] == ["a", "$HOME; *"]


@pytest.mark.parametrize(
    "ending, message", [("exit 3", "exited with status 3"), ("kill -KILL $$", "killed by signal 9")]
)
def test_a_command_that_fails_when_no_test_did_is_an_error(ending, message):
    passed, failure = cases_of(*printing(GREEN, f"printf 'last words' >&2; {ending}"), status=1)
    assert (passed.status, failure.status, failure.name) == ("pass", "error", "[command failed]")
    assert message in failure.message and "last words" in failure.text


def test_a_failed_test_explains_the_failure():
    cases = cases_of(*printing(suite(result("TestA", "fail")), "exit 1"), status=1)
    assert [case.name for case in cases] == ["TestA"]


def test_a_command_that_prints_no_test_log_leaves_its_last_output(tmp_path):
    report = tmp_path / "report.xml"
    run("-o", report, "--", "sh", "-c", "seq 100000; echo no database; exit 4", status=2)
    failure = reported(report)["[command failed]"]
    assert "status 4" in failure.message
    assert "100000\nno database" in failure.text and "\n50000\n" not in failure.text


def test_a_missing_command_replaces_yesterdays_report(tmp_path):
    report = tmp_path / "report.xml"
    run("-o", report, stdin=GREEN, status=0)
    done = run("-o", report, "--", tmp_path / "absent", status=2)
    assert "absent: cannot be run: No such file" in done.stderr
    assert [case.status for case in reported(report).values()] == ["error"]


def test_lines_of_the_two_streams_are_never_torn(tmp_path):
    script = (
        "import os\n"
        "os.write(1, b'1..1\\nok 1\\n')\n"
        "for _ in range(20):\n"
        "    for fd, text in [(1, b'a' * 99999), (2, b'b' * 99999), (1, b'A\\n'), (2, b'B\\n')]:\n"
        "        os.write(fd, text)\n"
        "os.write(1, b'out'); os.write(2, b'err')\n"
    )
    done = run("--tee", "-o", tmp_path / "r.xml", "--", sys.executable, "-c", script, status=0)
    expected = [b"1..1", b"ok 1", b"out", b"err"] + [b"a" * 99999 + b"A", b"b" * 99999 + b"B"] * 20
    assert sorted(done.stdout.splitlines()) == sorted(expected)


def test_the_command_gets_the_signals_that_we_ignore():
    for name in ("PIPE", "XFSZ"):
        failure = cases_of(*printing(GREEN, f"ulimit -c 0; kill -{name} $$"), status=1)[-1]
        assert "killed by signal" in failure.message


def test_a_child_that_keeps_the_pipe_open_does_not_hold_us_up(tmp_path):
    pid = tmp_path / "pid"
    run(*printing(GREEN, f"sleep 1000 & echo $! >{pid}"), status=0)
    os.kill(int(pid.read_text()), signal.SIGKILL)


@pytest.mark.parametrize(
    "number, before",
    [
        (signal.SIGTERM, ""),
        (signal.SIGINT, ""),
        (signal.SIGHUP, ""),
        (signal.SIGTERM, "trap '' 15;"),
    ],
)
def test_our_signal_stops_the_command_and_its_children(number, before, tmp_path):
    report = tmp_path / "report.xml"
    ours, theirs = os.pipe()
    script = f"{before} sleep 1000 & printf %s {shlex.quote(UNFINISHED)}; wait"
    with start(report, "--", "sh", "-c", script, pass_fds=[theirs]) as process:
        os.close(theirs)
        process.send_signal(number)
        assert process.wait(60) == 1
    # The pipe ends only when every process that inherited it is gone.
    with os.fdopen(ours) as pipe:
        assert pipe.read() == ""
    statuses = {name: case.status for name, case in reported(report).items()}
    assert statuses == {"TestA": "pass", "TestHangs": "error", "TestB": "pass"}


def test_what_the_command_prints_as_it_stops_is_read_and_the_run_is_red(tmp_path):
    report = tmp_path / "report.xml"
    handler = shlex.quote(f"printf %s {shlex.quote(suite(result('TestLate')))}; exit 0")
    script = (
        f"trap {handler} 15; sleep 1000 & printf %s {shlex.quote(suite(result('TestB')))}; wait"
    )
    with start(report, "--", "sh", "-c", script) as process:
        process.terminate()
        assert process.wait(60) == 1
    assert list(reported(report)) == ["TestB", "TestLate", "[interrupted]"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_while_reading_a_pipe_still_gives_the_report(number, tmp_path):
    report = tmp_path / "report.xml"
    with start(report) as process:
        process.send_signal(number)
        assert process.wait(60) == 1
    assert reported(report)["TestHangs"].status == "error"


def test_a_closed_console_pipe_costs_no_report(tmp_path):
    report = tmp_path / "report.xml"
    rest = "".join(result(f"Test{n}") for n in range(5000))
    with start(report) as process:
        process.stdout.close()
        process.stdin.write((rest + event("pass", Test="TestHangs") + event("pass")).encode())
        process.stdin.close()
        assert process.wait(60) == 0
    assert len(reported(report)) == 5003


def test_a_closed_report_pipe_is_trouble():
    ours, theirs = os.pipe()
    os.close(ours)
    command = [TESTCONV, "-t", "junit", *printing(GREEN)]
    done = subprocess.run(command, stdout=theirs, stderr=subprocess.PIPE, timeout=60)
    os.close(theirs)
    assert done.returncode == 2 and b"Broken pipe" in done.stderr


def test_at_a_terminal_the_command_reads_keys_and_gets_ctrl_c(tmp_path):
    report = tmp_path / "report.xml"
    keyboard, terminal = pty.openpty()
    command = ["setsid", "--ctty", TESTCONV, "-o", report, "-O", "console.style=tests"]
    command += ["--", "sh", "-c", f"read key; printf %s {shlex.quote(UNFINISHED)}; exec sleep 99"]
    with subprocess.Popen(command, stdin=terminal, stdout=subprocess.PIPE) as process:
        os.write(keyboard, b"\n")
        await_test_b(process)
        os.write(keyboard, b"\x03")
        assert process.wait(60) == 1
    os.close(keyboard)
    os.close(terminal)
    assert reported(report)["TestHangs"].status == "error"
