"""The TAP reader: the protocol's rules, and what real producers print."""
import csv
import io
import os
import select
import subprocess
import xml.etree.ElementTree as ET

import pytest
from harness import TESTCONV, cases_of, junit_cases, run, zoo_log


def rows_of(stream, status, columns="test,status,message"):
    """CSV shows what JUnit leaves out, such as a location outside the repository."""
    table = run("-t", "csv", "-O", f"csv.columns={columns}", stdin=stream, status=status).stdout
    return [tuple(row) for row in csv.reader(io.StringIO(table.decode()))][1:]


def produce(folder, name, source, *command):
    (folder / name).write_text(source)
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.stdout


@pytest.mark.parametrize(
    "point, expected",
    [
        ("ok", ("test 1", "pass", "")),
        ("not ok 1 broken", ("broken", "fail", "not ok: broken")),
        ("ok 1 - 2 + 2", ("2 + 2", "pass", "")),
        ("ok 2nd try", ("2nd try", "pass", "")),
        (r"ok 1 - a \# SKIP \\ b \n", (r"a # SKIP \ b \n", "pass", "")),
        ("ok 1 - a # SKIP no \\#db", ("a", "skip", "no #db")),
        ("ok 1 #Skipped: rain", ("test 1", "skip", "rain")),
        ("ok 1 - a#skip", ("a#skip", "pass", "")),
        ("ok 1 - a # TODO soon", ("a", "pass", "TODO: soon")),
        ("not ok 1 - a # todo:soon enough", ("a", "skip", "TODO: soon enough")),
        ("not ok 1 - a #todos", ("a #todos", "fail", "not ok: a #todos")),
        ("not ok 1 - a # b # TODO", ("a # b # TODO", "fail", "not ok: a # b # TODO")),
        ("not ok 1 issue #3 # SKIP why", ("issue #3", "skip", "why")),
        ("ok 1 - if {", ("if {", "pass", "")),
        ("\x1b[32mok\x1b[0m 1 - a", ("a", "pass", "")),
    ],
)
def test_a_point(point, expected):
    assert rows_of(f"TAP version 13\n{point}\n1..1\n", int(expected[1] == "fail")) == [expected]


@pytest.mark.parametrize(
    "stream, name, message",
    [
        ("TAP version 13\n", "[no plan]", "the stream ends with no plan, after 0 tests"),
        ("ok 1\nok 2\n", "[no plan]", "the stream ends with no plan, after 2 tests"),
        ("1..2\nok 1\nKilled\n", "[plan not met]", "planned 2 tests but ran 1: Killed"),
        ("1..1\nok 1\nok 2\n", "[plan not met]", "planned 1 test but ran 2"),
        ("1..2\nok 1\nok 3\n", "[plan not met]", "test 3 is outside the plan 1..2"),
        ("1..2\nok 2\nok 2\n", "[plan not met]", "test 2 is reported more than once"),
        ("1..2\nok 1\n    Bail out! no db\nBail out! no db\n", "[bail out]", "no db"),
        ("1..1\n    1..2\n    ok 1\nok 1 - a\n", "a", "planned 2 tests but ran 1"),
        ("1..1\nok 1 - a {\n    ok 1\n", "a", "the subtest did not finish"),
    ],
)
def test_a_broken_stream_has_one_error(stream, name, message):
    assert [row for row in rows_of(stream, 1) if row[1] != "pass"] == [(name, "error", message)]


def test_points_may_come_in_any_order():
    assert len(rows_of("1..3\nok 3\nok 1\nok 2\n", 0)) == 3


def test_a_stream_may_skip_everything():
    assert rows_of("1..0 # Skipped: no db\n", 0) == [("[all skipped]", "skip", "no db")]


@pytest.mark.parametrize(
    "subtest",
    [
        "# Subtest: a\n    # Subtest: b\n        {}\n    ok 1 - b\n    1..1\nok 1 - a",
        "    # Subtest: a\n        # Subtest: b\n        {}\n    ok 1 - b\nok 1 - a # time=2ms",
        "        1..1\n        {}\n    ok 1 - b\n    1..1\nok 1 - Subtest: a",
        "ok 1 - a {{\n    ok 1 - b {{ # time=1ms\n        {}\n        1..1\n    }}\n    1..1\n}}",
        "ok 1 - a\n  ---\n  x: y\n  ...\n{{\n    ok 1 - b {{\n        {}\n    }}\n}}",
    ],
)
@pytest.mark.parametrize("point, status", [("ok 1 - c", "pass"), ("not ok 1 - c", "fail")])
def test_every_style_of_subtest(subtest, point, status):
    stream = f"TAP version 14\n{subtest.format(point)}\nok 2 - d\n1..2\n"
    rows = rows_of(stream, int(status == "fail"), "test,status")
    assert rows == [("a > b > c", status), ("d", "pass")]


