"""--out-dir: one report for each log, in a tree that mirrors the inputs."""
import gzip
import signal
import subprocess
import tarfile
import time

import pytest
from harness import TESTCONV, junit_cases, run, zoo_logs
from packing import log, plant, tar, zipped


def tree(folder):
    files = (path for path in folder.rglob("*") if not path.is_dir())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def first_cases(folder):
    return {name: junit_cases(report)[0].name for name, report in tree(folder).items()}


def convert(folder, *args, status=0, **options):
    return run("--out-dir", "out", *args, cwd=folder, status=status, **options)


def test_the_tree_is_mirrored_in_each_format(tmp_path):
    files = {"a.log": log("a"), "2019/b.gz": gzip.compress(log("b")), "docs/notes": b"hello\n"}
    plant(tmp_path / "logs", {**files, "c.zip": zipped(("ci/d", log("d")), ("e/f", b"?"))})
    done = convert(tmp_path, "-t", "junit", "-t", "csv", "logs")
    assert "3 converted, 2 not test logs, 0 damaged" in done.stderr
    stems = "a.log", "2019/b.gz", "c.zip.reports/ci/d"
    assert set(tree(tmp_path / "out")) == {f"{s}.{e}" for s in stems for e in ("xml", "csv")}
    assert all(any(path.iterdir()) for path in (tmp_path / "out").rglob("*") if path.is_dir())
    alone = run("-t", "csv", "logs/a.log", cwd=tmp_path).stdout
    assert (tmp_path / "out/a.log.csv").read_bytes() == alone


def test_a_packed_zoo_folder_gives_the_same_reports_on_any_number_of_threads(tmp_path):
    logs = zoo_logs("go1.26/*")
    packed = gzip.compress(tar(*((path.name, path.read_bytes()) for path in logs)))
    plant(tmp_path, {"zoo.tar.gz": packed})
    for jobs in 1, 4:
        run("--out-dir", jobs, "-j", jobs, "zoo.tar.gz", cwd=tmp_path, status=0)
    assert set(tree(tmp_path / "1")) == {f"zoo.tar.gz.reports/{path.name}.xml" for path in logs}
    assert tree(tmp_path / "1") == tree(tmp_path / "4")


def test_inputs_are_placed_under_their_common_folder_and_read_once(tmp_path):
    plant(tmp_path / "ci", {"linux/log": log("a"), "mac/log": log("b"), "mac/old/log": log("c")})
    paths = "ci/linux/log", "./ci/mac/", "ci/mac/../linux/log", "ci/mac/old", "-"
    assert "4 converted" in convert(tmp_path, *paths, stdin=log("d")).stderr
    wanted = {"linux/log.xml": "a", "mac/log.xml": "b", "mac/old/log.xml": "c", "stdin~0.xml": "d"}
    assert first_cases(tmp_path / "out") == wanted


def test_no_two_logs_share_a_report_and_none_leaves_the_folder(tmp_path):
    members = ["x", "x", "./x", "../x", "../../../x", f"{tmp_path}/x", "x~2", "x.xml/y", ".."]
    members += ["long" * 100 + "1", "long" * 100 + "2", "up/x"]
    logs = [(name, log(f"m{n}")) for n, name in enumerate(members)]
    files = {name: log(name) for name in ["a", "a.log", "a.xml/b", "t.tar.reports/x"]}
    plant(tmp_path / "logs", {**files, "t.tar": tar(("up", tarfile.SYMTYPE, "../.."), *logs)})
    convert(tmp_path, "logs")
    wanted = [*files, *(f"m{n}" for n in range(len(members)))]
    assert sorted(first_cases(tmp_path / "out").values()) == sorted(wanted)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["logs", "out"]


