"""Folders, compressed files and archives, merged into one report."""
import bz2
import gzip
import lzma
import os
import subprocess
import tarfile
import xml.etree.ElementTree as ET
import zipfile

import pytest
from harness import TESTCONV, cases_of, junit_cases, run, zoo_log, zoo_logs
from packing import log, plant, tar, zipped


def zstd(data):
    return subprocess.run(["zstd"], input=data, capture_output=True, check=True).stdout


PACKERS = {
    "gzip": gzip.compress,
    "zstd": zstd,
    "xz": lzma.compress,
    "bzip2": bz2.compress,
    "tar": lambda data: tar(("a", data)),
    "gnu tar": lambda data: tar(("a", data), format=tarfile.GNU_FORMAT),
    "zip": lambda data: zipped(("a", data)),
    "stored zip": lambda data: zipped(("a", data), method=zipfile.ZIP_STORED),
    "nested": lambda data: zipped(("a", lzma.compress(tar(("b", gzip.compress(data)))))),
}


def names(*args, **options):
    return [case.name for case in cases_of(*args, **options)]


def inputs(report):
    return [each.get("value") for each in ET.fromstring(report).iterfind(".//*[@name='input']")]


@pytest.mark.parametrize("packing", PACKERS)
def test_packing_changes_no_result(packing, tmp_path):
    plain = log("packed", 30_000)
    (wanted,) = cases_of(stdin=plain)
    packed = PACKERS[packing](plain)
    plant(tmp_path, {"log": packed})
    for (case,) in cases_of(stdin=packed, status=1), cases_of(tmp_path / "log", status=1):
        assert (case.name, case.text) == (wanted.name, wanted.text)


@pytest.mark.parametrize("packing", ["gzip", "zstd", "xz", "bzip2"])
def test_joined_compressed_files_are_one(packing):
    pack = PACKERS[packing]
    assert names(stdin=pack(b"1..2\nok 1 a\n") + pack(b"ok 2 b\n"), status=0) == ["a", "b"]
    assert "the input is empty" in run(stdin=pack(b""), status=2).stderr


def test_padding_after_gzip_is_no_damage():
    run(stdin=gzip.compress(log("a")) + bytes(1000), status=1)


@pytest.mark.parametrize("packing", PACKERS)
def test_a_truncated_file_is_named_and_the_rest_are_read(packing, tmp_path):
    packed = PACKERS[packing](log("cut", 30_000))
    for size in 300, len(packed) // 2:
        plant(tmp_path, {"a": packed[:size], "b": log("whole")})
        done = run(".", cwd=tmp_path, status=2)
        assert done.stderr.count("testconv: ./a") == 1
        assert "1 converted, 0 not test logs, 1 damaged" in done.stderr
        assert [case.name for case in junit_cases(done.stdout)][-2:] == ["[bad input]", "whole"]


@pytest.mark.parametrize("start", [b"\x1f\x8b", b"BZh9", b"\x28\xb5\x2f\xfd", b"PK\3\4"])
def test_a_signature_with_nonsense_behind_it_is_damage(start):
    assert "stdin: damaged" in run(stdin=start + b"nonsense" * 3, status=2).stderr


def test_a_tar_file_cut_between_members_is_damaged():
    done = run(stdin=tar(("a", log("a")), ("b", log("b")))[:1024], status=2)
    assert "stdin: damaged tar data" in done.stderr


@pytest.mark.parametrize("inner", [log("a"), tar(("a", log("a")))], ids=["log", "tar"])
def test_a_wrong_gzip_checksum_is_damage(inner):
    packed = bytearray(gzip.compress(inner))
    packed[-6] ^= 1
    assert "damaged gzip data" in run(stdin=bytes(packed), status=2).stderr


def test_a_damaged_zip_member_spares_the_next():
    packed = zipped(("a", log("aaaa")), ("b", log("b")), method=zipfile.ZIP_STORED)
    done = run(stdin=packed.replace(b"aaaa", b"oops"), status=2)
    assert "stdin/a: damaged zip data" in done.stderr
    assert junit_cases(done.stdout)[-1].name == "b"


def test_nesting_has_a_limit():
    packed = log("deep")
    for _ in range(12):
        packed = gzip.compress(packed)
    assert names(stdin=packed) == ["deep"]
    assert "nested too deeply" in run(stdin=gzip.compress(packed), status=2).stderr


def test_only_an_archive_loads_libarchive():
    def loads(data):
        command = dict(args=TESTCONV, env={**os.environ, "LD_DEBUG": "libs"}, capture_output=True)
        return b"libarchive" in subprocess.run(input=data, **command).stderr

    assert loads(tar(("a", log("a")))) and not loads(log("a"))


@pytest.mark.parametrize("pack", [tar, zipped])
def test_names_of_members_need_no_locale(pack):
    done = run(stdin=pack(("été/試験.log", log("a"))), env={**os.environ, "LC_ALL": "C"}, status=1)
    assert inputs(done.stdout) == ["stdin/été/試験.log"]


