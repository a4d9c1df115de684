"""The history's rules of evidence, its order of runs, and its forms of output."""
import random
import shutil
import subprocess
import zipfile

import pytest
from harness import run, zoo_log
from seeded_history import accuracy, history_rows, write_history

VERDICTS = {"P": "PASS", "F": "FAIL", "S": "SKIP"}
PLAIN_OK = "ok  \tshop\t0.1s\n"
NO_BUILD = "# shop [shop.test]\n./a_test.go:5:3: undefined: x\nFAIL\tshop [build failed]\n"


def go_test(name, mark="P", seconds=0.0, message="boom", inside=""):
    """One test of a `go test -v` log. The mark "-" leaves it out, and "PF" runs it twice."""
    lines = ""
    for one in mark.strip("-"):
        lines += f"=== RUN   {name}\n" + (f"    a_test.go:1: {message}\n" if one == "F" else "")
        lines += f"=== RUN   {name}/sub\n" if inside else ""
        lines += f"--- {VERDICTS[one]}: {name} ({seconds:.2f}s)\n"
        lines += f"    --- {VERDICTS[inside]}: {name}/sub (0.00s)\n" if inside else ""
    return lines


def go_log(*tests, time="0.1s"):
    body = go_test("TestOther") + "".join(tests)
    return body + (
        f"FAIL\nFAIL\tshop\t{time}\n" if "FAIL" in body else f"PASS\nok  \tshop\t{time}\n"
    )


def verbose(marks):
    return [go_log(go_test("TestA", mark)) for mark in marks]


def plain_failure(name):
    return f"--- FAIL: {name} (0.00s)\n    a_test.go:1: boom\nFAIL\nFAIL\tshop\t0.1s\n"


def junit(*cases, suite="shop", time=None):
    """Each case is a class, a name and the name of an outcome's element, which may be empty."""
    body = "".join(
        f'<testcase classname="{owner}" name="{name}">'
        + (f'<{outcome} message="{outcome} of {name}"/>' if outcome else "")
        + "</testcase>"
        for owner, name, outcome in cases
    )
    stamp = f' timestamp="{time}"' if time else ""
    return f'<testsuite name="{suite}"{stamp}>{body}</testsuite>'


@pytest.fixture
def save(tmp_path):
    """Writes logs as runs/0.log and so on, or under the names that a dict gives."""

    def write(logs):
        named = logs if isinstance(logs, dict) else {f"{i}.log": log for i, log in enumerate(logs)}
        for name, log in named.items():
            (tmp_path / "runs" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "runs" / name).write_text(log)
        return tmp_path / "runs"

    return write


@pytest.fixture
def rows(save, tmp_path):
    def read(logs, *options):
        save(logs)
        flags = [word for option in options for word in ("-O", f"history.{option}")]
        return {row["test"]: row for row in history_rows(*flags, "runs", cwd=tmp_path)}

    return read


def brief(row):
    return row["label"], int(row["runs"]), int(row["failures"]), int(row["flips"])


@pytest.mark.parametrize(
    "marks, expected",
    [
        ("PPP", ("stable", 3, 0, 0)),
        ("PPF", ("broken", 3, 1, 1)),
        ("F", ("broken", 1, 1, 0)),
        ("FPF", ("broken", 3, 2, 2)),
        ("PFFP", ("fixed", 4, 2, 2)),
        ("PFPF", ("flaky", 4, 2, 3)),
        (["P", "PF", "P"], ("flaky", 3, 1, 1)),
        (["FF", "PP"], ("fixed", 2, 1, 1)),
        ("PFPF-", ("gone", 4, 2, 3)),
        ("--P", ("stable", 1, 0, 0)),
        ("F-S-F", ("broken", 2, 2, 0)),
        ("PSPSPS", ("stable", 3, 0, 0)),
        ("PFSS", ("broken", 2, 1, 1)),
        ("SS", ("stable", 0, 0, 0)),
    ],
)
def test_labels(rows, marks, expected):
    assert brief(rows(verbose(marks))["TestA"]) == expected


