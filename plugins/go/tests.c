/* The life of one test: started, perhaps paused, claimed by a result line, and finished. */
#include "package.h"

typedef struct located {
    const tc_attempt *attempt;
} located;

static bool is_busy(const go_test *test) {
    return !test->paused && !test->claimed && !test->benchmark;
}

static bool is_named(const tc_case *record, tc_str name) {
    return record && tc_str_equal(tc_case_name(record), name);
}

/* Most names are the current test's or its parent's, and those need no hashing. */
tc_case *go_test_find(go_package *package, tc_str name) {
    if (is_named(package->current, name))
        return package->current;
    const go_test *parent = package->current ? go_test_of(tc_case_parent(package->current)) : NULL;
    if (parent && is_named(parent->record, name))
        return parent->record;
    return name.len ? tc_suite_find(package->suite, name) : NULL;
}

tc_case *go_test_parent(go_package *package, tc_str name) {
    for (int tries = 1; (name = go_name_above(name)).len; tries++) {
        /* Each try hashes the name again, so one that is all slashes must not take them all. */
        if (tries == TC_DEPTH_LIMIT)
            name = go_name_top(name);
        const go_test *test = go_test_of(go_test_find(package, name));
        if (test && !test->paused)
            return test->record;
    }
    return NULL;
}

go_test *go_test_track(go_package *package, tc_case *record) {
    if (!record || go_test_of(record))
        return go_test_of(record);
    go_test *test = package->spare;
    if (test)
        package->spare = test->older;
    else if (!(test = tc_arena_alloc(&package->arena, sizeof *test)))
        return NULL;
    *test = (go_test){.record = record,
                      .older = package->newest,
                      .benchmark = go_name_is_benchmark(tc_case_name(record))};
    if (test->older)
        test->older->newer = test;
    package->newest = test;
    package->busy += is_busy(test);
    package->has_cases = true;
    package->has_verdict = package->said_pass = false;
    tc_case_set_data(record, test);
    return test;
}

static void untrack(go_package *package, go_test *test) {
    package->busy -= is_busy(test);
    *(test->newer ? &test->newer->older : &package->newest) = test->older;
    if (test->older)
        test->older->newer = test->newer;
    tc_case_set_data(test->record, NULL);
    test->older = package->spare;
    package->spare = test;
}

tc_case *go_test_start(go_package *package, tc_str name) {
    tc_case *record = tc_suite_find(package->suite, name);
    const go_test *earlier = go_test_of(record);
    if (earlier)
        go_test_finish(package, record, earlier->claimed ? earlier->claim : TC_ERROR);
    if (record)
        tc_case_retry(record);
    else
        record = tc_case_add(package->suite, go_test_parent(package, name), name);
    return go_test_track(package, record) ? record : NULL;
}

void go_test_pause(go_package *package, go_test *test, bool paused) {
    package->busy -= is_busy(test);
    test->paused = paused;
    package->busy += is_busy(test);
}

void go_test_claim(go_package *package, go_test *test, tc_status status) {
    package->busy -= is_busy(test);
    test->claimed = true;
    test->claim = status;
}

static void set_location(go_package *package, tc_case *record, tc_location place) {
    tc_case_set_location(record, place);
    located entry = {tc_case_deciding_attempt(record)};
    tc_buf_append(&package->located, tc_str_make((const char *)&entry, sizeof entry));
}

void go_test_mark_error(go_package *package, tc_case *record, tc_str line) {
    tc_location place;
    tc_str rest;
    go_test *test = go_test_of(record);
    if (test && !test->marked && go_split_location(line, &place, &rest)) {
        test->marked = true;
        set_location(package, record, place);
    }
}

static go_message find_message(const tc_case *record, go_question question) {
    const go_test *test = go_test_of(record);
    tc_location marked = test && test->marked ? tc_case_location(record) : (tc_location){0};
    return go_message_find(tc_case_text(record, TC_OWN | TC_CHANNELS), question,
                           tc_case_name(record), marked);
}

