"""The TAP reader, on what `prove -v` prints."""
import functools
import subprocess
import xml.etree.ElementTree as ET

import pytest
from harness import run
from test_tap_reader import rows_of

SCRIPTS = {
    "good": "plan tests => 1; ok 1, 'fine'",
    "warns": "warn qq(careful\\n); ok 1, 'late'; done_testing",
    "shouts": "warn qq(careful\\n) for 1..20000; ok 1; done_testing",
    "skips": "plan skip_all => 'no db'",
    "fails": "is 1, 2, 'a'; subtest b => sub { is 3, 4, 'c'; done_testing }; done_testing",
    "crashes": "plan tests => 1; ok 1, 'one'; kill 'SEGV', $$",
    "exits": "plan tests => 1; ok 1, 'one'; exit 3",
    "dies": "die qq(no disk\\n)",
    "bails": "plan tests => 2; ok 1, 'one'; BAIL_OUT('no db')",
    "skips_and_dies": "syswrite STDOUT, qq(1..0 # SKIP why\\n); kill 'KILL', $$",
}


def verbose_prove(folder, names, options="", extension=".t"):
    for name in names:
        (folder / (name + extension)).write_text(f"use Test::More; {SCRIPTS[name]}")
    command = ["prove", "-v", *options.split(), *(name + extension for name in names)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, cwd=folder, **pipes).stdout


def suites_that_say(word, log):
    suites = ET.fromstring(run("-t", "junit", stdin=log).stdout)
    return [suite.get("name") for suite in suites if word in "".join(suite.itertext())]


@pytest.fixture
def prove(tmp_path):
    return functools.partial(verbose_prove, tmp_path)


@pytest.mark.parametrize("options, end", [("", ".t"), ("--timer", ".t"), ("-e perl", ".sql")])
def test_a_green_run(prove, options, end):
    log = prove(["good", "skips", "warns"], options, end)
    assert rows_of(log, 0, "test,status,message") == [
        ("fine", "pass", ""),
        ("[all skipped]", "skip", "no db"),
        ("late", "pass", ""),
    ]
    assert rows_of(log, 0, "suite")[:2] == [("good" + end,), ("skips" + end,)]
    assert suites_that_say("careful", log) == ["warns" + end]


@pytest.mark.parametrize("options", ["", "--timer", "--merge"])
def test_each_script_gets_its_own_failure(prove, options):
    log = prove(["crashes", "good", "fails", "exits", "dies", "bails"], options)
    rows = [row for row in rows_of(log, 1, "status,suite,test,message") if row[0] != "pass"]
    assert [row[1:3] for row in rows] == [
        ("crashes.t", "[script failed]"),
        ("fails.t", "a"),
        ("fails.t", "b > c"),
        ("exits.t", "[script failed]"),
        ("dies.t", "[no plan]"),
        ("bails.t", "[bail out]"),
    ]
    words = ["signal", "got: '1' expected: '2'", "got: '3' expected: '4'", " 3 ", "no disk"]
    assert all(word in row[3] for word, row in zip(words, rows)) and rows[-1][3] == "no db"


def test_a_long_standard_error_stays_with_its_script(prove):
    assert suites_that_say("careful", prove(["good", "shouts", "skips"])) == ["shouts.t"]


def test_a_run_that_prints_no_tap(prove):
    assert rows_of(prove(["skips"]), 0) == [("[all skipped]", "skip", "no db")]
    assert rows_of(prove(["dies"]), 1, "suite,test") == [("dies.t", "[no plan]")]


def test_a_failure_that_only_the_summary_shows(prove):
    rows = rows_of(prove(["skips_and_dies", "good"]), 1, "status,suite")
    assert [row for row in rows if row[0] == "error"] == [("error", "stdin")]


def test_text_that_only_looks_like_a_script_s_name():
    stream = "1..2\nok 1 - a\nsetup.sh ... \nb.t .. is next\nok 2 - b\n"
    assert rows_of(stream, 0, "suite,test") == [("stdin", "a"), ("stdin", "b")]


@pytest.mark.parametrize("place", [0, 1, 2])
def test_on_a_terminal_standard_error_races_with_the_stream(place):
    points = ["ok 1 - a\x1b[0m\n", "\x1b[31mnot ok 2 - b\x1b[0m\n"]
    points.insert(place, "\n#   Failed test 'b'\n#   at a.t line 2.\n#   got: '1'\n")
    log = f"a.t .. \n{''.join(points)}1..2\nFailed 1/2 subtests \n"
    log += "b.t .. \n1..0 # SKIP why\nskipped: why\nc.t .. no disk\nNo subtests run \n"
    log += "d.t .. \n\x1b[31mBailout called.  Further testing stopped:  no db\nBail out!  no db\n"
    assert rows_of(log, 1, "suite,test,message") == [
        ("a.t", "a", ""),
        ("a.t", "b", "got: '1'"),
        ("b.t", "[all skipped]", "why"),
        ("c.t", "[no plan]", "the stream ends with no plan, after 0 tests: no disk"),
        ("d.t", "[bail out]", "no db"),
    ]
