"""Input past a limit is refused quickly, and any other odd shape costs little, with any writer."""
import gzip
import json
import lzma
import resource

import pytest
from harness import SANITIZED, run
from packing import log, zipped

MIB = 1 << 20
MANY = 100_000  # enough that quadratic time passes the cap many times over
WRITERS = "junit tap ctrf jsonl gojson gobench csv html markdown github console history".split()
START, END = "=== RUN   TestA\n", "--- FAIL: TestA (0.00s)\nFAIL\nFAIL\tshop\t0.1s\n"
JSONL = '{"type":"header","format":"testconv-results","version":1}\n{"type":"suite","suite":"s"}\n'
CTRF = '{"reportFormat":"CTRF","results":{"tests":[{"name":"a","status":"failed",'
YAML = "1..1\nnot ok 1 - a\n  ---\n"


def each(text, count=MANY):
    return "".join(text.replace("@", str(number)) for number in range(count))


def event(action, **members):
    return json.dumps({"Action": action, "Package": "shop", **members}) + "\n"


def convert(data, mebibytes, status):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
        resource.setrlimit(resource.RLIMIT_DATA, (mebibytes * MIB,) * 2)

    outputs = [f"-o{writer}:/dev/null" for writer in WRITERS]
    return run("-q", *outputs, stdin=data, status=status, preexec_fn=None if SANITIZED else cap)


def nested(pack, data, depth):
    return nested(pack, pack(data), depth - 1) if depth else data


def bomb(pack, start, filler, end, mebibytes):
    """These formats may be joined, so a large file is quick to make."""
    block = pack((filler * (MIB // len(filler))).encode())
    return pack(start.encode()) + block * mebibytes + pack(end.encode())


TOO_LONG, TOO_DEEP = "name is longer than the limit of 1 MiB", "nested"
LONG = "n" * 2 * MIB
REFUSED = {
    "gotext name": (TOO_LONG, lambda: f"{START}=== RUN   Test{LONG}\n"),
    "gojson name": (TOO_LONG, lambda: event("run", Test=LONG)),
    "gobench name": (TOO_LONG, lambda: f"goos: linux\nBenchmarkA{LONG} 1 1 ns/op\n"),
    "junit name": (TOO_LONG, lambda: f'<testsuite><testcase name="{LONG}"/></testsuite>'),
    "tap name": (TOO_LONG, lambda: f"1..1\nok 1 - {LONG}\n"),
    "ctrf name": (TOO_LONG, lambda: CTRF + f'"suite":"{LONG}"' + "}]}}"),
    "jsonl name": (TOO_LONG, lambda: JSONL + json.dumps({"type": "case", "test": LONG})),
    "gotext tests": (TOO_DEEP, lambda: "".join(f"=== RUN   Test{'/a' * n}\n" for n in range(1001))),
    "tap tests": (TOO_DEEP, lambda: "1..1\n" + "    " * MANY + "ok\n"),
    "jsonl tests": (
        TOO_DEEP,
        lambda: JSONL + each('{"type":"case","test":"a","parent":"a","depth":@,"status":"pass"}\n'),
    ),
    "junit suites": (TOO_DEEP, lambda: "<testsuite>" * MANY),
    "xml elements": (TOO_DEEP, lambda: "<testsuite>" + "<a>" * MANY),
    "json arrays": (TOO_DEEP, lambda: CTRF + '"extra":' + "[" * MANY),
    "zip in zip": (TOO_DEEP, lambda: nested(lambda data: zipped(("z", data)), log("a"), 13)),
    "xml element names": ("different names", lambda: "<testsuite>" + each("<a@/>")),
    "xml attributes": ("different names", lambda: "<testsuite " + each('a@="" ') + "/>"),
    "xml comment": ("64 MiB", lambda: bomb(gzip.compress, "<testsuite><!--", "x", "", 520)),
    "json string": ("64 MiB", lambda: bomb(gzip.compress, CTRF + '"trace":"', "x", "", 520)),
    "streams": ("2000 labels", lambda: each("[job-@] TAP version 13\n")),
}


@pytest.mark.parametrize("name", REFUSED)
def test_past_a_limit(name):
    said, make = REFUSED[name]
    assert said in convert(make(), 512, status=2).stderr


BOUNDED = {
    "a long line": lambda: START + "x" * 16 * MIB + "\n" + END,
    "a long event": lambda: event("run", Test="T") + event("output", Test="T", Output=LONG * 8),
    "a deep event": lambda: event("run", Test="T") + '{"Action":' + "[" * 8 * MIB + "\n",
    "open escapes": lambda: START + each("\x1b[\x1b]\x1b[8mha:", 4 * MANY) + "\n" + END,
    "frames on one line": lambda: START + each("--- FAIL: T (=== RUN \x16") + "\n" + END,
    "slashes in a name": lambda: START + "=== RUN   TestB" + "/" * 5 * MANY + "\n" + END,
    "attempts": lambda: each(START + "    a_test.go:1: got @\n--- FAIL: TestA (0.00s)\n"),
    "paused tests": lambda: START + END + each("=== RUN   Test@\n=== PAUSE Test@\n"),
    "killed binaries": lambda: each("=== RUN   Test@\n", 20_000) + "PASS\n",
    "countless labels": lambda: each("[job-@] 1..1\n", 20_000) + START + END,
    "equal names": lambda: "<testsuite>" + "<testcase/>" * MANY + "<error/></testsuite>",
    "a huge plan": lambda: "1..9000000000000000000\nok 8000000000000000000\n",
    "yaml nesting": lambda: YAML + "  a: " + "[" * 9 * MANY + "\n  ...\n",
    "yaml aliases": lambda: YAML
    + "  a0: &a0 [x]\n"
    + "".join(f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(99))
    + "  message: *a99\n  ...\n",
    "a long yaml block": lambda: YAML + each("  key@: value\n", 5 * MANY) + "  ...\n",
    "ctrf retries": lambda: CTRF + '"retries":9000000000000000}]}}',
    "a gzip bomb": lambda: bomb(gzip.compress, START, "x", f"\n{END}", 160),
    "an xz bomb of chatter": lambda: bomb(lzma.compress, "", "x", f"\n{START}{END}", 160),
}


@pytest.mark.parametrize("name", BOUNDED)
def test_within_the_limits(name):
    assert convert(BOUNDED[name](), 128, status=1).stderr == ""
