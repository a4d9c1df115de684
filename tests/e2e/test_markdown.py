"""The markdown writer, as cmark-gfm renders it."""
import random
import re
import subprocess
import xml.etree.ElementTree as ET
from xml.sax.saxutils import escape, quoteattr

import pytest
from golog import result, suite
from harness import cases_of, run, zoo_log

OUR_TAGS = set("page h2 h3 p strong code pre table thead tbody tr th td details summary".split())


def render(markdown):
    command = "cmark-gfm --unsafe -e table -e autolink -e strikethrough".split()
    html = subprocess.run(command, input=markdown, capture_output=True, check=True).stdout
    return ET.fromstring(b"<page>" + html + b"</page>")


def page_of(*args, **options):
    return render(run("-t", "markdown", *args, **options).stdout)


def text_of(element):
    return "".join(element.itertext())


def groups(page):
    """Each block of failures, with how many it stands for."""
    found = [(each.find("summary/code"), each) for each in page.iter("details")]
    return [(1 + int(re.sub(r"\D", "", n.tail) or 0), each) for n, each in found if n is not None]


@pytest.mark.parametrize("name", ["module", "bytes"])
def test_every_suite_and_failure_of_a_real_run_is_there(name):
    log = zoo_log(f"{name}.json")
    cases, page = cases_of(log), page_of(log, status=1)
    failures = [case for case in cases if case.status in ("fail", "error")]
    assert {each.tag for each in page.iter()} <= OUR_TAGS
    assert text_of(page.find("h2")) == "❌ Tests failed"
    assert {case.suite for case in cases} <= {text_of(cell) for cell in page.iter("td")}
    assert sum(count for count, _ in groups(page)) == len(failures)
    listed = [line[1].text for _, group in groups(page) for line in group.findall("p")]
    assert sorted(listed) == sorted(case.name for case in failures)


def test_a_green_run_with_benchmarks_by_extension(tmp_path):
    run("-o", tmp_path / "r.md", stdin="pkg: p\nBenchmarkA 10 75.1 ns/op\n", status=0)
    page = render((tmp_path / "r.md").read_bytes())
    assert text_of(page.find("h2")) == "✅ Tests passed"
    assert [text_of(c) for c in page.find("details").iter("td")] == [
        "BenchmarkA",
        "p",
        "75.1 ns/op",
    ]


def test_failures_with_one_cause_share_a_block():
    def failure(name, message):
        return result(name, "fail", f"    a_test.go:1: {message}\n")

    refused = [failure(f"Test{port}", f"port {port} refused") for port in (8001, 8002, 8003)]
    page = page_of(stdin=suite(*refused, failure("TestSum", "wrong sum")))
    assert [(count, len(group.findall("pre"))) for count, group in groups(page)] == [(3, 3), (1, 1)]


def test_any_text_stays_text():
    pieces = "` `` ``` ~~~ | \\ \\| * _ < > & &amp; </details> <!-- [a](b) www.a.b @me # a".split()
    chance = random.Random(8)

    def noise(separators):
        words = (chance.choice(pieces) + chance.choice(separators) for _ in range(6))
        return "".join(words).strip()

    names = sorted({noise(["", " "]) for _ in range(200)})
    outputs = [f"x\n{'`' * 300}\n" + noise(["", "\n", "\n\n"]) for _ in names]
    log = "".join(
        f"<testsuite name={quoteattr(name)}><testcase name={quoteattr(name)}>"
        f"<failure message={quoteattr(name)}>{escape(output)}</failure></testcase></testsuite>"
        for name, output in zip(names, outputs)
    )
    page = page_of(stdin=f"<testsuites>{log}</testsuites>")
    assert {each.tag for each in page.iter()} <= OUR_TAGS
    assert [text_of(row[1]) for row in page.find("table/tbody")] == names
    assert {text_of(each.find("summary/code")) for _, each in groups(page)} <= set(names)
    assert sorted(line[1].text for line in page.findall("details/p")) == names
    blocks = [text_of(block) for block in page.iter("pre")]
    assert all(any(output in block for block in blocks) for output in outputs)


@pytest.mark.parametrize("size", [16384, 65536, 1048576])
def test_a_huge_run_fits_and_says_what_it_left_out(size):
    def package(n):
        word = "".join(chr(ord("a") + int(digit) + 6) for digit in str(n))
        name = f"example.com/{'long/' * 20}{n}"
        output = "line of output\n" * (100000 if n == 0 else 5)
        tests = [
            result("TestOwn", "fail", f"    a_test.go:1: {word} is wrong\n{output}", name),
            result("TestSame", "fail", "    a_test.go:2: no database\n", name),
        ]
        other = suite(result("TestLater", "skip", package=name + "x"), package=name + "x")
        return suite(*tests, package=name) + other

    log = "".join(package(n) for n in range(2000))
    markdown = run("-t", "markdown", "-O", f"markdown.max-size={size}", stdin=log).stdout
    assert size / 3 < len(markdown) <= size
    page = render(markdown)
    left_out = text_of(page.find("blockquote"))
    counts = {noun: int(count) for count, noun in re.findall(r"(\d+) ([a-z ]+)", left_out)}
    assert "4000 failed, 2000 skipped" in text_of(page)
    assert counts["failures"] + sum(count for count, _ in groups(page)) == 4000
    assert counts["failed suites"] + text_of(page.find("table")).count("❌") == 2000
    assert "g is wrong" in text_of(page.find("details/pre"))


def test_too_small_a_size_is_refused():
    done = run("-t", "markdown", "-O", "markdown.max-size=99", zoo_log("green.json"), status=2)
    assert "markdown.max-size must be at least 16384" in done.stderr
