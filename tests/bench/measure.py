"""Timing commands side by side, measuring their memory, and printing tables."""
import os
import shlex
import statistics
import subprocess
import tempfile
import time

SILENT = dict(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def execute(command):
    """A command is a list of words, or (words, the file for its standard input)."""
    words, source = command if isinstance(command, tuple) else (command, os.devnull)
    words = [str(word) for word in words]
    with open(source) as file:
        start = time.perf_counter()
        status = subprocess.run(words, stdin=file, **SILENT).returncode
        elapsed = time.perf_counter() - start
    if status not in (0, 1):
        raise SystemExit(f"exit status {status}: {shlex.join(words)}")
    return elapsed


def race(*commands, budget=4.0):
    """The median wall time of each. They take turns, so that a busy moment slows all alike."""
    times = [[] for _ in commands]
    deadline = time.monotonic() + budget
    while len(times[0]) < 3 or (len(times[0]) < 41 and time.monotonic() < deadline):
        for command, found in zip(commands, times):
            found.append(execute(command))
    return [statistics.median(found) for found in times]


def peak(command):
    """Peak resident memory. GNU time measures it, since a child of ours starts at our own size."""
    with tempfile.NamedTemporaryFile("r") as result:
        timed = ["time", "-f", "%M", "-o", result.name]
        execute((timed + command[0], command[1]) if isinstance(command, tuple) else timed + command)
        return f"{int(result.read().split()[-1]) / 1024:.1f} MiB"


def ms(seconds):
    return f"{seconds * 1000:,.1f} ms"


def ratio(a, b):
    return f"{a / b:.2f}×"


def table(title, *columns):
    """Prints a Markdown table's head, and returns the function that prints a row."""

    def row(*cells):
        print("".join(f"| {cell} " for cell in cells) + "|", flush=True)

    print(f"\n## {title}\n")
    row(*columns)
    row("---", *["--:"] * (len(columns) - 1))
    return row
