"""The Go readers on logs written for one point each."""
import json
import subprocess

import pytest
from golog import event, result, started, suite
from harness import SANITIZED, TESTCONV, cases_of, run, zoo_log
from results import of_type, records_of


def read(log, *args, **options):
    """The suites, and the cases by name."""
    records = records_of(*args, stdin=log, **options)
    return of_type(records, "suite"), {case["test"]: case for case in of_type(records, "case")}


def properties(record):
    return {each["key"]: each["value"] for each in record.get("properties", [])}


def failing(output, package="shop/cart"):
    return f"=== RUN   TestA\n{output}--- FAIL: TestA (0.00s)\nFAIL\nFAIL\t{package}\t0.1s\n"


TESTIFY = """\
    a_test.go:8: error rate is low
    a_test.go:12:\x20
        \tError Trace:\t/home/ci/shop/cart/a_test.go:12
        \tError:      \tNot equal:\x20
        \t            \texpected: 81
        \t            \tactual  : 90
        \t            \t
        \t            \tDiff:
        \t            \t--- Expected
        \tTest:       \tTestA
        \tMessages:   \twith tax
    a_test.go:13:\x20
        \tError Trace:\t/home/ci/shop/cart/a_test.go:13
        \tError:      \tShould be true
        \tTest:       \tTestA
"""
FUZZ_PANIC = """\
    testing.go:1591: panic: index out of range
        goroutine 7 [running]:
        runtime/debug.Stack()
        \t/usr/local/go/src/runtime/debug/stack.go:26 +0x9b
        shop/cart.TestA.func1(0x0)
        \tC:/ci/shop/cart/a_test.go:21 +0x25
"""


@pytest.mark.parametrize(
    "output, message, line",
    [
        (TESTIFY, "Not equal: expected: 81 actual  : 90 (with tax)", 12),
        (FUZZ_PANIC, "panic: index out of range", 21),
        ("    a_test.go:1: start\n    a_test.go:2: boom\n", "boom", 2),
        ("    a_test.go:1: got 1, want 2\n    a_test.go:2: cleaning up\n", "got 1, want 2", 1),
        ("    a_test.go:1: dial failed\n    a_test.go:2: cleaning up\n", "dial failed", 1),
        ("    a_test.go:1: boom\nserver.go:9: error: shutting down\n", "boom", 1),
        ("    TestA: a_test.go:3: as in Go 1.14.0\n", "as in Go 1.14.0", 3),
        ("    C:\\My Code\\a_test.go:4: full path\r\n", "full path", 4),
        ("    \x1b[31ma_test.go:5: \x1b[1mred\x1b[0m\n", "red", 5),
        ("starting\nerror: no route\nstopping\n", "error: no route", None),
    ],
)
def test_the_message_is_the_line_to_point_at(output, message, line):
    for log in (failing(output), suite(result("TestA", "fail", output))):
        case = read(log)[1]["TestA"]
        assert (case["message"], case.get("line")) == (message, line)


def test_a_panic_that_testify_caught_is_placed_by_its_stack():
    output = FUZZ_PANIC.replace("testing.go:1591: panic:", "suite.go:77: test panicked:")
    assert read(failing(output))[1]["TestA"]["line"] == 21


def test_a_bad_flag_is_the_message_and_its_usage_is_not():
    words = "flag provided but not defined: -nope"
    usage = "Usage of /tmp/a.test:\n  -test.v\n    \tverbose: print additional output\n"
    [case] = cases_of(stdin=f"{words}\n{usage}exit status 2\nFAIL\tshop/a\t0.1s\n")
    assert case.message == words


def test_go_may_say_which_entry_is_the_error():
    lines = ["    a_test.go:1: want coffee\n", "    a_test.go:2: boom\n", "    a_test.go:3: bye\n"]
    text = "\x16=== RUN   TestA\n{}\x0f{}\x0e{}\x16--- FAIL: TestA (0.00s)\n".format(*lines)
    events = "".join(
        event("output", Test="TestA", Output=line, OutputType=kind)
        for line, kind in zip(lines, ["", "error", ""])
    )
    for log in (text, suite(result("TestA", "fail", inside=events))):
        case = read(log)[1]["TestA"]
        assert (case["message"], case["line"], case["stdout"]) == ("boom", 2, "".join(lines))