@pytest.mark.parametrize(
    "window, label", [(2, "stable"), (3, "fixed"), (4, "fixed"), (5, "flaky"), (0, "flaky")]
)
def test_labels_look_at_the_window_and_counts_at_all_runs(rows, window, label):
    assert brief(rows(verbose("PFPFPP"), f"window={window}")["TestA"]) == (label, 6, 2, 4)


def test_the_default_window_is_fifty_runs(rows):
    logs = [
        go_log(go_test("TestA", "PF"[i == 0]), go_test("TestB", "PF"[i == 1])) for i in range(51)
    ]
    found = rows(logs)
    assert (found["TestA"]["label"], found["TestB"]["label"]) == ("stable", "fixed")


def test_recent_flips_weigh_more(rows):
    patterns = {"Early": "PFPPPPPP", "Late": "PPPPPPFP", "Always": "PFPFPFPF", "Never": "F" * 8}
    found = rows([go_log(*(go_test(n, p[i]) for n, p in patterns.items())) for i in range(8)])
    scores = [float(found[name]["score"]) for name in ("Never", "Early", "Late", "Always")]
    assert scores[0] == 0 < scores[1] < 2 / 7 < scores[2] < scores[3] == 1


def test_first_and_last_failure_and_median_of_passes(rows):
    results = [("P", 0.25), ("F", 60), ("P", 1.5), ("F", 60), ("P", 0.75)]
    row = rows([go_log(go_test("TestA", *result)) for result in results])["TestA"]
    assert (row["first_failure"], row["last_failure"]) == ("runs/1.log", "runs/3.log")
    assert (row["median"], row["unit"]) == ("0.75", "s")


@pytest.mark.parametrize(
    "log",
    [
        go_log(go_test("TestA"), time="(cached)"),
        "ok  \tshop\t(cached)\n",
        "ok  \tshop\t0.1s [no tests to run]\n",
        "ok  \telsewhere\t0.1s\n",
        NO_BUILD,
        "=== RUN   TestFirst\n--- FAIL: TestFirst (0.00s)\npanic: oh\n\ngoroutine 1 [running]:\n"
        "shop.f()\n\t/a.go:1 +0x1\nFAIL\tshop\t0.1s\n",
        "--- FAIL: TestFirst (0.00s)\npanic: oh\n\ngoroutine 1 [running]:\n"
        "shop.f()\n\t/a.go:1 +0x1\nFAIL\tshop\t0.1s\n",
        "=== RUN   TestA\n=== PAUSE TestA\n=== RUN   TestHangs\npanic: test timed out after 1s\n"
        "\trunning tests:\n\t\tTestHangs (1s)\n\nFAIL\tshop\t1.0s\n",
        "database never came up\nFAIL\tshop\t0.1s\n",
        junit(("shop", "initializationError", "error")),
        junit(("", "TestMain", "failure")),
        junit(("shop", "TestOther", ""), ("shop", "TestB", "failure")).replace(
            "failure of", "panic:"
        ),
    ],
)
def test_no_evidence(rows, log):
    assert brief(rows([*verbose("PF"), log])["TestA"]) == ("broken", 2, 1, 1)


def test_a_build_failure_has_a_row_of_its_own(rows):
    assert rows([*verbose("P"), NO_BUILD])["[build failed]"]["label"] == "broken"
    found = rows([*verbose("P"), NO_BUILD, *verbose("P")])
    assert brief(found["[build failed]"]) == ("fixed", 3, 1, 2)
    assert brief(found["TestA"]) == ("stable", 2, 0, 0)


def test_a_removed_test_stays_gone(rows):
    assert brief(rows([*verbose("F-"), NO_BUILD, PLAIN_OK])["TestA"]) == ("gone", 1, 1, 0)


def test_plain_logs_imply_passes(rows):
    a, b = plain_failure("TestA"), plain_failure("TestB")
    found = rows([PLAIN_OK, a, PLAIN_OK, a, b, b])
    assert brief(found["TestA"]) == ("flaky", 6, 2, 4)
    assert brief(found["TestB"]) == ("broken", 6, 2, 1)


def test_plain_logs_imply_nothing_before_a_test_was_written(rows):
    assert brief(rows([PLAIN_OK, *verbose("-F"), PLAIN_OK])["TestA"]) == ("fixed", 2, 1, 1)


