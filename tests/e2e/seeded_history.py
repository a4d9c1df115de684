"""Seeded histories of Go logs, with flaky, broken, mended, removed and slowing tests planted among
steady ones. As a program, it prints the accuracy table of docs/history.md."""
import csv
import io
import json
import random
import tempfile
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import NamedTuple

from harness import run

PACKAGE_SIZE = 100
WINDOW = 50
LABELS = {"Flaky": "flaky", "Broken": "broken", "Mended": "fixed", "Removed": "gone"}
KINDS = [*LABELS, "Slowing"]
MESSAGES = {
    "Flaky": "dial tcp 127.0.0.1:{}: connection refused",
    "Broken": "total is {}, want 81",
    "Mended": "row {} is missing from the export",
}


class Planned(NamedTuple):
    package: str
    name: str
    kind: str
    seconds: float
    failing: frozenset
    change: int  # the run in which it slows down or is removed

    @property
    def label(self):
        return LABELS.get(self.kind, "stable")


def plan_test(rng, number, kind, runs):
    recent = range(max(runs - WINDOW, 0) + 1, runs - 1)
    change = rng.randint(runs // 3, runs - max(5, min(runs // 4, 10)))
    start = rng.choice(recent)
    if kind == "Flaky":
        failing = rng.sample(recent[::2], rng.randint(2, max(2, len(recent) // 5)))
    else:
        end = {"Broken": runs, "Mended": rng.randint(start + 1, runs - 1)}.get(kind, start)
        failing = range(start, end)
    seconds = 10 ** rng.uniform(-1 if kind == "Slowing" else -3, 0.7)
    package = f"example.com/shop/p{number // PACKAGE_SIZE}"
    return Planned(package, f"Test{kind}{number}", kind, seconds, frozenset(failing), change)


def text_lines(package, results, seed, start):
    yield f"-test.shuffle {seed}\n"
    for name, seconds, message in results:
        verdict = "FAIL" if message else "PASS"
        yield f"=== RUN   {name}\n{message}--- {verdict}: {name} ({seconds:.2f}s)\n"
    red = any(message for _, _, message in results)
    yield f"FAIL\nFAIL\t{package}\t9.000s\n" if red else f"PASS\nok  \t{package}\t9.000s\n"


def json_lines(package, results, seed, start):
    head = f'{{"Time":"{start:%Y-%m-%dT%H:%M:%SZ}","Package":"{package}",'
    yield f'{head}"Action":"start"}}\n'
    yield f'{head}"Action":"output","Output":"-test.shuffle {seed}\\n"}}\n'
    for name, seconds, message in results:
        event = f'{head}"Test":"{name}","Action":'
        verdict = "fail" if message else "pass"
        yield f'{event}"run"}}\n{event}"output","Output":"=== RUN   {name}\\n"}}\n'
        if message:
            yield f'{event}"output","Output":{json.dumps(message)}}}\n'
        yield f'{event}"output","Output":"--- {verdict.upper()}: {name} ({seconds:.2f}s)\\n"}}\n'
        yield f'{event}"{verdict}","Elapsed":{seconds:.2f}}}\n'
    verdict = "fail" if any(message for _, _, message in results) else "pass"
    yield f'{head}"Action":"{verdict}","Elapsed":9}}\n'


def write_history(
    folder, runs, tests, *, seed=1, planted=10, noise=0.1, step=2.0, form="json", drift=0
):
    """Writes run-0.log and so on, as `go test -json` or, with form="text", `go test -v` would, and
    returns the plan. There are `planted` tests of each kind. Times are log-normal with a sigma of
    `noise`, each run is a few percent fast or slow as a whole, and one time in fifty is a spike.
    The machine slows down evenly, by the share `drift` from the first run to the last."""
    rng = random.Random(seed)
    kinds = KINDS * planted + ["Steady"] * (tests - len(KINDS) * planted)
    rng.shuffle(kinds)
    plan = [plan_test(rng, number, kind, runs) for number, kind in enumerate(kinds)]
    lines = json_lines if form == "json" else text_lines

    def result(test, index, pace):
        seconds = test.seconds * pace * rng.lognormvariate(0, noise)
        seconds *= rng.uniform(2, 6) if rng.random() < 0.02 else 1
        seconds *= step if test.kind == "Slowing" and index >= test.change else 1
        message = ""
        if index in test.failing:
            message = f"    shop_test.go:12: {MESSAGES[test.kind].format(rng.randrange(9999))}\n"
        return test.name, seconds, message

    Path(folder).mkdir(parents=True, exist_ok=True)
    for index in range(runs):
        start = datetime(2026, 1, 1, 3, tzinfo=timezone.utc) + timedelta(days=index)
        pace = rng.lognormvariate(0, 0.03) * (1 + drift * index / runs)
        with open(Path(folder, f"run-{index}.log"), "w") as log:
            for first in range(0, tests, PACKAGE_SIZE):
                results = [
                    result(test, index, pace)
                    for test in plan[first : first + PACKAGE_SIZE]
                    if test.kind != "Removed" or index < test.change
                ]
                log.writelines(lines(plan[first].package, results, rng.getrandbits(60), start))
    return plan


def history_rows(*args, **options):
    """The rows of the CSV history."""
    done = run("-t", "history", "-O", "history.form=csv", *args, **{"status": 0, **options})
    return list(csv.DictReader(io.StringIO(done.stdout.decode(), newline="")))


class Accuracy(NamedTuple):
    mislabelled: int
    rises_found: int
    starts_found: int  # within two runs
    steady_flagged: int
    steady: int


def accuracy(plan, folder):
    rows = {row["test"]: row for row in history_rows(folder)}
    pairs = [(test, rows[test.name]) for test in plan]
    starts = [
        int(Path(row["slower_since"]).stem.removeprefix("run-")) - test.change
        for test, row in pairs
        if test.kind == "Slowing" and row["slower"] == "true"
    ]
    steady = [row for test, row in pairs if test.kind == "Steady"]
    return Accuracy(
        sum(row["label"] != test.label for test, row in pairs),
        len(starts),
        sum(abs(error) <= 2 for error in starts),
        sum(row["slower"] == "true" or row["label"] != "stable" for row in steady),
        len(steady),
    )


def print_table():
    print("| Runs | Noise | Drift | Rise | Wrong labels | Rises found, of 100 | ", end="")
    print("Start within 2 runs | Steady flagged, of 10,000 |")
    print("| --: " * 8 + "|")
    settings = [(12, 0.05, 2), (20, 0.1, 2), (30, 0.1, 1.5), (30, 0.2, 2), (60, 0.1, 1.5)]
    settings += [(60, 0.2, 1.5), (60, 0.2, 2), (60, 0.35, 3), (200, 0.2, 2)]
    settings = [(*setting, 0) for setting in settings]
    settings += [(60, 0.1, 1.5, drift) for drift in (0.1, 0.2, 0.3)]
    for seed, (runs, noise, step, drift) in enumerate(settings):
        with tempfile.TemporaryDirectory() as folder:
            options = dict(seed=seed, planted=100, noise=noise, step=step, form="text", drift=drift)
            found = accuracy(write_history(folder, runs, 10_500, **options), folder)
        cells = [runs, f"{noise:.0%}", f"{drift:.0%}", f"{step}×", *found[:4]]
        print("".join(f"| {cell} " for cell in cells) + "|")


if __name__ == "__main__":
    print_table()
