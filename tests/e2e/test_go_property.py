"""Seeded trees of tests, printed as Go would print them, fed in pieces, and read back."""
import json
import os
import random
import subprocess
import tempfile
from dataclasses import dataclass, field

import pytest
from harness import TESTCONV
from results import of_type, parse

NAMES = [
    "a",
    "a/b",
    "#00",
    "a#01",
    "x_(0.1s)",
    "/v1//u",
    "é雪🙂",
    "FAIL",
    "---",
    "[::1]",
    '"\\',
    "n-2",
]
# t.Log indents whatever it is given.
LOGGED = [
    "--- FAIL: TestGhost (0.00s)",
    "=== RUN   TestGhost",
    "FAIL",
    "FAIL\tghost\t0.1s",
    "x" * 3000,
]
PRINTED = [
    "panic: not really",
    "ok then",
    "# heading",
    "FAILOVER",
    "--- a diff",
    "=== banner ===",
    "PASS",
    "ok  \tghost\t0.1s",
    "goos: plan9",
    '{"Action":"fail","Package":"ghost"}',
    "é" * 700,
]


@dataclass
class Node:
    name: str
    status: str = "pass"
    parallel: bool = False
    logs: list = field(default_factory=list)
    prints: list = field(default_factory=list)
    crumb: bool = False  # it ends by printing with no line end
    children: list = field(default_factory=list)

    def walk(self, parent=None):
        yield self, parent
        for child in self.children:
            yield from child.walk(self.name)


def grow(rng, name, depth):
    node = Node(name, parallel=rng.random() < 0.3, crumb=rng.random() < 0.2)
    node.logs = [f"from {name}\n{line}" for line in rng.sample(LOGGED, rng.randint(0, 2))]
    node.prints = rng.sample(PRINTED, rng.randint(0, 2))
    names = rng.sample(NAMES, rng.randint(0, 3)) if depth < 3 else []
    node.children = [grow(rng, f"{name}/{short}", depth + 1) for short in names]
    failed = any(child.status == "fail" for child in node.children)
    node.status = "fail" if failed else rng.choice(["pass"] * 4 + ["fail", "skip"])
    return node


def steps(rng, nodes):
    """What happens, as (verb, test): parallel tests pause, and then go on in any order."""
    for node in nodes:
        yield "RUN", node
        yield from [("PAUSE", node)] if node.parallel else body(rng, node)
    yield from interleave(rng, [[("CONT", n), *body(rng, n)] for n in nodes if n.parallel])


def body(rng, node):
    return [("speak", node), *steps(rng, node.children), ("end", node)]


def interleave(rng, queues):
    queues = [list(queue) for queue in queues]
    while queues:
        queue = rng.choice(queues)
        yield queue.pop(0)
        queues = [queue for queue in queues if queue]


def log_text(node, level):
    pad = "    " * level
    return "".join(
        f"{pad}x_test.go:7: " + log.replace("\n", f"\n{pad}    ") + "\n" for log in node.logs
    )


def speech(node):
    return log_text(node, 1) + "".join(line + "\n" for line in node.prints)


def result_line(node):
    return f"--- {node.status.upper()}: {node.name} (0.01s)\n"


def result_tree(node, level, with_logs):
    own = "    " * level + result_line(node) + (log_text(node, level + 1) if with_logs else "")
    children = sorted(node.children, key=lambda child: child.parallel)
    return own + "".join(result_tree(child, level + 1, with_logs) for child in children)


def closing(package, nodes):
    if any(node.status == "fail" for node in nodes):
        return "FAIL\n", f"FAIL\t{package}\t0.5s\n", "fail"
    return "PASS\n", f"ok  \t{package}\t0.5s\n", "pass"


def as_text(package, nodes, happenings, style):
    """In "old", as before Go 1.14, a test's log follows its result."""
    mark = "\x16" if style == "marked" else ""
    text = ""
    for verb, node in happenings:
        if verb == "speak" and style != "old":
            text += f"{mark}=== NAME  {node.name}\n{speech(node)}"
        elif verb == "end" and (mark or node in nodes):
            text += "crumb" * node.crumb + mark
            text += result_line(node) if mark else result_tree(node, 0, style == "old")
        elif verb.isupper():
            text += f"{mark}=== {verb:5} {node.name}\n"
    verdict, summary, _ = closing(package, nodes)
    return text + mark + verdict + summary


def as_events(package, nodes, happenings):
    def event(action, **fields):
        record = {"Time": "2026-03-01T10:00:00Z", "Action": action, "Package": package, **fields}
        return json.dumps(record, separators=(",", ":"), ensure_ascii=False) + "\n"

    def output(text, **owner):
        for line in text.splitlines(keepends=True):
            for at in range(0, len(line), 500):
                yield event("output", **owner, Output=line[at : at + 500])

    yield event("start")
    for verb, node in happenings:
        if verb == "speak":
            yield from output(speech(node), Test=node.name)
        elif verb == "end":
            yield from output("crumb" * node.crumb, Test=node.name)
            yield from output(result_line(node), Test=node.name)
            yield event(node.status, Test=node.name, Elapsed=0.01)
        else:
            yield event(verb.lower(), Test=node.name)
            yield from output(f"=== {verb:5} {node.name}\n", Test=node.name)
    verdict, summary, action = closing(package, nodes)
    yield from output(verdict + summary)
    yield event(action, Elapsed=0.5)


def feed_in_pieces(rng, log):
    """A pipe in packet mode gives the reader each piece as it was written."""
    source, sink = os.pipe2(os.O_DIRECT | os.O_CLOEXEC)
    with tempfile.TemporaryFile() as report:
        with subprocess.Popen([TESTCONV, "-t", "jsonl"], stdin=source, stdout=report) as child:
            os.close(source)
            at, most = 0, rng.choice([3, 40, 4096])
            while at < len(log):
                at += os.write(sink, log[at : at + rng.randint(1, most if at < 4096 else 4096)])
            os.close(sink)
        report.seek(0)
        return child.returncode, parse(report.read())


@pytest.mark.parametrize("style", ["text", "old", "marked", "json"])
@pytest.mark.parametrize("seed", range(30))
def test_the_tree_comes_back(seed, style):
    rng = random.Random(seed)
    packages = {
        f"shop/p{p}": [grow(rng, f"Test{t}", 0) for t in range(rng.randint(1, 4))] for p in range(3)
    }
    runs = [(name, nodes, list(steps(rng, nodes))) for name, nodes in packages.items()]
    if style == "json":
        log = "".join(interleave(rng, [as_events(*each) for each in runs]))
    else:
        log = "".join(as_text(*each, style) for each in runs)
    status, records = feed_in_pieces(rng, log.encode())

    cases = {(case["suite"], case["test"]): case for case in of_type(records, "case")}
    tree = {
        (package, node.name): (node, parent)
        for package, nodes in packages.items()
        for top in nodes
        for node, parent in top.walk()
    }
    assert len(of_type(records, "case")) == len(tree) and not of_type(records, "attempt")
    assert status == int(any(node.status == "fail" for node, _ in tree.values()))
    for key, (node, parent) in tree.items():
        case = cases[key]
        assert (case.get("parent"), case["status"], case["seconds"]) == (parent, node.status, 0.01)
        printed = log_text(node, case.get("depth", 0) + 1) if style == "old" else speech(node)
        # Text does not say whose a crumb is.
        assert case.get("stdout", "").replace("crumb\n", "") == printed, key