@pytest.mark.parametrize("link, target", [("sub", "elsewhere"), ("sub/a.xml", "elsewhere/a")])
def test_no_link_in_the_folder_is_followed(link, target, tmp_path):
    plant(tmp_path, {"logs/sub/a": log("a"), "logs/b": log("b"), "elsewhere/a": b"mine"})
    (tmp_path / "out" / link).parent.mkdir(parents=True)
    (tmp_path / "out" / link).symlink_to(tmp_path / target)
    assert f"out/{link}: is " in convert(tmp_path, "logs", status=2).stderr
    assert tree(tmp_path / "elsewhere") == {"a": b"mine"}
    assert (tmp_path / "out/b.xml").exists()


def test_the_folder_is_not_read_as_input(tmp_path):
    plant(tmp_path, {"a": log("a")})
    for _ in range(2):
        assert "1 converted, 0 not" in convert(tmp_path, ".").stderr
    assert set(tree(tmp_path)) == {"a", "out/a.xml"}


def test_reports_beside_their_logs_replace_nothing(tmp_path):
    files = {"a": log("a"), "b.tar": tar(("c", log("c"))), "d": log("d"), "d.xml": log("mine")}
    plant(tmp_path, files)
    for paths in ["."], ["d", "d.xml"]:
        done = run("--out-dir", ".", *paths, cwd=tmp_path, status=2)
        assert "d.xml: lies among the inputs" in done.stderr
    (tmp_path / "d.xml.xml").unlink()
    done = run("--out-dir", ".", "--skip-existing", ".", cwd=tmp_path, status=0)
    assert "0 converted" in done.stderr
    assert set(tree(tmp_path)) == {*files, "a.xml", "b.tar.reports/c.xml"}
    assert files.items() <= tree(tmp_path).items()


def test_a_damaged_log_gets_a_red_report_and_the_rest_are_converted(tmp_path):
    plant(tmp_path / "logs", {"a.gz": gzip.compress(log("a"))[:15], "b": log("b")})
    done = convert(tmp_path, "logs", status=2)
    assert "logs/a.gz: damaged gzip" in done.stderr and "1 converted" in done.stderr
    assert first_cases(tmp_path / "out") == {"a.gz.xml": "[bad input]", "b.xml": "b"}


def test_a_missing_input_hides_no_other(tmp_path):
    done = convert(plant(tmp_path, {"a": log("a")}), "gone/a", "a", status=2)
    assert "gone/a: cannot be read" in done.stderr
    assert first_cases(tmp_path / "out") == {"gone/a.xml": "[bad input]", "a.xml": "a"}


def test_finding_no_log_is_trouble(tmp_path):
    plant(tmp_path / "logs", {"notes": b"hello\n"})
    assert "logs: no test log found" in convert(tmp_path, "logs", status=2).stderr


def test_a_killed_job_resumes_to_the_same_bytes(tmp_path):
    packed = tar(*((f"{n}.log", log(f"t{n}", 20_000)) for n in range(12)))
    run("--out-dir", "whole", stdin=packed, cwd=tmp_path, status=0)
    whole = tree(tmp_path / "whole")

    command = [TESTCONV, "--out-dir", "out", "-j", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, cwd=tmp_path) as process:
        # The input stops in the middle of the seventh log, whose report is then open.
        process.stdin.write(packed[: len(packed) * 14 // 25])
        process.stdin.flush()
        while not (tmp_path / "out/stdin.reports/5.log.xml").exists():
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGKILL)
    for temporary in (tmp_path / "out").rglob(".testconv-*"):
        temporary.unlink()
    left = tree(tmp_path / "out")
    assert len(left) == 6 and left.items() <= whole.items()

    done = convert(tmp_path, "--skip-existing", stdin=packed)
    assert "6 converted" in done.stderr and "6 already done" in done.stderr
    assert tree(tmp_path / "out") == whole


def test_a_log_whose_report_cannot_be_written_is_not_damaged(tmp_path):
    plant(tmp_path, {"logs/a": log("a"), "logs/b": log("b"), "out/b.xml/kept": b""})
    done = run("--out-dir", "out", "logs", cwd=tmp_path, status=2)
    assert "1 converted, 0 not test logs, 0 damaged" in done.stderr
