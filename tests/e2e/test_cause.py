"""Which failures share a cause, as the groups of the HTML report show it."""
import pytest
from harness import zoo_logs
from report import body_of, groups_of, junit_failures, text_of


def share_a_cause(*failures):
    return len(groups_of(body_of(stdin=junit_failures(failures)))) == 1


@pytest.mark.parametrize(
    "one, other",
    [
        ("total is 90, want 81", "total is -7, want 1,200.5"),
        ("ratio 1e-09 is too small", "ratio 0.25 is too small"),
        ("no user42 in shard_7", "no user7 in shard_12"),
        ("gave up after 300ms", "gave up after 1m2.5s"),
        ("late by 12µs", "late by 3h"),
        ("dial tcp 127.0.0.1:4431: refused", "dial tcp 10.1.20.3:80: refused"),
        ("bad pointer 0xc000a4f1e8", "bad pointer 0xdeadbeef"),
        ("no commit 9fceb02d0ae5", "no commit e83c5163316f"),
        ("no job 123e4567-e89b-12d3-a456-426614174000", "no job f47ac10b-58cc-4372-a567-0e02b2c3"),
        ("expired at 2026-03-01T10:00:01Z", "expired at 2027-11-30T23:59:59.5Z"),
        ("open /tmp/TestA12/001/a.db: denied", "open /var/folders/zz/T/go-build/b.db: denied"),
        ('cannot read "/tmp/tmpq_x"', 'cannot read "/home/runner/work/_temp/kz"'),
        (r"open C:\Users\a\AppData\Local\Temp\xq: busy", r"open D:\a\_temp\other: busy"),
    ],
)
def test_what_varies_is_made_alike(one, other):
    assert share_a_cause((one, ""), (other, ""))


@pytest.mark.parametrize(
    "one, other",
    [
        ("total is 90, want 81", "tax is 90, want 81"),
        ("open /etc/a.conf: denied", "open /etc/b.conf: denied"),
        ("open /srv/tmp/a: denied", "open /srv/tmp/b: denied"),
        ("open /tmp/a: denied", "open /tmp/a: not found"),
        ("the facade is defaced", "the facade is effaced"),
        ("got 3 sheep", "got 3 heep"),
    ],
)
def test_words_tell_causes_apart(one, other):
    assert not share_a_cause((one, ""), (other, ""))


def crash(value, *functions):
    frames = "".join(f"{function}(0xc0001, ...)\n\t/src/x.go:9 +0x25\n" for function in functions)
    other = "goroutine 1 [sleep]:\nshop.Idle()\n\t/src/y.go:1\n"
    return f"panic: {value}", f"panic: {value}\n\ngoroutine 7 [running]:\n{frames}\n{other}"


def test_a_panic_goes_by_its_top_frame():
    lookup = crash("no pear", "testing.tRunner.func1", "panic", "shop.(*Cart).Find", "shop.TestA")
    assert share_a_cause(lookup, crash("nil map", "runtime.mapassign", "shop.(*Cart).Find"))
    assert share_a_cause(lookup, crash("again", "shop.Handler", "panic", "shop.(*Cart).Find"))
    assert not share_a_cause(lookup, crash("no pear", "shop.(*Cart).Add", "shop.TestA"))


def test_a_panic_with_no_frame_of_its_own_goes_by_its_message():
    alarm = crash("test timed out after 1s", "testing.(*M).startAlarm.func1")
    assert share_a_cause(alarm, ("panic: test timed out after 10m0s", ""))
    assert not share_a_cause(alarm, crash("Log after the test", "testing.(*common).Log"))


def test_every_version_of_go_gives_a_panic_the_same_cause():
    first = body_of(*zoo_logs("*/panics.*")).find(".//article/h3")
    count = len(zoo_logs("*/panics.*"))
    assert text_of(first).endswith(f"in example.com/shop/panics.TestLookup.func2 {count} tests")