def test_a_folder_is_read_in_natural_order_and_nothing_twice(tmp_path):
    links = ("hard", tarfile.LNKTYPE, "a"), ("soft", tarfile.SYMTYPE, "a")
    files = {f"build-{n}/log": log(f"t{n}") for n in (10, 2, 1)}
    files.update({"empty": b"", "notes": b"hello\n", "z.tar": tar(("./a", log("a")), *links)})
    logs = plant(tmp_path / "logs", files)
    (logs / "latest").symlink_to("build-10")
    (logs / "latest.log").symlink_to("build-10/log")
    os.mkfifo(logs / "pipe")
    for _ in range(2):
        done = run("-o", "logs/all.xml", "logs/", cwd=tmp_path, status=1)
        assert "4 converted, 2 not test logs, 0 damaged" in done.stderr
    wanted = ["build-1/log", "build-2/log", "build-10/log", "z.tar/a"]
    assert inputs((logs / "all.xml").read_bytes()) == [f"logs/{name}" for name in wanted]


@pytest.mark.parametrize(
    "options, wanted",
    [
        (["--include", "*.log"], "a c d"),
        (["--include", "*.txt", "--include", "*.zip"], "b d e"),
        (["--include", "old"], "c d e"),
        (["--include", "o*.log"], "[bad input]"),
        (["--exclude", "old"], "a b"),
        (["--exclude", "logs"], "a b c d e"),
        (["--exclude", "logs/old/*.zip"], "a b c"),
        (["--include", "*.log", "--exclude", "x.zip/d*"], "a c"),
    ],
)
def test_include_and_exclude(options, wanted, tmp_path):
    files = {"a.log": log("a"), "b.txt": log("b"), "old/c.log": log("c")}
    plant(tmp_path / "logs", {**files, "old/x.zip": zipped(("d.log", log("d")), ("e", log("e")))})
    assert " ".join(names(*options, "logs", cwd=tmp_path)) == wanted


def test_a_named_format_skips_other_files(tmp_path):
    plant(tmp_path, {"a": log("a"), "b": b"<testsuite><testcase name='b'/></testsuite>", "c": b"?"})
    assert names("-f", "tap", tmp_path, status=1) == ["a"]
    assert names("-f", "junit", tmp_path, status=0) == ["b"]


def test_finding_no_log_is_trouble(tmp_path):
    done = run(plant(tmp_path, {"notes": b"hello\n"}), status=2)
    assert "no test log found among 1 file" in done.stderr
    assert [case.status for case in junit_cases(done.stdout)] == ["error"]


def test_a_missing_input_is_named(tmp_path):
    done = run("gone", "a", cwd=plant(tmp_path, {"a": log("a")}), status=2)
    assert "gone: cannot be read: No such file" in done.stderr
    assert [case.name for case in junit_cases(done.stdout)] == ["[bad input]", "a"]


def test_an_input_is_never_overwritten(tmp_path):
    path = plant(tmp_path, {"a.tap": log("a")}) / "a.tap"
    assert "both an input and an output" in run("-o", path, path, status=2).stderr
    with path.open() as redirected:
        assert subprocess.run([TESTCONV, "-o", path], stdin=redirected).returncode == 2
    assert path.read_bytes() == log("a")


INPUTS = {
    "log": zoo_log("basic.v").read_bytes(),
    "log.json": zoo_log("basic.json").read_bytes(),
    "log.gz": gzip.compress(log("a")),
    "cut.gz": gzip.compress(log("a"))[:20],
    "logs.zip": zipped(("a", log("a"))),
    "pytest.xml": b"<testsuite name='s'><testcase name='a'/></testsuite>",
}


@pytest.mark.parametrize("name", INPUTS)
@pytest.mark.parametrize("format", ["junit", "gojson", "html"])
def test_an_input_in_a_folder_is_never_overwritten(format, name, tmp_path):
    plant(tmp_path, {"a": log("a"), name: INPUTS[name]})
    done = run("-o", f"{format}:{tmp_path / name}", tmp_path, status=2)
    assert "both an input and an output" in done.stderr
    assert (tmp_path / name).read_bytes() == INPUTS[name]
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("extension", ["xml", "tap", "json", "jsonl", "csv", "md", "html"])
@pytest.mark.parametrize("logs", [zoo_logs("go1.26/*.v"), []], ids=["logs", "none"])
def test_an_earlier_report_of_the_folder_is_replaced(logs, extension, tmp_path):
    plant(tmp_path, {path.name: path.read_bytes() for path in logs})
    target = tmp_path / f"all.{extension}"
    first = run("-o", target, tmp_path)
    report = target.read_bytes()
    again = run("-o", target, tmp_path, status=first.returncode)
    assert (again.stdout, again.stderr) == (first.stdout, first.stderr)
    assert target.read_bytes() == report


@pytest.mark.parametrize("name", ["2.xml", "2.json", "2.jsonl", "2.tap"])
def test_an_empty_report_in_a_folder_is_damage(name, tmp_path):
    plant(tmp_path, {"1.tap": b"1..1\nok\n", name: b""})
    done = run(tmp_path, status=2)
    assert f"{name}: the report is empty" in done.stderr
    assert [case.status for case in junit_cases(done.stdout)] == ["pass", "error"]


def test_another_empty_file_is_named(tmp_path):
    plant(tmp_path, {"1.tap": b"1..1\nok\n", "stderr.log": b""})
    assert "stderr.log: is empty" in run(tmp_path, status=0).stderr