def test_a_parent_counts_only_its_own_failures(rows):
    runs = [("P", "P"), ("F", "P"), ("P", "P"), ("F", "F"), ("P", "P")]
    found = rows([go_log(go_test("TestA", own, inside=sub)) for own, sub in runs])
    assert brief(found["TestA"]) == ("fixed", 4, 1, 2)
    assert brief(found["TestA/sub"]) == ("fixed", 5, 1, 2)


def test_a_parent_that_never_counts_has_no_row(rows):
    assert set(rows([go_log(go_test("TestA", "F", inside="F"))])) == {"TestA/sub", "TestOther"}


@pytest.mark.parametrize("marks, label", [("F", "stable"), ("S", "stable"), ("PF", "gone")])
def test_a_subtest_is_not_gone_when_its_parent_stops_early(rows, marks, label):
    found = rows([go_log(go_test("TestA", inside="P")), *verbose(marks)])
    assert brief(found["TestA/sub"]) == (label, 1, 0, 0)


def test_a_parent_is_not_gone_from_a_flat_report(rows):
    found = rows([junit(("shop", "TestA", "failure")), junit(("shop", "TestA/sub", ""))])
    assert brief(found["TestA"]) == ("fixed", 2, 1, 1)


def test_formats_mix(rows):
    assert brief(rows([*verbose("P"), junit(("shop", "TestA", "failure"))])["TestA"])[:2] == (
        "broken",
        2,
    )


def test_namesakes_stay_apart(save):
    report = junit(("Cart", "adds", ""), ("Tax", "adds", "failure"), ("Cart", "adds", "failure"))
    found = [(row["class"], row["test"], *brief(row)) for row in history_rows(save([report] * 2))]
    assert found == [
        ("Cart", "adds (2)", "broken", 2, 2, 0),
        ("Tax", "adds", "broken", 2, 2, 0),
        ("Cart", "adds", "stable", 2, 0, 0),
    ]


def test_a_namesake_does_not_take_the_name_of_a_real_test(rows):
    found = rows(["1..3\nok 1 a\nnot ok 2 a\nok 3 a (2)\n"])
    labels = {name: row["label"] for name, row in found.items()}
    assert labels == {"a": "stable", "a (2)": "stable", "a (3)": "broken"}


PASSES, FAILS = "1..1\nok 1 - adds\n", "1..1\nnot ok 1 - adds\n"


@pytest.mark.parametrize(
    "files, option",
    [
        ({"a": PASSES + FAILS}, "run=input"),
        ({"a": PASSES, "b": FAILS}, "run=folder"),
        ({"a/log": PASSES, "b/log": FAILS}, "run=top"),
    ],
)
def test_namesakes_in_several_streams_of_a_run_stay_apart(rows, files, option):
    found = rows({f"{i}/{name}": log for i in range(3) for name, log in files.items()}, option)
    assert {name: brief(row) for name, row in found.items()} == {
        "adds": ("stable", 3, 0, 0),
        "adds (2)": ("broken", 3, 3, 0),
    }


@pytest.mark.parametrize(
    "whole",
    [
        junit(("shop", "a", ""), ("shop", "b", "")),
        f'<testsuites>{junit(("shop", "a", ""))}{junit(("shop", "b", ""))}</testsuites>',
    ],
)
@pytest.mark.parametrize("more", [0, 12, 20])
def test_a_report_that_is_cut_short_shows_nothing_to_be_gone(save, whole, more):
    runs = save([whole, whole[: whole.index("</testcase>") + len("</testcase>") + more]])
    labels = {row["test"]: row["label"] for row in history_rows(runs, status=2)}
    assert labels == {"a": "stable", "b": "stable", "[bad input]": "broken"}


def test_a_damaged_shard_shows_nothing_to_be_gone(save):
    a, b = junit(("shop", "a", "")), junit(("shop", "b", ""))
    runs = save({"1/a": a, "1/b": b, "2/a": a, "2/b": b[:30]})
    found = history_rows("-O", "history.run=folder", runs, status=2)
    assert [row["label"] for row in found if row["test"] == "b"] == ["stable"]


