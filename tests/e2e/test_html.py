"""The html writer: its plain HTML, its limits and its memory."""
import itertools
from collections import Counter
from resource import RLIMIT_DATA, setrlimit

import pytest
from harness import SANITIZED, cases_of, run, zoo_log, zoo_logs
from report import body_of, groups_of, junit_failures, plain_body, text_of

WORDS = ["".join(letters) for letters in itertools.product("ghijklmnop", repeat=4)]


def counts_of(body):
    return {
        li.get("class"): int(li[0].text.replace(",", "")) for li in body.find(".//*[@id='counts']")
    }


def facts_of(body):
    return [text_of(li) for li in body.find(".//*[@id='facts']")]


@pytest.mark.parametrize("log", zoo_logs("go1.26/*"), ids=lambda log: log.name)
def test_counts_and_failures_are_those_of_junit(log):
    cases, body = cases_of(log), body_of(log)
    failed = [case for case in cases if case.status in ("fail", "error")]
    counts = counts_of(body)
    counts.pop("flaky", None)
    assert counts == Counter(case.status for case in cases)
    assert (body.find("header").get("class") == "fail") == bool(failed)
    assert sorted(sum(groups_of(body), [])) == sorted(case.name for case in failed)
    assert all(case.message in text_of(body) for case in failed)


@pytest.mark.parametrize(
    "log, verdict",
    [
        ("module.json", "4 of 9 tests failed with 4 causes"),
        ("basic.plain", "2 tests failed with 2 causes"),
        ("flaky.json", "1 of 2 tests failed"),
        ("green.json", "2 tests passed"),
        ("green.plain", "No test failed"),
        ("nomatch.json", "No tests ran"),
    ],
)
def test_verdict(log, verdict):
    assert text_of(body_of(zoo_log(log)).find(".//h1")) == verdict


def test_the_same_log_gives_the_same_bytes_from_anywhere(tmp_path):
    log = zoo_log("module.json")
    run("-o", tmp_path / "report.html", log, status=1)
    piped = run("-t", "html", stdin=log.read_bytes()).stdout
    assert piped == (tmp_path / "report.html").read_bytes()


def test_title_is_text():
    title = "</title><b>\"nightly\" & 'more'"
    page = run("-t", "html", "-O", f"html.title={title}", zoo_log("basic.json")).stdout
    assert plain_body(page).find(".//*[@id='title']").text == title
    assert b"<title>2 failed: &lt;/title&gt;&lt;b&gt;" in page


def test_several_runs_are_named():
    logs = [zoo_log("basic.json"), zoo_log("basic.v")]
    body = body_of(*logs)
    assert facts_of(body)[0] == "2 suites in 2 runs"
    places = [text_of(summary) for summary in body.find(".//article").iter("summary")]
    assert places == [f"TestTotal in example.com/shop/basic of {log}" for log in logs]


def test_the_commonest_cause_is_first_and_bystanders_are_last():
    failures = [("rare", ""), ("got 1", ""), ("got 2", "")]
    assert groups_of(body_of(stdin=junit_failures(failures))) == [["t1", "t2"], ["t0"]]
    assert groups_of(body_of(zoo_log("panics.json"))) == [["TestLookup/missing"], ["TestWaiting"]]


def test_thousands_of_failures_give_the_first_of_each_cause_and_a_count():
    failures = [(f"{'tax' if i % 3 else 'total'} is {i}", "") for i in range(3000)]
    body = body_of(stdin=junit_failures(failures))
    assert groups_of(body) == [["t1"], ["t0"]]
    assert [rest.text for rest in body.findall(".//article/p")] == [
        "and 1,999 more tests with this cause",
        "and 999 more tests with this cause",
    ]


def test_causes_past_the_limit_are_counted():
    body = body_of(stdin=junit_failures((word, "") for word in WORDS[:6000]))
    assert text_of(body.find(".//h1")) == "6,000 of 6,000 tests failed with over 5,000 causes"
    assert len(groups_of(body)) == 5000
    assert body.find(".//section/p").text == "and 1,000 more tests with other causes"


@pytest.mark.skipif(SANITIZED, reason="measures memory")
def test_memory_does_not_follow_the_output():
    output = (b"x" * 999 + b"\n") * 150_000
    log = b"=== RUN   TestLoud\n%b--- FAIL: TestLoud (1.00s)\nFAIL\nFAIL\tloud\t1s\n" % output
    limit = 64 << 20
    body = body_of(stdin=log, status=1, preexec_fn=lambda: setrlimit(RLIMIT_DATA, (limit, limit)))
    assert groups_of(body) == [["TestLoud"]]
