"""The largest suites and outputs stay within their budgets of memory."""
import base64
import random
import resource

import pytest
from harness import SANITIZED, run

pytestmark = pytest.mark.skipif(SANITIZED, reason="sanitizers need memory of their own")


def within(mebibytes):
    return lambda: resource.setrlimit(resource.RLIMIT_DATA, (mebibytes << 20,) * 2)


def test_a_junit_suite_of_a_million_cases():
    case = '<testcase classname="shop.CartTest%d" name="test_adds_item_%d" time="0.001"/>\n'
    cases = "".join(case % (number // 100, number) for number in range(1_000_000))
    done = run(stdin=f"<testsuite>{cases}</testsuite>", status=0, preexec_fn=within(300))
    assert (done.stdout.count(b"<testcase "), done.stdout.count(b" (2)")) == (1_000_000, 0)


def test_a_page_holds_more_output_than_fits_in_memory(tmp_path):
    noise = base64.encodebytes(random.Random(1).randbytes(1 << 20))
    log = b"=== RUN   TestA\n" + noise * 64 + b"--- FAIL: TestA (0.00s)\nFAIL\tshop\t0.1s\n"
    run("-q", "-o", tmp_path / "page.html", stdin=log, status=1, preexec_fn=within(64))
    assert (tmp_path / "page.html").stat().st_size > 64 << 20
