"""Seeded `go test` logs of different shapes, as -json events or as -v text."""
import json
import random

WORDS = "cart order price refund gateway stock route cache token parse encode retry".split()


def subtests(rng, name, count, lines, failing):
    """Yields (kind, test, text) for one test: "run", "log" and then its results."""
    children = [f"{name}/{rng.choice(WORDS)}_{number}" for number in range(count)]
    failed = {test for test in children or [name] if rng.random() < failing}
    yield "run", name, ""
    for test in children or [name]:
        if children:
            yield "run", test, ""
        for line in range(lines(rng) + (test in failed)):
            words = " ".join(rng.choices(WORDS, k=6))
            yield "log", test, f"    shop_test.go:{line + 9}: {words}: got {rng.randrange(999)}\n"
    yield "fail" if failed else "pass", name, ""
    for test in children:
        yield "fail" if test in failed else "pass", test, "    "


def flat(rng, tests, children=0, lines=lambda rng: 0, failing=0.0):
    for number in range(tests):
        name = f"Test{rng.choice(WORDS).title()}{number}"
        yield from subtests(rng, name, children and rng.randrange(children), lines, failing)


def chain(number, depth):
    names = [f"TestDeep{number}" + "/n" * level for level in range(depth)]
    yield from (("run", name, "") for name in names)
    yield from (("pass", name, "    " * level) for level, name in enumerate(names))


def single(name, texts):
    yield "run", name, ""
    yield from (("log", name, text) for text in texts)
    yield "pass", name, ""


def parallel(tests):
    names = [f"TestParallel{number}" for number in range(tests)]
    for name in names:
        yield from (("run", name, ""), ("pause", name, ""))
    yield from (("cont", name, "") for name in names)
    yield from (("pass", name, "") for name in reversed(names))


# Each gives its packages; at size 10 the JSON is some 20 to 50 MB.
SHAPES = {
    "typical": lambda rng, size: (
        flat(rng, rng.randrange(200), 10, lambda rng: 3 * (rng.random() < 0.1), 0.002)
        for _ in range(10 * size)
    ),
    "one huge package": lambda rng, size: [flat(rng, 5000 * size)],
    "tiny packages": lambda rng, size: (flat(rng, 2) for _ in range(2000 * size)),
    "mostly failures": lambda rng, size: (
        flat(rng, 300, 0, lambda rng: 2, 0.9) for _ in range(10 * size)
    ),
    "deep subtests": lambda rng, size: (chain(number, 50) for number in range(60 * size)),
    "parallel tests": lambda rng, size: [parallel(2500 * size)],
    "chatty tests": lambda rng, size: (flat(rng, 10, 0, lambda rng: 1000) for _ in range(2 * size)),
    "long lines": lambda rng, size: (
        single("TestDump", [" ".join(rng.choices(WORDS, k=80_000)) + "\n"]) for _ in range(6 * size)
    ),
}


def step_text(kind, test, text):
    if kind == "log":
        return text
    if kind in ("pass", "fail"):
        return f"{text}--- {kind.upper()}: {test} (0.01s)\n"
    return f"=== {kind.upper():5} {test}\n"


def closing_lines(name, red):
    return ["FAIL\n", f"FAIL\t{name}\t1.500s\n"] if red else ["PASS\n", f"ok  \t{name}\t1.500s\n"]


def package_text(name, steps):
    red = False
    for step in steps:
        red |= step[0] == "fail"
        yield step_text(*step)
    yield from closing_lines(name, red)


def children_first(steps):
    """In text a parent's result comes before its children's, and in JSON after them."""
    held = []
    for kind, test, text in steps:
        is_result = kind in ("pass", "fail")
        while held and (not is_result or len(held[-1][2]) >= len(text)):
            yield held.pop()
        if is_result:
            held.append((kind, test, text))
        else:
            yield kind, test, text
    yield from reversed(held)


def package_json(name, steps):
    def event(action, rest=""):
        time = "2026-03-01T10:00:01.123456789Z"
        return f'{{"Time":"{time}","Action":"{action}","Package":"{name}"{rest}}}\n'

    red = False
    yield event("start")
    for kind, test, text in children_first(steps):
        red |= kind == "fail"
        named = f',"Test":"{test}"'
        if kind in ("run", "cont"):
            yield event(kind, named)
        # With -json, results are not indented, and a line is cut into events of 1,024 bytes.
        line = step_text(kind, test, text if kind == "log" else "")
        for at in range(0, len(line), 1024):
            yield event("output", f'{named},"Output":{json.dumps(line[at : at + 1024])}')
        if kind in ("pass", "fail", "pause"):
            yield event(kind, named + ("" if kind == "pause" else ',"Elapsed":0.01'))
    for line in closing_lines(name, red):
        yield event("output", f',"Output":{json.dumps(line)}')
    yield event("fail" if red else "pass", ',"Elapsed":1.5')


def write_packages(path, packages):
    """The path's suffix, .json or .txt, chooses the form."""
    lines = package_json if path.suffix == ".json" else package_text
    with open(path, "w") as log:
        for number, steps in enumerate(packages):
            log.writelines(lines(f"example.com/shop/p{number}", steps))
    return path


def write_shape(folder, shape, size, suffix=".json"):
    path = folder / f"{shape.replace(' ', '-')}-{size}{suffix}"
    return path if path.exists() else write_packages(path, SHAPES[shape](random.Random(1), size))