def test_suites_without_a_name_are_one_suite(rows):
    assert brief(rows(["1..1\nok 1 adds\n", "1..1\nnot ok 1 adds\n"])["adds"]) == (
        "broken",
        2,
        1,
        1,
    )


def test_a_pass_on_a_rerun_is_flaky_and_keeps_its_cause(rows):
    found = rows([junit(("shop", "a", "flakyFailure"), ("shop", "b", "flakyFailure"))])
    assert [(row["label"], row["cause"]) for row in found.values()] == [
        ("flaky", "flakyFailure of a"),
        ("flaky", "flakyFailure of b"),
    ]


def test_runs_follow_their_own_times_and_undated_ones_their_neighbour(rows):
    logs = [
        junit(("shop", "a", "failure"), time="2026-03-02T00:00:00"),
        junit(("shop", "a", "failure")),
        junit(("shop", "a", ""), time="2026-03-01T00:00:00"),
    ]
    row = rows(logs)["a"]
    assert (*brief(row), row["last_failure"]) == ("broken", 3, 2, 1, "runs/1.log")


def test_each_folder_or_archive_as_a_run(rows, save):
    a, b = go_test("TestA"), go_test("TestB")
    folder = save({"1/x.log": go_log(a), "1/y.log": go_log(b)})
    with zipfile.ZipFile(folder / "2.zip", "w") as archive:
        archive.writestr("x.log", go_log(b))
        archive.writestr("y.log", go_log(a))
        archive.writestr("z.log", go_log(go_test("TestA", "F")))
    found = rows({}, "run=folder")
    assert (*brief(found["TestA"]), found["TestA"]["last_failure"]) == (
        ("flaky", 2, 1, 1, "runs/2.zip")
    )
    assert brief(found["TestB"]) == ("stable", 2, 0, 0)


def test_each_top_level_folder_as_a_run(rows):
    logs = {f"{day}/{shard}/go.log": go_log(go_test(shard)) for day in "12" for shard in "AB"}
    assert {brief(row) for row in rows(logs, "run=top").values()} == {("stable", 2, 0, 0)}


def noisy(*stretches):
    """Times that stray by 5% from each (level, count)."""
    rng = random.Random(1)
    return [level * rng.uniform(0.95, 1.05) for level, count in stretches for _ in range(count)]


@pytest.mark.parametrize(
    "times, since",
    [
        (noisy((1, 20), (1.5, 10)), 20),
        (noisy((1, 5), (2, 5)), 5),
        (noisy((0, 20), (0.5, 10)), 20),
        (noisy((3, 30), (1, 20), (2, 10)), 50),
        (noisy((1, 20), (4, 70), (6, 10)), 90),
        (noisy((1, 10), (9, 1), (1, 9), (2, 10)), 20),
        (noisy((1, 5), (4, 1), (1, 1), (2, 6)), 7),
        (noisy((1, 27), (3, 3)), None),
        (noisy((1, 15), (3, 15), (1, 10)), None),
        (noisy((1, 15), (3, 22), (1, 3)), None),
        (noisy((2, 15), (1, 6), (2, 15)), None),
        (noisy((2, 15), (1, 15)), None),
        (noisy((1, 20), (1.1, 20)), None),
        (noisy((0.002, 20), (0.02, 20)), None),
        (noisy((1, 1), (3, 1)) * 20, None),
    ],
)
def test_slower(rows, times, since):
    row = rows([go_log(go_test("TestA", "P", seconds)) for seconds in times])["TestA"]
    assert (row["slower"], row["slower_since"]) == (
        ("true", f"runs/{since}.log") if since else ("false", "")
    )


def test_a_steady_climb_is_slower(rows):
    times = noisy(*((1 + i / 40, 1) for i in range(40)))
    assert rows([go_log(go_test("TestA", "P", t)) for t in times])["TestA"]["slower"] == "true"


def test_slow_failures_are_no_rise(rows):
    logs = [go_log(go_test("TestA", *(("P", 1), ("F", 30))[i >= 15])) for i in range(30)]
    assert rows(logs)["TestA"]["slower"] == "false"


