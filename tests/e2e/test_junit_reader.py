"""The JUnit reader: dialects, the ways in which files are saved, and bad input."""
import json
import random
import re
import xml.etree.ElementTree as ET

import pytest
from harness import cases_of, junit_cases, run


def suite(body, attributes=""):
    return f'<testsuite name="s" {attributes}>{body}</testsuite>'


def case(body, attributes=""):
    return suite(f'<testcase classname="C" name="t" {attributes}>{body}</testcase>')


def report(xml, **options):
    return ET.fromstring(run("-t", "junit", stdin=xml, **options).stdout)


def properties(element):
    return {each.get("name"): each.get("value") for each in element.findall("properties/property")}


OUTCOMES = {
    "attribute": ('<failure message="a &amp; b">trace</failure>', "fail", "a & b"),
    "jest": ("<failure>Error: no\n    at x.js:1</failure>", "fail", "Error: no"),
    "jest suite": ("<error>● Test suite failed to run\n\n  TS6258</error>", "error", "TS6258"),
    "phpunit": ("<failure>App\\C::t\nFailed asserting 1.</failure>", "fail", "Failed asserting 1."),
    "type alone": ('<error type="java.io.IOException"/>', "error", "java.io.IOException"),
    "traceback": (
        '<failure message="Traceback (most recent call last):&#10;  File x&#10;KeyError: 1"/>',
        "fail",
        "KeyError: 1",
    ),
    "gotestsum failure": (
        '<failure message="Failed">=== RUN   t\n    a_test.go:3: got 1\n--- FAIL: t</failure>',
        "fail",
        "a_test.go:3: got 1",
    ),
    "gotestsum skip": (
        '<skipped message="=== RUN   t&#10;    a_test.go:3: slow&#10;--- SKIP: t (0.00s)"/>',
        "skip",
        "a_test.go:3: slow",
    ),
    "failure beats skip": ('<failure message="f"/><skipped message="s"/>', "fail", "f"),
    "error beats failure": ('<failure message="f"/><error message="e"/>', "error", "e"),
    "node todo": ('<skipped type="todo" message="true"/><failure message="f"/>', "skip", "todo"),
    "quoted element": ("<system-out><failure/></system-out>", "pass", ""),
}


@pytest.mark.parametrize("body, status, message", OUTCOMES.values(), ids=OUTCOMES)
def test_outcomes(body, status, message):
    (got,) = cases_of(stdin=case(body), status=int(status in ("fail", "error")))
    assert (got.status, got.message) == (status, message)


@pytest.mark.parametrize(
    "attributes, status",
    [
        ('status="run" result="completed"', "pass"),
        ('status="notrun" result="suppressed"', "skip"),
        ('status="run" result="skipped"', "skip"),
        ('status="disabled"', "skip"),
        ('status="fail"', "fail"),
        ('status="FAILED"', "fail"),
        ('result=" Error "', "error"),
        ('status="PASSED"', "pass"),
        ('status="NOT_RUN"', "skip"),
        ('status=""', "pass"),
        ('status="skipped" result="Failure"', "fail"),
        ('status="timeout"', "error"),
        ('status="run" result="interrupted"', "error"),
    ],
)
def test_status_attributes(attributes, status):
    assert [each.status for each in cases_of(stdin=case("", attributes))] == [status]


def test_an_unknown_status_is_the_message_unless_an_element_decides():
    (alone,) = cases_of(stdin=case("", 'status="timedOut"'), status=1)
    (decided,) = cases_of(stdin=case("<skipped/>", 'status="quarantined"'), status=0)
    assert (alone.message, decided.status) == ("timedOut", "skip")


def test_no_reason_is_lost():
    long = "word " * 400 + "end"
    body = f"""<failure message="first">one</failure><failure message="second">two</failure>
        <error message="{long}" type="Boom"/>
        <system-out>out</system-out><system-err>err</system-err>"""
    (got,) = cases_of(stdin=case(body))
    assert set(got.element.findtext("error").split("\n")) == {"first", "one", "second", "two", long}
    assert [got.element.findtext(tag) for tag in ("system-out", "system-err")] == ["out", "err"]
    assert properties(got.element) == {"type": "Boom"}


