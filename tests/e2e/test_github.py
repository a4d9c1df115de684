"""The github writer, read as the Actions runner reads it."""
import re
from urllib.parse import unquote

from golog import result, suite
from harness import ZOO, cases_of, run, zoo_log


def annotations(*args, **options):
    found = []
    for line in re.split("[\r\n]", run("-t", "github", *args, **options).stdout.decode())[:-1]:
        level, properties, message = re.fullmatch(r"::(error|warning) (.*?)::(.*)", line).groups()
        fields = dict(map(unquote, field.split("=", 1)) for field in properties.split(","))
        found.append({"level": level, "message": unquote(message), **fields})
    return found


def test_each_failure_is_annotated_at_a_line_of_the_repository():
    log = zoo_log("basic.json")
    failures = [case for case in cases_of(log) if case.status == "fail"]
    found = annotations("--source-root", ZOO / "src", log, status=1)
    assert [each["title"] for each in found] == [f"{c.name} in {c.suite}" for c in failures]
    for each, case in zip(found, failures):
        assert each["level"] == "error" and each["message"].startswith(case.message)
        assert "t." in (ZOO / "src" / each["file"]).read_text().splitlines()[int(each["line"]) - 1]


def test_a_green_run_has_none_and_a_forgiven_test_is_a_warning():
    assert annotations(zoo_log("green.json"), status=0) == []
    log = suite(result("TestA", "fail", "    a_test.go:4: unlucky\n")) + suite(result("TestA"))
    (warning,) = annotations("--merge-reruns", stdin=log, status=0)
    assert (warning["level"], warning["line"]) == ("warning", "4")
    assert warning["title"] == "Flaky: TestA in pkg"


def test_text_can_add_no_property_and_no_command():
    name = "Test,file=x::%0A"
    output = "    a_test.go:1: 100%25\n::error::a\r::error::b\n##[error]c ##vso[d]\n"
    (error,) = annotations(stdin=suite(result(name, "fail", output)))
    assert (error["title"], error["file"]) == (f"{name} in pkg", "a_test.go")
    assert "100%25\n::error::a\n::error::b\n##\\[error]c ##vso\\[d]" in error["message"]


def test_a_long_output_keeps_its_head_and_tail():
    output = "    a_test.go:1: first\n" + "middle\n" * 9999 + "last\n"
    (error,) = annotations(stdin=suite(result("TestA", "fail", output)))
    assert len(error["message"]) < 4096
    assert error["message"].startswith("first") and error["message"].endswith("last")
