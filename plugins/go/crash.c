/* A panic's report follows no frame of its own, and a test that lives on may print the same words.
 * So it is held until the binary either goes on or proves dead. */
#include "package.h"

/* A longer report is judged by this much of it. */
enum { HOLD_LIMIT = 256 << 10 };

static void append_line(tc_buf *held, const tc_line *line) {
    tc_buf_append(held, line->text);
    if (line->ended)
        tc_buf_append(held, TC_STR("\n"));
}

static void release(go_package *package, tc_case *owner) {
    go_crash *crash = &package->crash;
    go_machine_write(package, owner, tc_buf_str(&crash->held));
    crash->held.len = 0;
    crash->race = crash->traced = false;
}

void go_crash_dismiss(go_package *package, tc_case *failed) {
    if (package->crash.held.len)
        release(package, package->crash.race && failed ? failed : package->current);
}

bool go_crash_hold(go_package *package, const tc_line *line) {
    go_crash *crash = &package->crash;
    if (crash->held.len && crash->held.len + line->text.len > HOLD_LIMIT) {
        if (crash->traced && !crash->race)
            go_crash_confirm(package);
        else
            go_crash_dismiss(package, NULL);
        return false;
    }
    if (line->continued && crash->held.len == 0)
        return false;
    /* A report starts afresh until a stack shows that it is more than words. */
    if (go_is_crash(line->plain) && !crash->traced && !crash->message.len) {
        go_crash_dismiss(package, NULL);
    } else if (crash->held.len == 0) {
        /* Without -v, a race is reported before the failure of its test. */
        crash->race = !package->current && tc_str_equal(line->plain, TC_STR("WARNING: DATA RACE"));
        if (!crash->race)
            return false;
    }
    crash->traced = crash->traced || (!crash->race && go_is_stack(line->plain));
    append_line(&crash->held, line);
    return true;
}

static bool next_line(tc_str *text, tc_str *line) {
    bool any = text->len > 0;
    tc_str_cut(*text, TC_STR("\n"), line, text);
    return any;
}

/* From Go 1.20, a timeout lists the running tests, each parent before its children. Without -v
 * that is the first word of them. Returns the first that has no child in the list. */
static tc_case *blame_listed(go_package *package, tc_str report) {
    tc_case *leaf = NULL;
    tc_str line, name;
    tc_str_cut(report, TC_STR("running tests:\n"), NULL, &report);
    while (next_line(&report, &line) && tc_str_cut(tc_str_trim(line), TC_STR(" ("), &name, NULL)) {
        tc_case *record = go_test_find(package, name);
        if (!go_test_of(record) && !package->verbose)
            record = go_test_start(package, name);
        go_test *test = go_test_of(record);
        if (!test)
            continue;
        test->blamed = true;
        if (!leaf || go_name_is_below(name, tc_case_name(leaf)))
            leaf = record;
    }
    return leaf;
}

static bool is_active(const go_test *test) { return test && !test->paused && !test->claimed; }

static bool is_within(const go_test *test, tc_str top) {
    return is_active(test) && tc_str_equal(go_name_top(tc_case_name(test->record)), top);
}

/* Stacks name test functions but not subtests: takes the one that printed or started last. */
static tc_case *blame_by_stack(go_package *package, tc_str report) {
    for (tc_str line; next_line(&report, &line);) {
        tc_str top = go_stack_test(line);
        if (!is_active(go_test_of(go_test_find(package, top))))
            continue;
        if (is_within(go_test_of(package->current), top))
            return package->current;
        for (const go_test *test = package->newest; test; test = test->older)
            if (is_within(test, top))
                return test->record;
    }
    return NULL;
}

/* A parent that panics after a subtest has failed leaves the same results as that subtest would.
 * But goroutine 1 starts only the tests at the top. */
static tc_case *blame_failed(go_package *package, tc_str report) {
    tc_str_cut(report, TC_STR("\ncreated by "), NULL, &report);
    if (!tc_str_starts(report, TC_STR("testing.(*T).Run in goroutine 1\n")))
        return package->culprit;
    return go_test_find(package, go_name_top(tc_case_name(package->culprit)));
}

static tc_case *blame(go_package *package, tc_str report) {
    tc_str value;
    tc_str_cut(report, TC_STR("\ngoroutine "), &value, NULL);
    /* Package testing recovers a test's panic, prints the failure, and panics again. It does
     * the same for a test that has just vanished. */
    if (package->culprit && (tc_str_cut(value, TC_STR(" [recovered"), NULL, NULL) ||
                             tc_str_starts(value, TC_STR("panic: test executed panic(nil)"))))
        return blame_failed(package, report);
    tc_case *record = blame_listed(package, value);
    if (!record)
        record = blame_by_stack(package, report);
    if (!record && package->benchmarks.waiting)
        record = package->benchmarks.waiting;
    if (!record && is_active(go_test_of(package->current)))
        record = package->current;
    for (const go_test *test = package->newest; test && !record; test = test->older)
        if (is_active(test))
            record = test->record;
    return record;
}

void go_crash_confirm(go_package *package) {
    go_crash *crash = &package->crash;
    if (crash->held.len == 0)
        return;
    tc_str report = tc_str_filter(tc_buf_str(&crash->held), TC_PLAIN, &package->session->plain);
    tc_str first;
    tc_str_cut(report, TC_STR("\n"), &first, NULL);
    go_crash_describe(first, &crash->message);
    tc_case *record = blame(package, report);
    if (!record)
        record = go_package_fail(package, TC_STR("[package failed]"));
    package->current = record;
    release(package, record);
    go_test *test = go_test_of(record);
    if (!test) {
        go_test_finish(package, record, TC_ERROR);
        return;
    }
    test->blamed = true;
    test->claim = TC_ERROR;
}