def test_surefire_reruns_keep_their_own_output():
    body = """<failure message="m1">t1</failure>
        <rerunError message="m2" type="E" time="2">
          <stackTrace>t2</stackTrace>
          <system-out>o2</system-out>
        </rerunError>
        <rerunFailure message="m3" type="E">t3<system-err>e3</system-err></rerunFailure>
        <system-out>o1</system-out>"""
    (got,) = cases_of(stdin=case(body, 'time="1"'), status=1)
    assert [(part.tag, part.get("message"), part.text.strip()) for part in got.element.iter()] == [
        ("testcase", None, ""),
        ("failure", "m1", "t1"),
        ("rerunError", "m2", ""),
        ("stackTrace", None, "t2"),
        ("system-out", None, "o2"),
        ("rerunFailure", "m3", ""),
        ("stackTrace", None, "t3"),
        ("system-err", None, "e3"),
        ("system-out", None, "o1"),
    ]
    assert (got.element.get("time"), got.element[1].get("time")) == ("1.000", "2.000")


def test_flaky_tests_are_marked():
    xml = case('<system-out>o</system-out><flakyFailure message="m"/>')
    done = run("-t", "ctrf", stdin=xml.replace('"s"', '"s" failures="1"'), status=0)
    (test,) = json.loads(done.stdout)["results"]["tests"]
    assert (test["status"], test["flaky"]) == ("passed", True)


def test_our_own_marks_come_back():
    marked = '<properties><property name="flaky" value="true"/></properties><failure/>'
    xml = suite(f'<testcase name="t">{marked}</testcase><testcase name="[x]"><error/></testcase>')
    lines = run("-t", "jsonl", stdin=xml, status=1).stdout.splitlines()
    records = {record.get("test"): record for record in map(json.loads, lines)}
    assert records["t"]["flaky"] and records["[x]"]["synthetic"]


def test_properties_and_locations():
    root = report(
        """<testsuites name="all"><properties><property name="commit" value="abc"/></properties>
        <testsuite name="s" timestamp="2026-03-01T11:00:00+01:00">
          <properties><property name="notes">a\nb</property></properties>
          <testcase name="near" file="tests/a.py" line="7" value_param="3"/>
          <testcase name="far" file="/home/ci/a.py" line="7"/>
          <system-err>warning</system-err>
        </testsuite></testsuites>"""
    )
    near, far = root.iter("testcase")
    assert (root.get("name"), root[0].get("timestamp")) == ("all", "2026-03-01T10:00:00Z")
    assert properties(root[0]) == {"notes": "a\nb", "commit": "abc"}
    assert (near.get("file"), near.get("line"), far.get("file")) == ("tests/a.py", "7", None)
    assert properties(near) == {"value_param": "3"}
    assert root[0].findtext("system-err") == "warning"


@pytest.mark.parametrize("text, time", [("1,5", "1.500"), ("1,234.5", "1234.500"), ("", "0.000")])
def test_times(text, time):
    assert cases_of(stdin=case("", f'time="{text}"'))[0].element.get("time") == time


def test_nested_suites_are_flattened_and_nothing_counts_twice():
    root = report(
        """<testsuites time="10"><testsuite name="cart" time="10" failures="1">
          <properties><property name="k" value="v"/></properties>
          <testcase name="a"/>
          <testsuite name="only holds" time="7"><testsuite name="empty" time="6">
            <testcase name="b"><failure/></testcase>
          </testsuite></testsuite>
          <testsuite name="CartTest" file="CartTest.php" time="1"><testcase name="c"/></testsuite>
        </testsuite></testsuites>"""
    )
    assert [(each.get("name"), each.get("time"), properties(each)) for each in root] == [
        ("cart > only holds > empty", "6.000", {"k": "v"}),
        ("CartTest", "1.000", {"k": "v"}),
        ("cart", "3.000", {"k": "v"}),
    ]
    assert (root.get("tests"), root.get("failures"), root.get("time")) == ("3", "1", "10.000")


@pytest.mark.parametrize(
    "xml, reason",
    [
        (suite('<testcase name="t"/>', 'failures="1"'), "counts a failure"),
        (f"""<testsuites errors="2">{suite('<testcase name="t"/>')}</testsuites>""", "counts a"),
        (suite('<testcase name="t"/><error message="no database">trace</error>'), "no database"),
    ],
)
def test_a_failure_outside_any_case_is_red(xml, reason):
    passed, failed = cases_of(stdin=xml, status=1)
    assert (passed.status, failed.status, failed.name) == ("pass", "error", "[suite failed]")
    assert reason in failed.message