static void set_message(go_package *package, tc_case *record, go_message *message) {
    tc_str text = tc_buf_str(&message->text);
    tc_location place = {tc_buf_str(&message->file), message->line, false};
    tc_location old = tc_case_location(record);
    /* A result is explained again when its log ends, and the model keeps every string it is given.
     */
    if (!tc_str_equal(text, tc_case_message(record)))
        tc_case_set_message(record, text);
    if (place.file.len && !(place.line == old.line && tc_str_equal(place.file, old.file)))
        set_location(package, record, place);
    go_message_free(message);
}

void go_test_explain(go_package *package, tc_case *record, go_question question) {
    if (!record)
        return;
    go_message message = find_message(record, question);
    set_message(package, record, &message);
}

/* What a parent logs is seldom why it failed, if a subtest has. */
static void explain_failure(go_package *package, tc_case *record, const tc_case *failed_child) {
    go_message message = find_message(record, GO_WHY_FAILED);
    if (failed_child && message.rank < GO_RANK_ERROR) {
        go_message_free(&message);
        tc_buf_printf(&message.text, "subtest %.*s failed",
                      TC_ARG(tc_case_short_name(failed_child)));
    }
    set_message(package, record, &message);
}

/* One that shares the blame for a crash has its message. Others say what cut them off. */
static void explain_unfinished(go_package *package, const go_test *test) {
    tc_str crash = tc_buf_str(&package->crash.message);
    go_message found = find_message(test->record, GO_WHY_STOPPED);
    if (!test->blamed)
        tc_case_add_flags(test->record, TC_CASE_INTERRUPTED);
    if (found.rank < GO_RANK_CRASH) {
        tc_buf text = {0};
        tc_str cause = crash.len ? crash : tc_buf_str(&found.text);
        const char *lead = test->blamed && crash.len ? "" : "did not finish: ";
        if (!crash.len && (test->paused || cause.len == 0))
            cause = package->ended ? TC_STR("the test binary exited")
                                   : TC_STR("the log stops before its result");
        else if (!crash.len && !package->ended)
            lead = "did not finish: the log stops after: ";
        tc_buf_printf(&text, "%s%.*s", lead, TC_ARG(cause));
        tc_buf_free(&found.text);
        found.text = text;
    }
    set_message(package, test->record, &found);
}

void go_test_announce(go_package *package, tc_case *record, tc_status status) {
    const go_test *test = go_test_of(record);
    if (status == TC_SKIP)
        go_test_explain(package, record, GO_WHY_SKIPPED);
    else if (status == TC_ERROR && test && !test->claimed)
        explain_unfinished(package, test);
    else if (status != TC_PASS)
        explain_failure(package, record, test ? test->failed_child : NULL);
    tc_case_finish(record, status);
}

void go_test_finish(go_package *package, tc_case *record, tc_status status) {
    if (!record)
        return;
    go_test_announce(package, record, status);
    if (tc_status_is_failure(status)) {
        package->has_failure = true;
        go_test *parent = go_test_of(tc_case_parent(record));
        if (parent && !parent->failed_child)
            parent->failed_child = record;
    }
    go_test *test = go_test_of(record);
    if (test)
        untrack(package, test);
}

void go_test_root_locations(go_package *package) {
    go_session *session = package->session;
    const located *list = (const located *)package->located.ptr;
    tc_location found = {0};
    tc_str previous = {0};
    for (size_t i = 0; i < package->located.len / sizeof *list; i++) {
        tc_location place = tc_attempt_location(list[i].attempt);
        if (place.rooted)
            continue;
        /* Neighbours mostly share a file, and a package may have a million of them. */
        if (!tc_str_equal(place.file, previous)) {
            previous = place.file;
            found = place;
            go_modules_locate(&session->modules, session->source, tc_suite_name(package->suite),
                              &found);
        }
        found.line = place.line;
        if (found.rooted)
            tc_attempt_set_location(package->suite, list[i].attempt, found);
    }
}
