"""Runs a conversion once for each N, failing its Nth call of some kind, and judges the result."""
import os
import subprocess

from harness import BUILD, ROOT, SANITIZED, TESTCONV

CORPUS = ROOT / "tests/fuzz/corpus"
OLD = b"yesterday"
NO_END = 2**31
# A sanitizer makes each run slow, so such a build tries only some of the allocations.
STEP = int(os.environ.get("TESTCONV_FAULT_STEP", 23 if SANITIZED else 1))


def attempt(folder, args, kind, first=0, last=0):
    env = os.environ | {
        "FAIL_CALLS": f"{kind} {first} {last}",
        "LD_PRELOAD": str(BUILD / "tests/libfail_nth.so"),
        "ASAN_OPTIONS": "verify_asan_link_order=0:detect_leaks=0",
    }
    return subprocess.run([TESTCONV, *args], env=env, cwd=folder, capture_output=True, timeout=300)


def calls_of(done):
    return int(done.stderr.rpartition(b"calls: ")[2])


def take_files(folder):
    files = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    for path in files:
        path.unlink()
    return files


def sweep(folder, kind, args, *, from_start=False, all_or_none=True):
    """Each run must refuse and leave the old reports in `folder`, or recover and be right."""
    clean = attempt(folder, args, kind)
    assert clean.returncode in (0, 1), clean.stderr
    right = take_files(folder)
    # Loading the plugins takes most of a small conversion's allocations.
    start = 1 if from_start else 1 + calls_of(attempt(folder, ["--version"], kind))
    numbers = range(start, calls_of(clean) + 2)[:: STEP if kind == "allocation" else 1]
    # A shortage may pass, or last.
    spans = [(n, n) for n in numbers] + [(n, NO_END) for n in numbers[::3]]
    refusals = 0
    for span in spans:
        for path in right:
            path.write_bytes(OLD)
        done = attempt(folder, args, kind, *span)
        files, case = (
            take_files(folder),
            f"FAIL_CALLS={kind} {span}: {done.returncode} {done.stderr}",
        )
        if SANITIZED and b"pthread_getattr_np" in done.stderr:
            continue  # The allocation was the sanitizer's own, as a thread started.
        if done.returncode == 2:
            refusals += 1
            assert done.stderr.removeprefix(b"testconv:").strip(), case
            assert files.keys() == right.keys(), case
            for path, data in files.items():
                assert data == OLD or (data == right[path] and not all_or_none), case
        else:
            assert done.returncode == clean.returncode, case
            assert (done.stdout, files) == (clean.stdout, right), case
    assert refusals