CLEAN = case('\n<failure message="café"><![CDATA[größe\n&#27; <b>]]></failure>\n', 'time="1.5"')


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{CLEAN}\n'


SAVED = {
    "bom": declared("UTF-8").encode("utf-8-sig"),
    "crlf": declared("utf-8").replace("\n", "\r\n").encode(),
    "utf-16": declared("UTF-16").encode("utf-16"),
    "utf-16be": declared("UTF-16").encode("utf-16-be"),
    "powershell": declared("UTF-8").replace("\n", "\r\n").encode("utf-16"),
    "falsely utf-16": declared("utf-16").encode(),
    "latin-1": declared("ISO-8859-1").encode("latin-1"),
    "windows-1252": declared("windows-1252").replace('"', "'").encode("cp1252"),
    "blank lines": ("\n \n" + declared("UTF-8")).encode(),
    "prolog": f'<!-- <!DOCTYPE a> <![CDATA[ --><?xml-stylesheet href="a"?>{CLEAN}'.encode(),
    "namespace": CLEAN.replace('name="s"', 'name="s" xmlns="urn:a" xsi:b="c"').encode(),
    "prefix": re.sub("<(/?)(?=[tf])", r"<\1j:", CLEAN).replace(">", ' xmlns:j="a">', 1).encode(),
    "long comment": f"<!-- {'a licence, ' * 20_000} -->\n{CLEAN}".encode(),
    "stray line": f"Picked up JAVA_TOOL_OPTIONS: <none> & more\n{CLEAN}".encode(),
    "banner, latin-1": ("\n> shop@1 test\n> mocha\n\n" + declared("latin1")).encode("latin-1"),
    "banner, utf-16": ("Running tests\r\n" + declared("UTF-8")).encode("utf-16"),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_however_it_was_saved(saved):
    clean = run("-t", "jsonl", stdin=CLEAN, status=1).stdout
    done = run("-t", "jsonl", stdin=saved, status=1)
    assert (done.stdout, done.stderr) == (clean, "")
    assert "größe\\n&#27; <b>" in clean.decode()


def test_control_characters_and_bad_bytes_are_ordinary():
    body = '<failure message="\x1b[31mred&#x1B;[0m">&#27;[1ma\x00b&#8;c\uffff&#xD83D;BAD</failure>'
    data = case(body).encode().replace(b"BAD", b"\xff")
    (got,) = cases_of(stdin=data, status=1)
    assert (got.message, got.element.findtext("failure")) == ("red", "a␀b␈c\ufffd\ufffd\ufffd")
    assert "not UTF-8" in run(stdin=data).stderr
    assert b"\\u001b[1ma\\u0000b" in run("-t", "jsonl", stdin=data).stdout.lower()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_text_survives_wherever_the_input_is_split(encoding):
    pieces = [
        ("é😀ﷰ", "é😀ﷰ"),
        ("&#27;[0m", ""),
        ("\r\n", "\n"),
        ("<![CDATA[&#1;]]]]><![CDATA[>\r\n<?xml]]>", "&#1;]]>\n<?xml"),
        ("<!-- - -->&amp;", "&"),
    ]
    chosen = random.Random(1).choices(pieces, k=300_000) + [("<![CDATA[" + "é]" * 99_999, "")]
    body = "".join(xml for xml, _ in chosen) + "]]>"
    (got,) = cases_of(stdin=case(f"<system-out>{body}</system-out>").encode(encoding), status=0)
    same = got.element.findtext("system-out") == "".join(t for _, t in chosen) + "é]" * 99_999
    assert same


def test_a_file_may_hold_several_documents():
    listed = '<properties><property name="k" value="v"/></properties>'
    root = report(declared("UTF-8") * 2 + f"<testsuites>{listed}{CLEAN}</testsuites>", status=1)
    assert [properties(each) for each in root] == [{}, {}, {"k": "v"}]


@pytest.mark.parametrize("before", ["", "Running tests\n"])
def test_output_that_quotes_other_formats_does_not_mislead_detection(before):
    quoted = "\nTAP version 13\n1..1\nnot ok 1\n=== RUN   TestA\n--- FAIL: TestA (0.00s)\nFAIL\n"
    (got,) = cases_of(stdin=before + case(f"<system-out>{quoted}</system-out>"), status=0)
    assert got.name == "t"


@pytest.mark.parametrize("start, names", [("=== RUN   TestA\n", ["TestA"]), ("", ["TestA", "t"])])
def test_a_printed_report_hides_no_go_test(start, names):
    log = f"{start}the report:\n{case('')}\n--- FAIL: TestA (0.00s)\nFAIL\nFAIL\tshop\t0.1s\n"
    assert [each.name for each in cases_of(stdin=log, status=1)] == names


def test_a_report_cut_before_its_root_is_not_passed_over(tmp_path):
    (tmp_path / "good.xml").write_text(case(""))
    (tmp_path / "cut.xml").write_text('<?xml version="1.0"?>\n<testsui')
    assert "cut.xml" in run(tmp_path, status=2).stderr


def test_a_cut_report_is_never_green():
    whole = (
        f"""<testsuites>\n{case('<system-out><![CDATA[é]]></system-out>')}<!--c--></testsuites>"""
    )
    data = whole.encode()
    for size in range(len(data)):
        done = run("-f", "junit", "-t", "junit", stdin=data[:size], status=2)
        assert size < 12 or "cut short" in done.stderr, data[:size]
        assert size == 0 or any(each.status == "error" for each in junit_cases(done.stdout))


def test_what_came_before_the_damage_is_kept():
    xml = '<testsuite>\n<testcase name="a"/>\n<testcase name="b"><system-out>so far'
    done = run("-t", "junit", stdin=xml, status=2)
    first, second = junit_cases(done.stdout)[:2]
    assert (first.status, second.status) == ("pass", "error") and "so far" in second.text
    assert "stdin:3: " in done.stderr


BAD = {
    "tags": ("<testsuite>\n<testcase>\n</testsuite>", 3, "mismatch"),
    "entity": ("<testsuite>\n&nbsp;</testsuite>", 2, "nbsp"),
    "trailing text": ("<testsuite/>\n\nFAIL", 3, "outside the root element: FAIL"),
    "encoding": ('<?xml version="1.0" encoding="runes"?><testsuite/>', 1, "runes"),
    "not as declared": (declared("ascii"), 3, "ASCII"),
    "after a banner": ("Running tests\n<testsuite>\n&nbsp;</testsuite>", 3, "nbsp"),
    "deep": ("<testsuite>" * 100_000, 1, "nested too deeply"),
    "case in case": (case("\n<testcase/>"), 2, "inside a <testcase>"),
    "Check": ('<testsuites>\n<suite><test result="failure"/></suite></testsuites>', 2, "<suite>"),
}


@pytest.mark.parametrize("xml, line, cause", BAD.values(), ids=BAD)
def test_bad_input_names_file_line_and_cause(xml, line, cause, tmp_path):
    (tmp_path / "in.xml").write_text(xml)
    done = run("-t", "junit", "in.xml", cwd=tmp_path, status=2)
    (message,) = done.stderr.splitlines()
    assert message.startswith(f"testconv: in.xml:{line}: ") and cause in message
    assert any(each.status == "error" for each in junit_cases(done.stdout))


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "notes.txt").write_text("private words")
    doctype = f'<!DOCTYPE testsuite [<!ENTITY e SYSTEM "{tmp_path}/notes.txt">]>'
    done = run("-t", "junit", stdin=doctype + case("<failure>&e;</failure>"), status=2)
    assert "DOCTYPE" in done.stderr and b"private words" not in done.stdout


def test_other_xml_is_not_claimed(tmp_path):
    (tmp_path / "pom.xml").write_text('<?xml version="1.0"?>\n<project><testsuite/></project>')
    (tmp_path / "coverage.xml").write_text("<!DOCTYPE coverage>\n<coverage/>")
    (tmp_path / "README.md").write_text(f"<!-- a -->\n# Reports\n{case('')}\n")
    (tmp_path / "usage.md").write_text(f"# Reports\n```xml\n{case('')}\n```\n")
    (tmp_path / "test_a.py").write_text("pass\n" * 20 + f"XML = '''\n{case('')}\n'''")
    (tmp_path / "report.xml").write_text(case(""))
    assert [each.name for each in cases_of(tmp_path, status=0)] == ["t"]
    assert "<project>" in run("-f", "junit", tmp_path / "pom.xml", status=2).stderr
