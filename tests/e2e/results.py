"""Results as jsonl records: reading them, and making up awkward ones from a seed."""
import json
import random

from harness import run

HEADER = {"type": "header", "format": "testconv-results", "version": 1}
NAMES = ["TestA", "TestA", "a", "a/b", "a b", "a_b", "a#01", "x # SKIP", "é 雪 🙂", '"<&>\\', "{"]
NAMES += ["BenchmarkX", "ExampleY", "=1+1", "x (0.10s)", "[odd]", "--- FAIL: T"]
LINES = ["plain\n", "é 雪 🙂\n", "\x1b[31mred\x1b[0m\n", "nul \0 cr \r\n", "no line end", "\n"]
LINES += ["--- FAIL: TestA (0.00s)\n", "=== RUN   TestGhost\n", "--- PASS: a (0.00s)\n", "FAIL\n"]
LINES += ["ok  \tshop/ghost\t0.1s\n", "FAIL\tshop/ghost\t0.1s\n", "not ok 1\n", "]]> </x>\n"]


def parse(report):
    return [json.loads(line) for line in report.splitlines()]


def dump(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def records_of(*args, **options):
    return parse(run("-t", "jsonl", *args, **options).stdout)


def of_type(records, kind):
    return [record for record in records if record["type"] == kind]


def counts(records):
    """The totals, less the flaky mark, which is no count of cases."""
    return {key: value for key, value in records[-1]["totals"].items() if key != "flaky"}


def one_suite(*cases, **suite):
    """A file of one suite. Each case is the members of its record."""
    records = [HEADER, {"type": "suite", "suite": "shop", **suite}]
    return dump(records + [{"type": "case", **case} for case in cases] + [{"type": "end"}])


class Generator(random.Random):
    """Makes the records that testconv would write, less the members that it works out."""

    def some(self, **members):
        return {key: value for key, value in members.items() if self.random() < 0.4}

    def time(self):
        return f"2026-03-01T10:00:{self.randrange(60):02}.{self.randrange(10**9):09}Z"

    def seconds(self):
        return self.choice([0, 2, self.randrange(10**11) / 10**9])

    def properties(self):
        keys = self.choices(["owner", "tag", "odd key"], k=self.randint(1, 3))
        return [{"key": key, "value": self.choice(NAMES + ["", "a\tb\nc"])} for key in keys]

    def output(self):
        texts = ("".join(self.choices(LINES, k=self.randint(1, 4))) for _ in range(3))
        return self.some(**dict(zip(["detail", "stdout", "stderr"], texts)))

    def samples(self):
        def metric(unit):
            return {"value": self.choice([0, 1e-7, self.random() * 1000]), "unit": unit}

        metrics = [[metric("ns/op"), metric("µs/call")] for _ in range(self.randint(1, 3))]
        return [{"iterations": self.randint(1, 2**40), "metrics": each} for each in metrics]

    def result(self):
        status = self.choice(["pass"] * 2 + self.outcomes)
        result = {"status": status, **self.some(start=self.time(), seconds=self.seconds())}
        if status != "pass":
            result["message"] = self.choice(NAMES)
        if self.random() < 0.3:
            result.update(file="a b/c_test.go", **self.some(line=self.randint(1, 99), rooted=True))
        return result

    def case(self, parent="", depth=0):
        name = (parent and parent + self.choice(["/", " > "])) + self.choice(NAMES)
        case = {"type": "case", "test": name, **self.some(properties=self.properties())}
        case.update({"parent": parent, "depth": depth} if parent else self.some(**{"class": "a.B"}))
        if self.random() < 0.1:
            case["samples"] = self.samples()
        results = [self.result() for _ in range(self.choice([1, 1, 1, 2, 3]))]
        deciding = self.choice(results)
        if len(results) == 1:
            yield {**case, **deciding, **self.output()}
        else:
            yield {**case, **deciding, "attempts": len(results)}
            for number, result in enumerate(results, 1):
                mark = {"deciding": True} if result is deciding else {}
                yield {"type": "attempt", "attempt": number, **mark, **result, **self.output()}
        for _ in range(self.choice([0, 0, 1, 3]) if depth < 3 else 0):
            yield from self.case(name, depth + 1)

    def records(self):
        self.outcomes = self.choice([["skip"], ["skip", "fail", "error"], ["skip", "fail"]])
        yield HEADER
        for number in range(self.randint(1, 3)):
            about = self.some(name="nightly", properties=self.properties())
            yield {"type": "run", "origin": f"logs/{number}.log", "start": self.time(), **about}
            for name in self.choices(["shop/cart", "shop/tax", "é & co"], k=self.randint(1, 3)):
                suite = self.some(start=self.time(), seconds=self.seconds(), go=True, crashed=True)
                suite.update(self.some(properties=self.properties()), **self.output())
                yield {"type": "suite", "suite": name, **suite}
                for _ in range(self.randint(0, 4)):
                    yield from self.case()
        yield {"type": "end"}


def generated(seed):
    return list(Generator(seed).records())
