"""Every allocation fails in turn, while each kind of input is read."""
import pytest
from faults import CORPUS, sweep

GO = CORPUS / "gotext/every-line.txt"
LOGS = sorted(CORPUS.glob("*/every-*"))


@pytest.mark.parametrize("log", LOGS, ids=lambda log: f"{log.parent.name}/{log.name}")
def test_each_format(tmp_path, log):
    sweep(tmp_path, "allocation", ["-q", "-o", "report.jsonl", log])


@pytest.mark.parametrize(
    "args",
    [
        ["--merge-reruns", "--max-output=40", GO, GO],
        [CORPUS / "input/utf-16.txt", CORPUS / "junit/latin1-documents.xml"],
        [CORPUS / "input/two.tar.gz"],
        ["--include=*.tap", CORPUS / "tap"],
        ["--", "env", "-u", "LD_PRELOAD", "cat", GO],
    ],
    ids=["reruns", "encodings", "archive", "folder", "command"],
)
def test_each_way_of_arriving(tmp_path, args):
    sweep(tmp_path, "allocation", ["-q", "-o", "report.xml", *args])


def test_a_log_that_is_parsed_on_two_threads(tmp_path, tmp_path_factory):
    log = tmp_path_factory.mktemp("logs") / "big.json"
    event = '{"Action":"%s","Package":"shop","Test":"TestA","Output":"\\tchatter\\n"}\n'
    log.write_text(event % "run" + event % "output" * 8000 + event % "fail")
    sweep(tmp_path, "allocation", ["-q", "-o", "report.jsonl", log])
