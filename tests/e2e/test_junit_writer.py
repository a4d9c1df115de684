"""The JUnit writer, as its consumers see it."""
import json
import subprocess
import xml.etree.ElementTree as ET

import junitparser
import pytest
from harness import ZOO, cases_of, junit_cases, run, zoo_log, zoo_logs


def go_log(*tests, package="example.com/shop/cart"):
    """A `go test -json` log of (name, output, action) triples."""
    events = [{"Action": "start"}]
    for name, output, action in tests:
        events.append({"Action": "run", "Test": name})
        events.append({"Action": "output", "Test": name, "Output": output})
        events.append({"Action": action, "Test": name, "Elapsed": 0.25})
    red = any(action == "fail" for _, _, action in tests)
    events.append({"Action": "fail" if red else "pass", "Elapsed": 1.5})
    return "".join(json.dumps({**event, "Package": package}) + "\n" for event in events)


def report(*args, **options):
    return ET.fromstring(run("-t", "junit", *args, **options).stdout)


def properties(element):
    return [(each.get("name"), each.get("value")) for each in element.iter("property")]


def xmllint(*files):
    done = subprocess.run(["xmllint", "--noout", *files], capture_output=True, text=True)
    assert (done.returncode, done.stderr[:2000]) == (0, "")


@pytest.fixture(scope="module")
def zoo_reports(tmp_path_factory):
    """From each log's JUnit report to the summary in its CTRF report."""
    folder = tmp_path_factory.mktemp("zoo")
    run("--out-dir", folder, "-t", "junit", "-t", "ctrf", ZOO / "logs", status=0)
    pairs = zip(sorted(folder.rglob("*.xml")), sorted(folder.rglob("*.json")))
    reports = {xml: json.loads(ctrf.read_text())["results"]["summary"] for xml, ctrf in pairs}
    assert len(reports) == len(zoo_logs())
    return reports


def test_xmllint_reads_every_zoo_report(zoo_reports):
    xmllint(*zoo_reports)


def test_junitparser_agrees_on_every_zoo_report(zoo_reports):
    for path, summary in zoo_reports.items():
        xml = junitparser.JUnitXml.fromfile(str(path))
        written = [(part.tests, part.failures, part.errors, part.skipped) for part in (xml, *xml)]
        xml.update_statistics()
        counted = [(part.tests, part.failures, part.errors, part.skipped) for part in (xml, *xml)]
        assert written == counted, path
        got = xml.tests, xml.failures + xml.errors, xml.skipped
        assert got == (summary["tests"], summary["failed"], summary["skipped"]), path


def test_every_zoo_failure_has_a_message_and_a_body(zoo_reports):
    for path in zoo_reports:
        root = ET.parse(path).getroot()
        for outcome in (*root.iter("failure"), *root.iter("error")):
            assert outcome.get("message") and outcome.text and not outcome.get("type"), path


def test_zoo_reports_come_back_the_same(zoo_reports, tmp_path):
    def essence(path):
        return [
            (*case[:4], case.text.split(), case.element.attrib, [part.tag for part in case.element])
            for case in junit_cases(path.read_bytes())
        ]

    for number, path in enumerate(zoo_reports):
        (tmp_path / f"{number}.in").write_bytes(path.read_bytes())
    run("--out-dir", tmp_path / "again", "-t", "junit", *tmp_path.glob("*.in"), status=0)
    again = {int(path.name.split(".")[0]): path for path in (tmp_path / "again").rglob("*.xml")}
    for number, path in enumerate(zoo_reports):
        assert essence(again[number]) == essence(path), path


def test_strict_writes_only_what_the_schema_allows():
    allowed = {
        "testsuites": {"name", "tests", "failures", "errors", "time"},
        "testcase": {"classname", "name", "time"},
        "rerunFailure": {"message", "type"},
    }
    logs = [*zoo_logs("go1.26/*.json"), "-"]
    twice = go_log(("TestA", "", "fail"), ("TestA", "", "fail"))
    for strict in ("true", "false"):
        root = report(
            "-O", f"junit.strict={strict}", "--source-root", ZOO / "src", *logs, stdin=twice
        )
        extra = {tag for tag in allowed for one in root.iter(tag) if set(one.attrib) - allowed[tag]}
        assert extra == (set() if strict == "true" else set(allowed))
        assert (root.find(".//testcase/properties") is None) == (strict == "true")


def test_output_is_written_once():
    log = go_log(
        ("TestGood", "hello\n", "pass"),
        ("TestBad", "    a_test.go:7: got 1\n", "fail"),
        ("TestOff", "    a_test.go:9: no network\n", "skip"),
    )
    good, bad, off = (case.element for case in cases_of(stdin=log))
    assert [(part.tag, part.text) for part in good] == [("system-out", "hello\n")]
    assert [(part.tag, part.text.strip()) for part in bad] == [("failure", "a_test.go:7: got 1")]
    assert [part.tag for part in off] == ["skipped"] and "no network" in off[0].get("message")
    assert good.attrib == {
        "classname": "example.com/shop/cart",
        "name": "TestGood",
        "time": "0.250",
    }


def test_every_attempt_keeps_its_output():
    log = go_log(*(("TestA", f"try {n}\n", a) for n, a in enumerate(["pass", "fail", "fail"])))
    (case,) = cases_of(stdin=log)
    assert case.element.findtext("failure") == "try 1\n"
    assert case.element.findtext("rerunFailure/stackTrace") == "try 2\n"
    assert "try 0\n" in case.element.findtext("system-out")
    assert properties(case.element) == [("flaky", "true")]