@pytest.mark.parametrize(
    "subtest",
    ["    not ok 1 - b\nnot ok 1 - a # TODO", "not ok 1 - a # TODO {\n    not ok 1 - b\n}"],
)
def test_todo_covers_a_whole_subtest(subtest):
    assert rows_of(f"1..1\n{subtest}\n", 0, "test,status") == [("a > b", "skip")]


def test_a_name_that_ends_in_a_brace_does_not_take_the_next_subtest():
    stream = "1..2\nok 1 - if {\n# Subtest: a\n    ok 1 - b\nok 2 - a\n"
    assert rows_of(stream, 0, "test") == [("if {",), ("a > b",)]


def test_nesting_has_a_limit():
    deepest = "".join("    " * depth + "ok 1 - a\n" for depth in reversed(range(1000)))
    assert rows_of(f"1..1\n{deepest}", 0, "test") == [(" > ".join("a" * 1000),)]
    done = run("-t", "junit", stdin="1..1\n" + "    " * 5000 + "ok\n", status=2)
    assert ":2: subtests are nested" in done.stderr


@pytest.mark.parametrize(
    "block, expected",
    [
        ("message: 'it''s'\nduration_ms: 1,5", ("it's", "0.001500", "", "")),
        ("message: >\n  ok 2\n  ...\nat:\n  file: a.js\n  line: 3", ("ok 2 ...", "", "a.js", "3")),
        ("expected: 1\nactual: 2\nat: T.f (/a.js:5:7)", ("expected 1, got 2", "", "/a.js", "5")),
        ("message: kept\nnot: [valid: yaml: }", ("kept", "", "", "")),
        ("- a list", ("not ok: a", "", "", "")),
        pytest.param("x: " + "[" * 100_000, ("not ok: a", "", "", ""), id="deep"),
        pytest.param("message: m\nx: |" + "\n  y" * 400_000, ("m", "", "", ""), id="long"),
    ],
)
def test_a_yaml_block_gives_facts_and_is_kept(block, expected):
    lines = "".join(f"  {line}\n" for line in ["---", *block.splitlines(), "..."])
    stream = f"TAP version 13\n1..1\nnot ok 1 - a\n{lines}"
    assert rows_of(stream, 1, "message,seconds,file,line") == [expected]
    assert block in cases_of(stdin=stream)[0].text


def test_a_point_ends_an_unfinished_block():
    rows = rows_of("1..2\nnot ok 1 - a\n  ---\n  message: m\nok 2 - b\n", 1)
    assert rows == [("a", "fail", "m"), ("b", "pass", "")]


def test_output_goes_to_its_test():
    long = "x" * 5_000_000
    first, second = cases_of(stdin=f"1..2\nbefore a\nok 1\n# after a\nbefore b\nok 2\n# {long}\n")
    assert first.text.split() == ["before", "a", "after", "a"]
    assert second.text.split() == ["before", "b", long]


STREAMS = ["1..2\nok 1\nok 2\n", "ok 1\nok 2\n1..2\n", "TAP version 13\nok - a\nok - b\n1..2\n"]


@pytest.mark.parametrize("first", STREAMS)
@pytest.mark.parametrize("second", STREAMS)
def test_streams_follow_each_other_amid_chatter(first, second):
    log = f"ok then\n    ok so\n$ make check\n{first}make: next\n{second}"
    log += "ok, bye\n{\n    ok now\n}\n"
    report = run("-t", "junit", stdin=log, status=0).stdout
    assert (report.count(b"<testsuite "), len(junit_cases(report))) == (3, 4)  # the last is text
    assert b"$ make check" in report and b"make: next" in report and b"ok, bye" in report


@pytest.mark.parametrize("second", STREAMS)
def test_the_next_stream_does_not_hide_one_that_died(second):
    run("-t", "junit", stdin="1..3\nok 1\n" + second, status=1)


@pytest.mark.parametrize("prose", ["ok then\n", "ok\nnot ok with me\n", "ok 3 times\nok 1 more\n"])
def test_prose_is_not_tap(prose):
    run("-t", "junit", stdin=prose, status=2)
    log = zoo_log("green.plain").read_text()
    assert rows_of(prose + log, 0) == rows_of(log, 0)


