"""Real test tools write JUnit, and the reader reaches their verdicts."""
import os
import subprocess
import sys

import pytest
from harness import cases_of, zoo_log


def produce(folder, files, *command, **environment):
    for name, text in files.items():
        (folder / name).write_text(text)
    return subprocess.run(
        command, cwd=folder, env={**os.environ, **environment}, capture_output=True, timeout=120
    )


def results(*args, **options):
    return {case.name: case for case in cases_of(*args, **options)}


def statuses(cases):
    return {name: case.status for name, case in cases.items()}


PYTEST = """
import pytest

@pytest.fixture
def database():
    raise OSError("no database")

def test_good(record_property):
    record_property("ticket", "A-1")
    print("hello")

def test_bad():
    assert 1 + 1 == 3

def test_broken(database):
    pass

@pytest.mark.skip(reason="too slow")
def test_off():
    pass
"""


def test_pytest(tmp_path):
    options = ["--junitxml=r.xml", "-o", "junit_logging=all", "-o", "junit_family=xunit1"]
    produce(tmp_path, {"test_a.py": PYTEST}, sys.executable, "-m", "pytest", *options)
    cases = results(tmp_path / "r.xml", status=1)
    expected = dict(test_good="pass", test_bad="fail", test_broken="error", test_off="skip")
    assert statuses(cases) == expected
    good = cases["test_good"]
    assert (good.element.get("classname"), good.element.get("file")) == ("test_a", "test_a.py")
    assert "hello" in good.text and good.element.find(".//property").get("value") == "A-1"
    assert "== 3" in cases["test_bad"].message and "no database" in cases["test_broken"].message
    assert cases["test_off"].message == "too slow"


def node_report(folder, tests):
    source = 'const { test, describe, it } = require("node:test");\n' + tests
    done = produce(folder, {"a.js": source}, "node", "--test", "--test-reporter=junit", "a.js")
    if not done.stdout.startswith(b"<?xml"):
        pytest.skip("this node has no junit reporter")
    return results(stdin=done.stdout, status=done.returncode)


def test_node(tmp_path):
    cases = node_report(
        tmp_path,
        """test("top", () => {});
        describe("cart", () => describe("empty", () => {
            it("adds", () => { throw new Error("off by one"); });
            it.skip("later", () => {});
        }));""",
    )
    assert statuses(cases) == {"top": "pass", "adds": "fail", "later": "skip"}
    assert (cases["adds"].suite, cases["adds"].message) == ("cart > empty", "off by one")


def test_node_todo_that_fails_is_green(tmp_path):
    cases = node_report(tmp_path, 'test("t", { todo: true }, () => { throw new Error("soon"); });')
    assert statuses(cases) == {"t": "skip"} and "soon" in cases["t"].text


def test_node_parent_that_fails_alone_is_red(tmp_path):
    tests = 'test("p", async (t) => { await t.test("child", () => {}); throw new Error("no"); });'
    assert sorted(statuses(node_report(tmp_path, tests)).values())[0] in ("error", "fail")


BATS = """
@test "a <b>" { true; }
@test "bad" { printf '\\033[31mred\\033[0m\\n'; false; }
@test "off" { skip "no network"; }
"""


def test_bats(tmp_path):
    done = produce(tmp_path, {"a.bats": BATS}, "bats", "--formatter", "junit", "a.bats")
    cases = results(stdin=done.stdout, status=1)
    assert statuses(cases) == {"a <b>": "pass", "bad": "fail", "off": "skip"}
    assert cases["bad"].message.endswith("failed") and "\nred" in cases["bad"].text
    assert cases["off"].message == "no network"


CMOCKA = """
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>
static void good(void **state) {}
static void bad(void **state) { assert_string_equal("left", "right"); }
static void off(void **state) { skip(); }
static int no_setup(void **state) { return -1; }
int main(void) {
    const struct CMUnitTest first[] = {cmocka_unit_test(good), cmocka_unit_test(off)};
    const struct CMUnitTest second[] = {cmocka_unit_test(bad)};
    cmocka_run_group_tests(first, NULL, NULL);
    cmocka_run_group_tests(second, NULL, NULL);
    return cmocka_run_group_tests_name("third", first, no_setup, NULL);
}
"""


def test_cmocka_with_several_groups(tmp_path):
    produce(tmp_path, {"a.c": CMOCKA}, "cc", "a.c", "-lcmocka").check_returncode()
    produce(tmp_path, {}, "./a.out", CMOCKA_MESSAGE_OUTPUT="xml", CMOCKA_XML_FILE="r.xml")
    cases = results(tmp_path / "r.xml", status=1)
    expected = {"good": "pass", "off": "skip", "bad": "fail", "[suite failed]": "error"}
    assert statuses(cases) == expected
    assert (cases["bad"].suite, cases["bad"].message) == ("second", '"left" != "right"')


def test_gotestsum(tmp_path):
    log = zoo_log("basic.json")
    produce(tmp_path, {}, "gotestsum", "--junitfile", "r.xml", "--raw-command", "--", "cat", log)
    cases, direct = results(tmp_path / "r.xml", status=1), results(log)
    assert statuses(cases) == statuses(direct)
    assert all("_test.go:" in case.message for case in cases.values() if case.status != "pass")