def test_a_timeout_is_as_short_as_its_flag():
    log = "=== RUN   TestA\npanic: test timed out after 10m0s\n\ngoroutine 1 [running]:\n"
    assert read(log)[1]["TestA"]["message"] == "timed out after 10m"


@pytest.fixture
def tree(tmp_path):
    for name, text in {
        "go.mod": '// shop\nmodule "shop" // quoted\n',
        "cart/a_test.go": "",
        "tools/gen/go.mod": "module gen\n",
        "tools/gen/a_test.go": "",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize(
    "package, file, folder, found",
    [
        ("shop/cart", "a_test.go", ".", "cart/a_test.go"),
        ("shop/cart", "a_test.go", "cart", "cart/a_test.go"),
        ("shop/cart", "/builds/x/cart/a_test.go", ".", "cart/a_test.go"),
        ("shop/cart", "D:\\a\\shop\\cart\\a_test.go", ".", "cart/a_test.go"),
        ("gen", "a_test.go", ".", "tools/gen/a_test.go"),
        ("shop/cart", "gone_test.go", ".", None),
        ("shop/cart", "/elsewhere/a_test.go", ".", None),
        ("shopping/cart", "a_test.go", ".", None),
    ],
)
def test_paths_are_relative_to_the_repository(tree, package, file, folder, found):
    [case] = cases_of(stdin=failing(f"    {file}:3: boom\n", package), cwd=tree / folder)
    assert case.element.get("file") == found


@pytest.mark.parametrize("mode", ["json", "v"])
def test_what_is_known_about_a_package_is_kept(mode):
    def read_zoo(name):
        return read(zoo_log(f"{name}.{mode}").read_bytes())

    assert sorted(properties(each)["coverage"] for each in read_zoo("cover")[0]) == [
        "0.0%",
        "66.7%",
    ]
    assert properties(read_zoo("shuffle")[0][0]) == {"shuffle": "1788"}
    [cached] = read_zoo("cached")[0]
    assert cached["cached"] and properties(cached) == {"cached": "true"}
    assert properties(read_zoo("attrs")[1]["TestTagged"]) == {"ticket": "SHOP 1234"}


@pytest.mark.parametrize("mode", ["json", "v", "plain"])
def test_a_package_that_ends_early_is_flagged(mode):
    def flags(name):
        first = read(zoo_log(f"{name}.{mode}").read_bytes())[0][0]
        return {flag for flag in ("go", "crashed", "failures_only") if first.get(flag)}

    usual = {"go", "failures_only"} if mode == "plain" else {"go"}
    assert flags("basic") == flags("green") == usual
    assert flags("nomatch") == {"go"} and flags("vet") == {"go", "crashed"}
    for name in ("panics", "timeout", "exits", "goroutine", "mainafter"):
        assert flags(name) == usual | {"crashed"}, name


def test_bystanders_of_a_crash_are_flagged():
    cases = read(zoo_log("panics.json").read_bytes())[1]
    assert [name for name, case in cases.items() if case.get("interrupted")] == ["TestWaiting"]


BARE = "=== RUN   TestA\n--- PASS: TestA (0.00s)\nPASS\n"


def test_a_bare_binary_takes_its_name_from_the_option():
    suites, _ = read(BARE + "ok  \tnamed\t0.1s\n" + BARE, "-O", "gotext.package=shop", status=0)
    assert [each["suite"] for each in suites] == ["named", "shop"]


def test_a_bare_binary_that_exits_has_its_last_words():
    case = read("=== RUN   TestA\nno config file\n", status=1)[1]["TestA"]
    assert case["message"] == "did not finish: the log stops after: no config file"


def test_a_subtest_may_end_whose_start_is_lost():
    log = "=== RUN   TestA\n--- FAIL: TestA/b (0.00s)\n--- FAIL: TestA (0.00s)\nFAIL\n"
    assert [(case.name, case.status) for case in cases_of(stdin=log)] == [("TestA/b", "fail")]


def test_a_binary_that_passes_on_its_second_try_keeps_its_name():
    suites, _ = read(BARE.replace("PASS", "FAIL") + BARE + "ok  \tshop/a\t0.1s\n")
    assert [each["suite"] for each in suites] == ["shop/a"]


@pytest.mark.parametrize("rest", ["ok  \tshop/a\t(cached)\n", suite(package="shop/a")])
def test_a_killed_test_is_not_the_next_packages(rest):
    suites, cases = read("=== RUN   TestA\n" + rest, status=1)
    assert [each["suite"] for each in suites] == ["stdin", "shop/a"]
    assert cases["TestA"]["suite"] == "stdin"


@pytest.mark.parametrize("end", ["--- PASS: TestA (0.00s)\nPASS\nok  ", "FAIL"])
def test_a_test_may_print_a_whole_run_of_events(end):
    events = suite(result("TestGhost", "fail"))
    _, cases = read(f"=== RUN   TestA\n{events}{end}\tshop/a\t0.1s\n")
    assert {name: case["stdout"] for name, case in cases.items()} == {"TestA": events}


def test_a_lone_event_is_output_only_within_a_test_binarys_text():
    lone = event("run", Test="TestGhost") + event("fail", Test="TestGhost") + event("fail")
    [only], _ = read(lone + "PASS\nok  \tshop/a\t0.1s\n", status=0)
    assert only["stdout"] == lone
    for rest in ("", "words\n", "ok  \tshop/a\t0.1s\n", suite(result("TestA"), package="b")):
        assert read(lone + rest, status=1)[1]["TestGhost"]["status"] == "fail"


@pytest.mark.parametrize("name", ["subtests.v", "bench.v", "module.plain"])
def test_a_log_copied_from_a_terminal_has_the_same_results(name):
    log = zoo_log(name).read_text()
    copied = "".join(line.expandtabs() + "  \n" for line in log.splitlines())
    assert [case[:4] for case in cases_of(stdin=copied)] == [
        case[:4] for case in cases_of(stdin=log)
    ]


def test_a_broken_line_is_output_and_the_rest_is_read():
    broken = '{"Time":"2026-03-01T10:00:00Z","Action":"output","Pack'
    glued = (
        'warning{"Time":"2026-03-01T10:00:00Z","Action":"fail","Package":"pkg","Test":"TestB"}\n'
    )
    log = "before\n" + suite(result("TestA"), broken + "\n", started("TestB"), glued, failed=True)
    suites, cases = read(log + "after\n", status=1)
    assert [each["stdout"] for each in suites] == [f"before\n{broken}\nwarning\n", "after\n"]
    assert {name: case["status"] for name, case in cases.items()} == {
        "TestA": "pass",
        "TestB": "fail",
    }


def test_events_may_be_spelled_in_any_way():
    log = zoo_log("subtests.json").read_text()
    events = [{"New": {"Action": "fail"}, **json.loads(line)} for line in log.splitlines()]
    events.insert(3, {"Action": "rewind", "Package": "other", "Test": "TestNew"})
    respelled = "".join(f" {json.dumps(each, sort_keys=True)}\n" for each in events)
    assert read(respelled) == read(log)


def test_test2json_names_no_package():
    events = [json.loads(line) for line in zoo_log("green.json").read_text().splitlines()]
    log = "".join(json.dumps({**each, "Package": None}) + "\n" for each in events)
    assert [each["suite"] for each in read(log, status=0)[0]] == ["example.com/shop/green"]


def test_a_package_that_runs_again_is_another_suite():
    killed = event("start") + started("TestA")
    cases = cases_of(stdin=killed + suite(result("TestA", "fail")) + suite(result("TestA")))
    assert [case.status for case in cases] == ["error", "fail", "pass"]


BROKEN = "# shop/tax\ntax/t.go:3:1: undefined: rate\n"


def test_one_broken_build_serves_all_that_import_it():
    log = BROKEN + "".join(f"FAIL\tshop/{name} [build failed]\n" for name in ("a", "tax", "z"))
    assert [case.message for case in cases_of(stdin=log)] == ["undefined: rate"] * 3


def test_a_broken_build_is_red_without_a_summary_and_a_warning_is_not():
    [case] = cases_of(stdin=BROKEN + "ok  \tshop/a\t0.1s\n", status=1)
    assert (case.suite, case.name) == ("shop/tax", "[build failed]")
    [only], _ = read("# shop/a.test\nld: warning: old SDK\nok  \tshop/a\t0.1s\n", status=0)
    assert "old SDK" in only["stdout"]


@pytest.mark.parametrize(
    "rest", ["FAIL\n", "FAIL\tsho", "--- FA", "=== R", '{"Time":"20', "panic: x"]
)
def test_what_follows_a_green_package_may_make_the_run_red(rest):
    run(stdin="ok  \tshop/a\t0.1s\n" + rest, status=1)


RESULTS = """\
commit: 7f3a
goos: linux
pkg: shop/a
BenchmarkSum/size-10-8 100 5 ns/op 2 hits/op
BenchmarkSum/size-10-8 200 7 ns/op 4 hits/op
pkg: shop/b
BenchmarkSum/size-10 100 1 ns/op
BenchmarkSum/size-20 100 2 ns/op
"""


def test_a_file_of_results_keeps_samples_and_configuration():
    records = records_of(stdin=RESULTS, status=0)
    assert [(each["suite"], properties(each)) for each in of_type(records, "suite")] == [
        (name, {"commit": "7f3a", "goos": "linux", "pkg": name}) for name in ("shop/a", "shop/b")
    ]
    cases = of_type(records, "case")
    assert [(case["test"], properties(case)) for case in cases] == [
        ("BenchmarkSum/size-10", {"gomaxprocs": "8"}),
        ("BenchmarkSum/size-10", {}),
        ("BenchmarkSum/size-20", {}),
    ]
    assert [(s["iterations"], [m["value"] for m in s["metrics"]]) for s in cases[0]["samples"]] == [
        (100, [5, 2]),
        (200, [7, 4]),
    ]


@pytest.mark.parametrize(
    "log",
    [
        "BenchmarkSum-8 \t  100",
        "goos: linux\nBenchmarkA-8 1 5 ns/op\nBenchmarkSum-8 \t",
        "goos: linux\nBenchmarkA\nBenchmarkA-8 1 5 ns/op\nBenchmarkSum\n",
    ],
)
def test_a_benchmark_that_is_cut_short_is_an_error(log):
    assert read(log, status=1)[1]["BenchmarkSum"]["status"] == "error"


def test_verbose_benchmarks_need_a_verdict():
    log = zoo_log("bench.v").read_text()
    run(stdin=log[log.index("goos") : log.index("\nPASS") + 1], status=1)


@pytest.mark.parametrize("mode", ["json", "v", "plain"])
def test_every_sample_of_a_run_is_kept(mode):
    cases = read(zoo_log(f"benchonecpu.{mode}").read_bytes())[1].values()
    assert [len(case["samples"]) for case in cases if "samples" in case] == [2] * 7


@pytest.mark.parametrize(
    "text",
    [
        "ok then\nFAIL is a word\n--- PASS: it on\n=== RUN for it ===\nBenchmarks are fun\n",
        "// Package x tests.\npackage x\n\nconst log = `\n=== RUN   TestA\n`\n",
        '{"Time":"now","Action":"run","User":"root"}\n',
    ],
)
def test_other_text_is_not_taken_for_a_log(text):
    run(stdin=text, status=2)


def test_tap_may_quote_go():
    log = "ok 1 - builds\n=== RUN   TestA\n--- FAIL: TestA (0.00s)\nok 2 - fails\n1..2\n"
    assert [case.name for case in cases_of(stdin=log)] == ["builds", "fails"]


def peak_kib(child):
    with open(f"/proc/{child.pid}/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))


@pytest.mark.skipif(SANITIZED, reason="measures memory")
@pytest.mark.parametrize("end", ["", "\n"])
@pytest.mark.parametrize(
    "start, wrap",
    [
        ("=== RUN   TestA\n", str),
        (started("TestA"), lambda text: event("output", Test="TestA", Output=text)),
    ],
)
def test_memory_does_not_follow_a_tests_output(start, wrap, end):
    command = [TESTCONV, "-t", "junit", "--max-output", "1000"]
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    with child.stdin as log:
        log.write((start + wrap("panic: just words\n")).encode())
        for _ in range(128):
            log.write(wrap("x" * 1023 + end).encode() * 1024)
        log.flush()
        peak = peak_kib(child)
    assert child.wait() == 1 and peak < 64 * 1024


@pytest.mark.skipif(SANITIZED, reason="measures memory")
def test_memory_does_not_follow_the_output_of_builds():
    command = [TESTCONV, "-t", "junit", "--max-output", "1000"]
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    with child.stdin as log:
        for name in (f"shop/p{number}" for number in range(128)):
            line = event("build-output", "", ImportPath=name, Output="x" * 1023 + "\n")
            end = event("start", name) + event("fail", name, FailedBuild=name)
            log.write((line * 1024 + end).encode())
        log.flush()
        peak = peak_kib(child)
    assert child.wait() == 1 and peak < 64 * 1024