def test_a_failed_go_run_after_a_green_stream_is_red():
    assert (
        "basic_test.go"
        in run(stdin=STREAMS[0] + zoo_log("basic.plain").read_text(), status=1).stdout.decode()
    )


def test_naming_the_format_does_not_make_prose_green():
    assert "not TAP" in run("-f", "tap", "-t", "junit", stdin="hello\n", status=2).stderr


@pytest.mark.parametrize("start", ["1..9\nnot ok 1 early\n", "not ok 1 - early\n"])
def test_a_live_pipe_is_read_before_it_ends(start):
    command = [TESTCONV, "-t", "console", "-O", "console.style=tests"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        process.stdin.write(start.encode())
        assert select.select([process.stdout], [], [], 60)[0]
        assert b"early" in os.read(process.stdout.fileno(), 4096)
        process.communicate()


def test_a_complete_stream_is_written_before_the_input_ends():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([TESTCONV, "-t", "console"], bufsize=0, **pipes) as process:
        process.stdin.write(b"1..1\nok 1 - a\nmake: next\n")
        assert select.select([process.stdout], [], [], 60)[0]
        assert b"stdin" in os.read(process.stdout.fileno(), 4096)
        process.communicate()


@pytest.mark.parametrize(
    "late", ["ok 2 - b", "# Looks like your test exited with 255 just after 1.", "Bail out!"]
)
def test_a_complete_stream_can_still_turn_red(late):
    assert "error" in {status for _, status, _ in rows_of(f"1..1\nok 1 - a\ntext\n{late}\n", 1)}


@pytest.mark.parametrize("loose", ["mark{}.", "  mark{}.", "      mark{}: x", "# mark{}."])
@pytest.mark.parametrize(
    "stream",
    [
        "ok then\nok so\nTAP version 13\nok 1 - a\n  ---\n  duration_ms: 1\n  ...\n1..1",
        "ok\nok\n1..2\n1..0 # SKIP why\n1..2\nnot ok 1\nBail out!",
        "1..2\n# Subtest: a\n    ok 1\n    1..1\nok 1 - a\nok 2 - b {\n    not ok 1\n}",
        'TAP version 14\n# Suite: {name: "s"}\n    not ok 1 - a\n      ---\n      message: "m"'
        '\n      ...\n    1..1\nnot ok 1 - s\n# Suite: {name: "t"}\nok 2 - t\n1..2',
        "a.t .. \n1..1\nok 1 - a\nok\nb.t .. skipped: why\n#   Failed test 'c'\nc.t .. \n"
        "not ok 1 - c\n1..1\nFailed 1/1 subtests \nResult: FAIL",
    ],
)
def test_a_loose_line_is_kept_once_wherever_it_stands(tmp_path, stream, loose):
    lines = stream.split("\n")
    places = range(len(lines) + 1)
    for at in places:
        (tmp_path / f"{at}.tap").write_text("\n".join([*lines[:at], loose.format(at), *lines[at:]]))
    text = "".join(ET.fromstring(run("-t", "junit", tmp_path).stdout).itertext())
    assert [at for at in places if text.count(loose.strip("# ").format(at)) != 1] == []


NODE = """
import {test, describe, it, before} from 'node:test';
import assert from 'node:assert';
test('a # b', () => console.log('not ok 9'));
test('fails', () => assert.strictEqual(1, 2));
test('skips', {skip: 'why'}, () => {});
test('later', {todo: 'soon'}, () => assert.fail());
describe('group', () => {
  before(() => { throw new Error('hook broke'); });
  it('inner', () => {});
});
"""


def test_node(tmp_path):
    (tmp_path / "b.test.mjs").write_text("not JavaScript")
    (tmp_path / "c.test.mjs").write_text("")
    stream = produce(tmp_path, "a.test.mjs", NODE, "node", "--test", "--test-reporter=tap")
    passes, fails, skips, later, inner, broken, empty = cases_of(stdin=stream, status=1)
    assert passes[1:3] == ("a # b", "pass") and float(passes.element.get("time")) >= 0
    assert fails.status == "fail" and "1 !== 2" in fails.message and "stack" in fails.text
    assert (skips[2:4], later[2:4]) == (("skip", "why"), ("skip", "TODO: soon"))
    assert inner[1:3] == ("group > inner", "error") and "hook broke" in inner.text
    assert inner.message == "hook broke"
    assert broken.status == "error" and broken.message.startswith("SyntaxError: ")
    assert empty.status == "pass"
    assert rows_of(stream, 1, "file,line")[1] == (str(tmp_path / "a.test.mjs"), "5")


HOOKS = """
import {describe, it, before, after, beforeEach} from 'node:test';
const broken = why => () => { throw new Error(why); };
describe('a', () => { before(broken('no db')); describe('b', () => { it('c', () => {}); }); });
describe('d', () => { after(broken('no cleanup')); it('e', () => {}); });
describe('f', () => { beforeEach(broken('no row')); it('g', () => {}); });
"""


def test_a_failed_hook_of_node_gives_the_message(tmp_path):
    stream = produce(tmp_path, "a.test.mjs", HOOKS, "node", "--test", "--test-reporter=tap")
    assert rows_of(stream, 1, "test,message") == [
        ("a > b > c", "no db"),
        ("d", "no cleanup"),
        ("d > e", ""),
        ("f > g", "no row"),
    ]


BATS = """@test "adds #1" { true; }
@test "list # todo first" { [ 1 = 2 ]; }
@test "issue #2" { skip "no db"; }
"""


@pytest.mark.parametrize("formatter", ["tap", "tap13"])
@pytest.mark.parametrize("timing", [[], ["--timing"]])
def test_bats(tmp_path, formatter, timing):
    stream = produce(tmp_path, "a.bats", BATS, "bats", "-F", formatter, *timing, "a.bats")
    rows = rows_of(stream, 1, "test,status,message,file,line,seconds")
    assert [row[:2] for row in rows] == [
        ("adds #1", "pass"),
        ("list # todo first", "fail"),
        ("issue #2", "skip"),
    ]
    assert "[ 1 = 2 ]" in rows[1][2] and rows[1][3:5] == ("a.bats", "2")
    assert rows[2][2] == "no db"
    assert all(bool(row[5]) == bool(timing) for row in rows)


CMOCKA = """#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <cmocka.h>
static void good(void **state) {}
static void bad(void **state) { assert_int_equal(1, 2); }
static void absent(void **state) { skip(); }
int main(void) {
    const struct CMUnitTest one[] = {cmocka_unit_test(bad), cmocka_unit_test(absent)};
    const struct CMUnitTest two[] = {cmocka_unit_test(good)};
    cmocka_set_message_output(CM_OUTPUT_TAP);
    return cmocka_run_group_tests(one, 0, 0) + cmocka_run_group_tests(two, 0, 0);
}
"""


def test_cmocka(tmp_path):
    stream = produce(tmp_path, "a.c", CMOCKA, "sh", "-c", "cc a.c -lcmocka && ./a.out")
    bad, absent, good = rows_of(stream, 1, "suite,status,test,file,line,message")
    assert bad[:5] == ("one", "fail", "bad", "a.c", "6") and "!=" in bad[5]
    assert absent[:2] == ("one", "skip") and "absent" in absent
    assert good[:3] == ("two", "pass", "good")


PERL = """use Test::More;
ok 1, 'a # b';
subtest outer => sub { is 1, 2, 'inner'; done_testing };
subtest absent => sub { plan skip_all => 'no db' };
TODO: { local $TODO = 'soon'; ok 0, 'later' }
done_testing;
"""


def test_perl(tmp_path):
    stream = produce(tmp_path, "a.t", PERL, "perl", "a.t")
    assert rows_of(stream, 1, "test,status,message,file,line") == [
        ("a # b", "pass", "", "", ""),
        ("outer > inner", "fail", "got: '1' expected: '2'", "a.t", "3"),
        ("absent", "skip", "no db", "", ""),
        ("later", "skip", "TODO: soon", "a.t", "5"),
    ]


@pytest.mark.parametrize(
    "source, message",
    [
        ("use Test::More tests => 2; ok 1; die 'no disk'", "planned 2 tests but ran 1: no disk"),
        ("use Test::More tests => 1; ok 1; exit 3", "Looks like your test exited with 3"),
    ],
)
def test_perl_dying(tmp_path, source, message):
    _, error = rows_of(produce(tmp_path, "a.t", source, "perl", "a.t"), 1)
    assert error[1] == "error" and error[2].startswith(message)


def test_the_shape_of_pytest_tap():
    stream = (
        "1..1\n# TAP results for test_a.py\nnot ok 1 test_a.py::test_sum\n# def test_sum():\n"
        "# >       assert 1 == 2\n# E       assert 1 == 2\n#\n# test_a.py:5: AssertionError\n"
    )
    rows = rows_of(stream, 1, "test,message,file,line")
    assert rows == [("test_a.py::test_sum", "assert 1 == 2", "test_a.py", "5")]
