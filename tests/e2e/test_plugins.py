"""Loading plugins, the ABI promise, and what --check-plugin catches."""
import os
import shutil
import subprocess

import pytest
from harness import BUILD, ROOT, cases_of, run, zoo_log

RIG_LOG = ROOT / "samples/plugins/rig.log"
WRITER = """
#include <stdio.h>
#include <stdlib.h>
#include <testconv/plugin.h>
static void suite(void *state, tc_sink *sink, const tc_suite *suite) {{ {body}; }}
static const tc_writer writer = {{.name = "{name}", .summary = "made up", .suite = suite}};
{export};
"""


def build(folder, source, *flags, headers=ROOT / "include"):
    module = folder / "plugin.so"
    command = ["cc", "-shared", "-fPIC", f"-I{headers}", "-o", module, "-xc", "-", *flags]
    subprocess.run(command, input=source.encode(), check=True)
    return module


def writer(body='tc_sink_puts(sink, "ours")', name="mine", export=None):
    return WRITER.format(body=body, name=name, export=export or "TC_PLUGIN(0, TC_WRITERS(&writer))")


def with_path(*folders):
    return dict(os.environ, TESTCONV_PLUGIN_PATH=":".join(map(str, folders)))


def test_a_plugin_built_against_the_first_headers_works(tmp_path):
    frozen = ROOT / "tests/abi/v1"
    for name in "rig", "brief":
        (tmp_path / name).mkdir()
        build(tmp_path / name, (frozen / f"{name}.c").read_text(), headers=frozen)
    path = with_path(tmp_path / "rig", tmp_path / "brief")
    done = run("-t", "brief", "-O", "rig.strict=true", RIG_LOG, env=path, status=1)
    assert done.stdout.startswith(b"RED: 2 of 4") and b"| measured 61 mV" in done.stdout


def test_fields_that_an_older_plugin_lacks_are_zero(tmp_path):
    older = """static const tc_writer cut = {.name = "mine", .suite = suite, .end = (void *)1};
    const tc_plugin testconv_plugin = {1, sizeof(tc_plugin), 0, offsetof(tc_writer, end),
                                       sizeof(tc_option), 0, TC_WRITERS(&cut)}"""
    module = build(tmp_path, writer(export=older))
    assert run("--plugin", module, "-t", "mine", zoo_log("green.v"), status=0).stdout == b"ours"


@pytest.mark.parametrize("compiler", [["cc", "-xc", "-std=c11"], ["c++", "-xc++", "-std=c++11"]])
def test_each_header_compiles_alone(compiler):
    headers = sorted((ROOT / "include/testconv").glob("*.h"))
    flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{ROOT}/include"]
    assert headers and subprocess.run([*compiler, *flags, *headers]).returncode == 0


def test_an_earlier_plugin_overrides_one_side_of_a_format(tmp_path):
    module = build(tmp_path, writer(name="junit"))
    report = run(zoo_log("green.json")).stdout
    assert run(stdin=report, env=with_path(tmp_path), status=0).stdout == b"ours"
    assert str(module).encode() in run("--list", env=with_path(tmp_path)).stdout
    # The working directory is not searched, not even for an empty entry.
    assert run(stdin=report, env=with_path("", ""), cwd=tmp_path).stdout.startswith(b"<?xml")


@pytest.mark.parametrize(
    "source, reason",
    [
        ("int nothing;", "not a testconv plugin"),
        (writer("void tc_from_the_future(void); tc_from_the_future()"), "tc_from_the_future"),
        (writer(export="const tc_plugin testconv_plugin = {2}"), "ABI 2"),
        (writer(name="My Format"), "lower-case"),
    ],
)
def test_a_load_failure_gives_the_true_reason(tmp_path, source, reason):
    module = build(tmp_path, source)
    assert reason in run("--plugin", module, zoo_log("green.v"), status=2).stderr
    warned = run(zoo_log("green.v"), env=with_path(tmp_path), status=0).stderr
    assert reason in warned and str(module) in warned
    run("-t", "mine", zoo_log("green.v"), env=with_path(tmp_path), status=2)


def test_a_missing_library_is_named(tmp_path):
    build(tmp_path, "int helper;").rename(tmp_path / "libgone.so")
    module = build(tmp_path, writer(), "-Wl,--no-as-needed", f"-L{tmp_path}", "-lgone")
    (tmp_path / "libgone.so").unlink()
    assert "libgone.so" in run("--plugin", module, "--list", status=2).stderr


@pytest.mark.parametrize(
    "body, said",
    [
        ("abort()", "crashed"),
        ("exit(0)", "ended the process"),
        ('puts("hello")', "it printed"),
        ('static int calls; tc_sink_printf(sink, "%d", calls++)', "different results"),
        ("", "wrote nothing"),
    ],
)
def test_the_check_explains_a_faulty_writer(tmp_path, body, said):
    assert said in run("--check-plugin", build(tmp_path, writer(body)), status=1).stdout.decode()


@pytest.mark.parametrize(
    "old, new, status, said",
    [
        ("? TC_BID_SURE : TC_BID_MORE", "? TC_BID_NO : TC_BID_MORE", 1, "only with -f rig"),
        ("struct rig *rig = state;", "static struct rig one, *rig = &one;", 1, "side by side"),
        (
            "rig->step = NULL;\n}",
            "tc_suite_close(rig->suite), *rig = (struct rig){0};}",
            0,
            "cases: 2",
        ),
    ],
)
def test_the_check_explains_a_faulty_reader(tmp_path, old, new, status, said):
    source = (ROOT / "samples/plugins/rig.c").read_text()
    assert old in source
    module = build(tmp_path, source.replace(old, new))
    assert said in run("--check-plugin", module, RIG_LOG, status=status).stdout.decode()


@pytest.mark.parametrize("module", sorted(BUILD.glob("lib/testconv/*.so")), ids=lambda m: m.stem)
def test_bundled_plugins_pass_the_check(tmp_path, module):
    samples = []
    if module.stem == "go":
        samples = [zoo_log(name) for name in ("module.json", "subtests.v", "bench.plain")]
    elif module.stem in ("junit", "tap", "ctrf", "jsonl"):
        samples = [tmp_path / "sample"]
        run(zoo_log("subtests.json"), "-o", f"{module.stem}:{samples[0]}", status=1)
    assert b" 0 failed" in run("--check-plugin", module, *samples, status=0).stdout


def test_a_strangers_reader_gains_from_the_input_layer(tmp_path):
    module = build(tmp_path, (ROOT / "samples/plugins/rig.c").read_text())
    stamped = "".join(f"2026-03-01T10:00:01.1234567Z {line}\r\n" for line in RIG_LOG.open())
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs/rig.txt").write_bytes(stamped.replace("\n\r", "\r").encode("utf-16"))
    archive = shutil.make_archive(tmp_path / "old", "gztar", tmp_path / "logs")
    statuses = [case.status for case in cases_of("--plugin", module, archive)]
    assert statuses == ["pass", "fail", "skip", "pass"]


def test_a_suite_that_its_reader_never_closes_is_red(tmp_path):
    module = build(tmp_path, (ROOT / "samples/plugins/rig.c").read_text())
    cases = cases_of("--plugin", module, stdin="RIG fan\nSTEP spins\nGOOD 1\n", status=1)
    assert [case.name for case in cases] == ["spins", "[cut short]"]


def test_the_check_survives_a_plugin_that_crashes_as_it_loads(tmp_path):
    module = build(tmp_path, writer() + "__attribute__((constructor)) void start() { abort(); }")
    assert "loading it crashes" in run("--check-plugin", module, status=2).stderr
