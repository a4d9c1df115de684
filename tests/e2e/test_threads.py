"""Threads change no byte. CI also runs this file under ThreadSanitizer."""
import pytest
from faults import CORPUS, take_files
from harness import run, zoo_logs
from packing import plant, tar

WRITERS = "junit tap ctrf jsonl gojson gobench csv html markdown github".split()


@pytest.fixture(params=["v", "json"])
def big_log(request):
    """Many suites, and two whose output goes to the file that reading and writing share. JSON is
    also parsed ahead on the writers' thread, and both threads write the JUnit of a wide suite."""
    small = b"".join(log.read_bytes() for log in zoo_logs(f"*/*.{request.param}"))
    output = (b"chatter " * 99 + b"\n") * 6000
    chatty = b"=== RUN   TestA\n" + output + b"--- PASS: TestA (0.00s)\nok  \tchatty\t0.1s\n"
    wide = b"".join(b"--- FAIL: Test%d (0.00s)\n    a.go:1: no\n" % n for n in range(5000))
    return small + chatty + small + wide + b"FAIL\twide\t0.1s\n" + chatty + small


def test_the_writers_thread_gives_the_bytes_of_one_thread(tmp_path, big_log):
    log = plant(tmp_path, {"big.log": big_log}) / "big.log"
    alone = tmp_path / "alone"
    run("--out-dir", alone, *(f"-t{writer}" for writer in WRITERS), log, status=0)
    reports = take_files(alone)
    assert len(reports) == len(WRITERS)
    # These get a console beside them, which stays on the reading thread.
    outputs = [f"-o{writer}:{alone}/{writer}" for writer in WRITERS]
    run(*outputs, log, status=1)
    assert sorted(take_files(alone).values()) == sorted(reports.values())


def test_every_reader_and_writer_runs_beside_itself(tmp_path):
    logs = [
        (f"{path.parent.name}/{path.name}", path.read_bytes()) for path in CORPUS.glob("*/every*")
    ]
    files = {f"{copy}-{name}": data for name, data in logs for copy in range(6)}
    folder = plant(tmp_path / "logs", files | {"z.tar": tar(*files.items())})
    results = []
    for jobs in 1, 4:
        formats = [f"-t{writer}" for writer in WRITERS]
        run("--out-dir", tmp_path / "out", "-j", jobs, *formats, folder, status=0)
        results.append(take_files(tmp_path / "out"))
    assert results[0] == results[1] and len(results[0]) >= 2 * len(files) * len(WRITERS)