def test_a_pass_on_a_rerun_is_a_flaky_failure():
    log = go_log(("TestA", "first\n", "fail")) + go_log(("TestA", "second\n", "pass"))
    (case,) = cases_of("--merge-reruns", stdin=log, status=0)
    assert [part.tag for part in case.element] == ["flakyFailure", "system-out"]
    assert case.element.findtext("flakyFailure/stackTrace") == "first\n"


def test_benchmarks_give_medians():
    log = "".join(f"BenchmarkA 10 {n} ns/op 2 hits/op\n" for n in (30, 10, 500)) + "PASS\n"
    (case,) = cases_of(stdin="pkg: a\n" + log)
    assert properties(case.element) == [("ns/op", "30"), ("hits/op", "2")]


def test_a_location_is_written_only_if_it_is_in_the_repository(tmp_path):
    def located(root):
        cases = cases_of("--source-root", root, zoo_log("basic.json"))
        return {case.element.get("file") for case in cases if case.status == "fail"}

    assert located(ZOO / "src") == {"basic/basic_test.go"}
    assert located(tmp_path) == {None}


@pytest.mark.parametrize(
    "style, module, expected",
    [
        ("full", "example.com/shop", "example.com/shop/pay/card"),
        ("short", "", "card"),
        ("relative", "example.com/shop", "pay/card"),
        ("relative", "example.com/shop/pay/card", "."),
        ("relative", "example.com/sh", "example.com/shop/pay/card"),
    ],
)
def test_name_styles(style, module, expected):
    package = "example.com/shop/pay/card"
    log = go_log(("TestA", "", "pass"), package=package)
    for key, names in (("suite-name", (expected, package)), ("class-name", (package, expected))):
        (case,) = cases_of("-O", f"junit.{key}={style}", "-O", f"junit.module={module}", stdin=log)
        assert (case.suite, case.element.get("classname")) == names


def test_relative_names_start_from_go_mod():
    options = ["--source-root", ZOO / "src", "-O", "junit.suite-name=relative"]
    assert {case.suite for case in cases_of(*options, zoo_log("basic.json"))} == {"basic"}


def test_name_and_hide_empty():
    log = go_log(package="empty") + go_log(("TestA", "", "pass"), package="full")
    assert [suite.get("name") for suite in report(stdin=log)] == ["empty", "full"]
    root = report("-O", "junit.hide-empty=true", "-O", "junit.name=Shop & Co", stdin=log)
    assert (root.get("name"), [suite.get("name") for suite in root]) == ("Shop & Co", ["full"])


def test_class_and_name_are_unique_in_a_suite():
    pairs = [("A", "t"), ("A", "t (2)"), ("A", "t"), ("B", "t"), ("A", "t"), ("A", "t (3)")]
    xml = "".join(f'<testcase classname="{owner}" name="{name}"/>' for owner, name in pairs)
    names = [case.name for case in cases_of(stdin=f"<testsuite>{xml}</testsuite>")]
    assert names == ["t", "t (2)", "t (3)", "t", "t (4)", "t (3) (2)"]


def test_any_character_stays_text(tmp_path):
    text = "<a href='x'>&amp;\"]]> é 😀"
    controls = "".join(map(chr, range(32))) + "\x7f\ufffe\uffff"
    log = go_log(
        (f"Test{text}{controls}", f"\x1b[31m{text}\x1b[0m\n{controls}\n", "fail"), package=text
    )
    run("-o", tmp_path / "r.xml", "-p", f"k={text}a\n\tb{controls[1:]}", stdin=log, status=1)
    xmllint(tmp_path / "r.xml")
    (case,) = junit_cases((tmp_path / "r.xml").read_bytes())
    assert case.suite == text and case.name.startswith(f"Test{text}")
    assert case.element.findtext("failure").startswith(f"{text}\n")
    ((key, value),) = properties(ET.parse(tmp_path / "r.xml"))
    assert key == "k" and value.startswith(f"{text}a\n\tb")


def test_large_texts_and_attributes_stay_within_the_limits_of_libxml2(tmp_path):
    line, quotes = "é" * 40 + "<&>\n", "&quot;" * 1_000_000
    output = line.replace("&", "&amp;").replace("<", "&lt;") * 260_000
    xml = f"""<testsuite><testcase classname="{quotes}" name="{quotes}">
        <properties><property name="big">{"v" * 11_000_000}</property></properties>
        <system-out>{output}</system-out></testcase></testsuite>"""
    run("-q", "-o", tmp_path / "r.xml", stdin=xml, status=0)
    xmllint(tmp_path / "r.xml")
    assert (tmp_path / "r.xml").read_text().count("é" * 40 + "&lt;&amp;&gt;\n") == 260_000
    root = ET.parse(tmp_path / "r.xml")
    same = root.findtext(".//system-out") == line * 260_000
    assert same
    assert len(root.findtext(".//property")) == 11_000_000


@pytest.mark.parametrize("count", [511, 512, 2048, 2049, 5001])
def test_a_large_suite_keeps_its_order_its_suffixes_and_its_layout(count):
    report = run("-t", "junit", stdin=f"1..{count}\n" + "ok - a\n" * count, status=0).stdout
    names = ["a", *(f"a ({number})" for number in range(2, count + 1))]
    lines = [f'  <testcase classname="stdin" name="{name}" time="0.000"/>' for name in names]
    assert report.decode().splitlines()[3:] == [*lines, " </testsuite>", "</testsuites>"]