@pytest.mark.parametrize("form", [None, "junit", "ctrf", "tap"])
def test_benchmarks_rise_by_ns_per_op_and_survive_runs_without_them(rows, form):
    times = noisy((20, 15), (26, 10))
    logs = [f"pkg: shop\nBenchmarkA-2 \t 1000\t {t:.2f} ns/op\nPASS\n{PLAIN_OK}" for t in times]
    if form:
        logs[::2] = [run("-t", form, stdin=log).stdout.decode() for log in logs[::2]]
    row = rows(logs + verbose("P"))["BenchmarkA"]
    assert row["runs"] == "25"
    assert (row["label"], row["unit"], row["slower_since"]) == ("stable", "ns/op", "runs/15.log")
    assert float(row["slower_to"]) / float(row["slower_from"]) == pytest.approx(1.3, abs=0.06)


@pytest.mark.parametrize(
    "runs, noise, step, form",
    [(24, 0.05, 2, "json"), (60, 0.1, 1.5, "text"), (120, 0.2, 2, "text")],
)
def test_seeded_histories(tmp_path, runs, noise, step, form):
    plan = write_history(tmp_path, runs, 3000, seed=runs, noise=noise, step=step, form=form)
    found = accuracy(plan, tmp_path)
    assert (found.mislabelled, found.rises_found) == (0, 10)
    assert found.starts_found >= 9 and found.steady_flagged < found.steady / 1000


def shuffled_runs():
    failures = {1: "port 8080 is taken", 3: "port 9090 is taken", 4: "cart is empty"}
    return [
        f"-test.shuffle 70{i}\n" + go_log(go_test("TestA", "PF"[i in failures], 0, failures.get(i)))
        for i in range(5)
    ]


def test_the_table_groups_failures_by_cause_with_their_seeds(save):
    table = run("-t", "history", save(shuffled_runs()), status=0).stdout.decode()
    assert table.startswith("1 flaky\n2 tests in 5 runs\n")
    assert table.splitlines()[4].split()[:7] == ["flaky", "TestA", "shop", ".X.XX", "5", "3", "3"]
    assert table.endswith(
        "- port 8080 is taken\n  2 failures of TestA, in 1.log to 3.log\n"
        "  shuffle seeds: 703, 701 in shop\n"
        "- cart is empty\n  1 failure of TestA, in 4.log\n  shuffle seeds: 704 in shop\n"
    )


def test_the_csv_has_the_latest_cause_and_seeds(rows):
    row = rows(shuffled_runs())["TestA"]
    assert (row["cause"], row["seeds"]) == ("cart is empty", "704 703 701")


@pytest.mark.parametrize(
    "name, start",
    [("h.csv", "suite,test,label,"), ("h.MD", "## "), ("h.html", "<!DOCTYPE"), ("h", "1 broken")],
)
def test_the_extension_chooses_the_form(save, tmp_path, name, start):
    run("-o", f"history:{tmp_path / name}", save(verbose("PF")), status=0)
    assert (tmp_path / name).read_text().startswith(start)


def test_an_unknown_extension_is_refused(tmp_path):
    done = run("-o", f"history:{tmp_path}/h.json", zoo_log("basic.json"), status=2)
    assert "history.form" in done.stderr and not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("cmark-gfm"), reason="needs cmark-gfm")
def test_text_stays_text(save):
    name = "=1|<b>`x` ##[error]"
    folder = save([f"1..1\nnot ok 1 {name.replace('#', chr(92) + '#')}\n"])
    assert history_rows(folder)[0]["test"] == "'" + name
    assert b"##[" not in run("-t", "history", folder).stdout
    markdown = run("-t", "history", "-O", "history.form=markdown", folder).stdout
    html = subprocess.check_output(["cmark-gfm", "-e", "table", "--unsafe"], input=markdown)
    assert b"<td><code>=1|&lt;b&gt;`x` ##[error]</code></td>" in html and b"<b>" not in html


def test_an_archive_of_runs_in_one_file_gives_the_same_history(save, tmp_path):
    folder = save([PLAIN_OK, plain_failure("TestA"), NO_BUILD, *shuffled_runs()])
    run("-o", f"jsonl:{tmp_path}/all.jsonl", folder)
    assert history_rows(tmp_path / "all.jsonl") == history_rows(folder)
