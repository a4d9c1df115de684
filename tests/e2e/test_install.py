"""A moved install and the Debian package, used as the docs say."""
import os
import re
import shutil
import subprocess

import pytest
from harness import BUILD, ROOT, SANITIZED, junit_cases, zoo_log

pytestmark = pytest.mark.skipif(SANITIZED, reason="programs would need the sanitizers' runtime")


def shell(script, prefix, cwd):
    libdir = next(prefix.rglob("libtestconv.so")).parent
    env = dict(
        os.environ,
        PATH=f"{prefix}/bin:{os.environ['PATH']}",
        PKG_CONFIG_PATH=f"{libdir}/pkgconfig",
        CMAKE_PREFIX_PATH=str(prefix),
        PREFIX=str(prefix),
    )
    done = subprocess.run(["bash", "-ec", script], cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder / "first"], check=True)
    return (folder / "first").rename(folder / "moved")


def test_the_command_uses_the_plugins_beside_it(prefix, tmp_path):
    report = shell(f"testconv {zoo_log('green.json')}", prefix, tmp_path)
    assert len(junit_cases(report)) == 2
    plugins = shell("realpath $(pkg-config --variable=plugindir testconv)", prefix, tmp_path)
    lines = shell("testconv --list", prefix, tmp_path).splitlines()
    assert lines and all(plugins.strip() in line for line in lines)


def test_only_the_api_is_exported(prefix):
    def exported(file):
        listing = subprocess.check_output(["nm", "-D", "--defined-only", file], text=True)
        return {line.split()[-1] for line in listing.splitlines()}

    headers = "".join(path.read_text() for path in prefix.glob("include/testconv/*.h"))
    declared = set(re.findall(r"^TC_API [^(;]*?(tc_\w+)\(", headers, re.M))
    assert exported(next(prefix.rglob("libtestconv.so"))) == declared
    assert exported(next(prefix.rglob("junit.so"))) == {"testconv_plugin"}


def test_the_sample_plugins_build_from_a_copy(prefix, tmp_path):
    shutil.copytree(prefix / "share/doc/testconv/samples/plugins", tmp_path / "copy")
    script = """cmake -S copy -B out >/dev/null && cmake --build out >/dev/null
    testconv --check-plugin out/rig.so copy/rig.log && testconv --check-plugin out/brief.so
    TESTCONV_PLUGIN_PATH=out testconv --exit-zero -o a.brief copy/rig.log
    testconv --plugin out/rig.so --plugin out/brief.so --exit-zero -t brief copy/rig.log >b.brief"""
    shell(script, prefix, tmp_path)
    brief = (tmp_path / "a.brief").read_text()
    assert brief == (tmp_path / "b.brief").read_text()
    shown = re.findall(r"^ \*     (.+)", (ROOT / "samples/plugins/brief.c").read_text(), re.M)
    assert [line for line in brief.splitlines() if line] == shown


def test_the_tutorial_runs(prefix, tmp_path):
    page = (prefix / "share/doc/testconv/docs/plugin-tutorial.md").read_text()
    said = shell("\n".join(re.findall(r"```sh\n(.*?)```", page, re.S)), prefix, tmp_path)
    assert said.count("0 with a note, 0 failed") == 3


def test_the_embedding_sample_runs(prefix, tmp_path):
    script = f"""cc -o embed "$PREFIX"/share/doc/testconv/samples/embed/embed.c \
        $(pkg-config --cflags --libs testconv) -Wl,-rpath,$(pkg-config --variable=libdir testconv)
    ./embed report.xml {zoo_log('green.v')} {zoo_log('attrs.json')}"""
    assert shell(script, prefix, tmp_path) == "3 of 3 passed\n"
    assert len(junit_cases((tmp_path / "report.xml").read_bytes())) == 3


@pytest.mark.parametrize(
    "before, word, offered",
    [("-t", "ju", "junit"), ("x", "--merge", "--merge-reruns"), ("-O", "tap.v", "tap.version=")],
)
def test_completion(prefix, tmp_path, before, word, offered):
    bash = f""". "$PREFIX"/share/bash-completion/completions/testconv
    _testconv testconv {word} {before} || true; echo "${{COMPREPLY[@]}}" """
    assert shell(bash, prefix, tmp_path).split() == [offered]
    zsh = f"""zsh -fc 'compadd() {{ print -l -- $choices }}
    words=(testconv {before} {word}) CURRENT=3
    fpath=($PREFIX/share/zsh/vendor-completions); PREFIX={word}; autoload _testconv; _testconv'"""
    assert offered in shell(zsh, prefix, tmp_path).split()


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="this is no Debian system")
def test_the_debian_package_converts_a_sample(tmp_path):
    subprocess.run(["cpack", "-B", tmp_path], cwd=BUILD, check=True)
    [package] = tmp_path.glob("*.deb")
    depends = subprocess.check_output(["dpkg-deb", "-f", package, "Depends"], text=True)
    for library in "libltdl", "libxml2", "libyajl", "libyaml", "libarchive", "zlib":
        assert library in depends
    subprocess.run(["dpkg-deb", "-x", package, tmp_path / "root"], check=True)
    report = shell(f"testconv {zoo_log('green.v')}", tmp_path / "root/usr", tmp_path)
    assert len(junit_cases(report)) == 2
