"""Python's CSV parser reads the tables that we write."""
import csv
import io
import json
import statistics

import pytest
from harness import junit_cases, run, zoo_log, zoo_logs
from results import one_suite

COLUMNS = "suite,test,status,seconds,message,file,line,attempts,ns/op,MB/s,B/op,allocs/op"
BENCHMARKS = """pkg: example.com/p
BenchmarkA-4 100 30 ns/op 8 B/op -2.5 drift
BenchmarkA-4 200 10 ns/op 8 B/op -1.5 drift
BenchmarkA-4 300 11.5 ns/op 8 B/op -3.5 drift
"""


def parse(table, delimiter=","):
    lines = io.StringIO(table.decode(), newline="")
    headings, *rows = csv.reader(lines, delimiter=delimiter, strict=True)
    return [dict(zip(headings, row, strict=True)) for row in rows]


def table_of(*args, stdin=b"", status=None, **options):
    settings = [word for key, value in options.items() for word in ("-O", f"csv.{key}={value}")]
    return run("-t", "csv", *settings, *args, stdin=stdin, status=status)


def rows_of(*args, **options):
    return parse(table_of(*args, **options).stdout)


def failure(name, text):
    test = {"name": name, "status": "failed", "duration": 1, "message": name, "trace": text}
    return json.dumps({"reportFormat": "CTRF", "results": {"tool": {"name": "t"}, "tests": [test]}})


def test_every_zoo_log_has_the_cases_of_its_junit_report(tmp_path):
    run("--out-dir", tmp_path, "-t", "junit", "-t", "csv", zoo_logs()[0].parents[1])
    reports = list(tmp_path.rglob("*.xml"))
    assert len(reports) == len(zoo_logs())
    for report in reports:
        rows = parse(report.with_suffix(".csv").read_bytes())
        found = [(row["suite"], row["test"], row["status"]) for row in rows]
        assert found == [case[:3] for case in junit_cases(report.read_bytes())], report


def test_the_usual_columns():
    table = table_of(zoo_log("basic.json"), status=1).stdout
    assert table.startswith(COLUMNS.encode() + b"\r\n")
    assert table.count(b"\n") == table.count(b"\r\n")
    failed = next(row for row in parse(table) if row["status"] == "fail")
    assert failed["message"] and failed["file"].endswith("basic_test.go") and int(failed["line"])
    assert (failed["attempts"], failed["ns/op"]) == ("1", "") and float(failed["seconds"]) >= 0


def test_attempts_and_flakiness():
    rows = rows_of(zoo_log("flaky.json"), columns="status,attempts,flaky")
    assert any(
        (row["status"], row["flaky"]) == ("fail", "true") and int(row["attempts"]) > 1
        for row in rows
    )


def test_medians_of_standard_and_other_units():
    (row,) = rows_of(stdin=BENCHMARKS, columns="ns/op,B/op,MB/s,median:drift")
    assert row == {"ns/op": "11.5", "B/op": "8", "MB/s": "", "drift": "-2.5"}


def test_a_row_for_each_sample_and_unit():
    rows = rows_of(stdin=BENCHMARKS, table="samples")
    assert len(rows) == 9
    assert list(rows[5].values()) == ["example.com/p", "BenchmarkA", "2", "200", "-1.5", "drift"]


def test_samples_agree_with_medians():
    samples = rows_of(zoo_log("bench.json"), table="samples")
    cases = [row for row in rows_of(zoo_log("bench.json")) if row["ns/op"]]
    assert cases
    for case in cases:
        mine = [row for row in samples if (row["test"], row["unit"]) == (case["test"], "ns/op")]
        median = statistics.median(float(row["value"]) for row in mine)
        assert median == pytest.approx(float(case["ns/op"]))


def test_run_output_and_properties():
    log = zoo_log("basic.json")
    columns = "origin, run,output,property:branch,property:absent"
    rows = rows_of("-p", "branch=main", log, columns=columns)
    assert {(row["origin"], row["branch"], row["absent"]) for row in rows} == {
        (str(log), "main", "")
    }
    assert all(row["run"] for row in rows)
    assert any("basic_test.go:" in row["output"] for row in rows)


def test_a_lone_empty_cell_is_still_a_row():
    assert rows_of(stdin="1..1\nok 1\n", columns="message") == [{"message": ""}]


@pytest.mark.parametrize("given, delimiter", [(",", ","), (";", ";"), ("tab", "\t"), (".", ".")])
def test_text_survives_any_delimiter(given, delimiter):
    name, text = 'é, "b"; c.d', 'one,\t"two";\nthree\n'
    columns = "test,seconds,output"
    table = table_of(stdin=failure(name, text), delimiter=given, columns=columns).stdout
    assert parse(table, delimiter) == [{"test": name, "seconds": "0.001", "output": text}]


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(A1)"])
@pytest.mark.parametrize("before", ["", " ", "\t", "\n", "\x1b[31m"])
def test_formulas_are_guarded(formula, before):
    (row,) = rows_of(stdin=failure(formula, before + formula), columns="test,message,output")
    assert row["test"] == row["message"] == "'" + formula
    assert row["output"].startswith("'") and formula in row["output"]


@pytest.mark.parametrize("end, guard", [("=1+1\n", "'"), ("plain\n", ""), ("", "")])
def test_the_guard_looks_past_any_number_of_spaces(end, guard):
    text = " " * 100_000 + end
    given = one_suite({"test": "t", "status": "fail", "message": "m", "stdout": text})
    (row,) = rows_of(stdin=given, columns="output")
    same = row["output"] == guard + text
    assert same


def test_only_excel_gets_a_mark_and_cut_output():
    text = "".join(f"line {number}\n" for number in range(10_000))
    assert rows_of(stdin=failure("T", text), columns="output") == [{"output": text}]
    (row,) = rows_of(stdin=failure("T", text), columns="output", bom="true")
    cell = row["\ufeffoutput"]
    assert len(cell) <= 32_767 and cell.startswith("line 0\n") and cell.endswith("line 9999\n")


@pytest.mark.parametrize(
    "option, complaint",
    [
        ("columns=test,nope", '"nope"; choose from run, origin'),
        ("columns=test,", '""'),
        ("columns=unit", '"unit"'),
        ("columns=property:", "property:KEY"),
        ("delimiter=;;", "one ASCII character"),
        ('delimiter="', "one ASCII character"),
    ],
)
def test_a_bad_option_leaves_the_old_report(tmp_path, option, complaint):
    report = tmp_path / "report.csv"
    report.write_text("old")
    done = run("-o", report, "-O", f"csv.{option}", zoo_log("basic.json"), status=2)
    assert complaint in done.stderr
    assert report.read_text() == "old"
