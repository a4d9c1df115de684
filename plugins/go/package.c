/* Opens a package, and closes it with a verdict that is never greener than its log. */
#include "package.h"

#include <stdlib.h>

go_package *go_package_open(go_session *session) {
    go_package *package = tc_alloc(1, sizeof *package);
    tc_suite *suite = package ? tc_suite_open(session->source, TC_STR("")) : NULL;
    if (!suite) {
        free(package);
        return NULL;
    }
    package->session = session;
    package->suite = suite;
    package->time = TC_UNSET;
    return package;
}

void go_package_free(go_package *package) {
    if (!package)
        return;
    tc_buf *bufs[] = {&package->results,   &package->located,    &package->crash.held,
                      &package->afterword, &package->speaker,    &package->crash.message,
                      &package->partial,   &package->last_words, &package->example.package};
    for (size_t i = 0; i < sizeof bufs / sizeof bufs[0]; i++)
        tc_buf_free(bufs[i]);
    go_quote_free(&package->quote);
    tc_map_free(&package->benchmarks.by_name);
    tc_arena_free(&package->benchmarks.arena);
    tc_arena_free(&package->arena);
    free(package);
}

void go_package_summarise(go_package *package, const go_frame *summary) {
    tc_suite *suite = package->suite;
    package->ended = true;
    package->ending = summary->status;
    package->setup_failed = tc_str_starts(summary->value, TC_STR("[setup"));
    tc_suite_set_name(suite, summary->name);
    tc_suite_set_duration(suite, summary->duration);
    if (tc_str_starts(summary->value, TC_STR("(cached)"))) {
        tc_suite_add_flags(suite, TC_SUITE_CACHED);
        tc_suite_set_property(suite, TC_STR("cached"), TC_STR("true"));
    }
    tc_str coverage = go_frame_coverage(summary->value);
    if (coverage.len)
        tc_suite_set_property(suite, TC_STR("coverage"), coverage);
    package->ran_nothing = summary->status == TC_SKIP || summary->status == TC_ERROR ||
                           tc_str_ends(summary->value, TC_STR("[no tests to run]"));
    /* A binary that fails in good order says so itself. */
    if (summary->status == TC_FAIL && !package->said_fail)
        tc_suite_add_flags(suite, TC_SUITE_CRASHED);
}

bool go_package_is_blank(const go_package *package) {
    return !package->has_cases && !package->has_verdict && !package->ended && !package->json &&
           !package->stops_short && package->crash.held.len == 0;
}

bool go_package_has_failed(const go_package *package) {
    const go_test *last = go_test_of(package->culprit);
    return package->has_failure || (last && last->claimed && last->claim == TC_FAIL);
}

tc_case *go_package_fail(go_package *package, tc_str name) {
    tc_case *record = tc_suite_fail(package->suite, name, TC_STR(""));
    if (!record) {
        record = tc_case_add(package->suite, NULL, name);
        tc_case_add_flags(record, TC_CASE_SYNTHETIC);
    }
    package->has_cases = package->has_failure = true;
    return record;
}

typedef struct destination {
    go_package *package;
    tc_case *record;
} destination;

static void write_piece(void *context, tc_str text) {
    const destination *to = context;
    go_machine_write(to->package, to->record, text);
}

void go_package_report_build(go_package *package, tc_case *record, go_build *build) {
    go_builds_copy(&package->session->builds, build, write_piece, &(destination){package, record});
    build->reported = true;
    if (build->failed && build->shared)
        package->session->builds.last_reported = build;
}

/* Text does not say which import has broken a package: it is among the failed builds that no
 * package has reported yet, or else the one that broke the package before. */
static void report_imports(go_package *package, tc_case *record) {
    go_builds *builds = &package->session->builds;
    go_build *build = go_builds_next_suspect(builds);
    for (build = build ? build : builds->last_reported; build;
         build = go_builds_next_suspect(builds))
        go_package_report_build(package, record, build);
}

static void fail_build(go_package *package, go_build *build) {
    tc_case *record = go_package_fail(package, package->setup_failed ? TC_STR("[setup failed]")
                                                                     : TC_STR("[build failed]"));
    if (build)
        go_package_report_build(package, record, build);
    else
        report_imports(package, record);
    go_test_explain(package, record, GO_WHY_NOT_BUILT);
    if (record && tc_case_message(record).len == 0)
        tc_case_set_message(record, TC_STR("the package did not build, and the log lacks the "
                                           "compiler's output: add 2>&1"));
    tc_case_finish(record, TC_ERROR);
}

static void fail_package(go_package *package, bool cut) {
    tc_case *record = go_package_fail(package, TC_STR("[package failed]"));
    tc_str afterword = tc_buf_str(&package->afterword);
    if (cut)
        tc_case_set_message(record, TC_STR("the log stops before the package's result"));
    else if (afterword.len && !tc_str_starts(afterword, TC_STR("exit status ")))
        tc_case_set_message(record, afterword);
    else
        go_test_explain(package, record, GO_WHY_STOPPED);
    if (record && tc_case_message(record).len == 0)
        tc_case_set_message(record, TC_STR("the package failed, but none of its tests did"));
    tc_case_finish(record, TC_ERROR);
}

/* Without -v, a test that calls os.Exit is not named, and earlier failures are not why it did. */
static void report_exit(go_package *package) {
    if (package->verbose || package->json || package->has_verdict || package->said_fail ||
        package->last_words.len == 0)
        return;
    tc_case *record = go_package_fail(package, TC_STR("[package failed]"));
    tc_case_set_message(record, tc_buf_str(&package->last_words));
    tc_case_finish(record, TC_ERROR);
}

/* A file of benchmark results has no verdict, and no benchmark that waits for its numbers. A whole
 * log of go test -v shows itself by having both the header and the announcements. */
static bool is_file_of_results(const go_package *package) {
    const go_benchmarks *benchmarks = &package->benchmarks;
    const go_test *running = package->newest;
    return benchmarks->newest && !package->verbose && !benchmarks->waiting &&
           !(benchmarks->has_header && benchmarks->announced) &&
           (!running || tc_case_first_child(running->record));
}

/* A bare binary's log ends with its verdict. */
static bool is_cut(const go_package *package) {
    if (package->ended || package->json)
        return !package->ended;
    return package->stops_short ||
           (!package->has_verdict && package->has_cases && !is_file_of_results(package));
}

/* Returns whether any test was cut off. */
static bool finish_tests(go_package *package) {
    bool unfinished = false;
    go_machine_unwind(package, 0);
    go_test *last = go_test_of(package->current);
    /* With no report of a crash, the test that was printing has called os.Exit. */
    if (last && package->ended && package->crash.message.len == 0)
        last->blamed = true;
    for (const go_test *test; (test = package->newest);) {
        /* A parent of benchmarks has no result to wait for. */
        bool parent = test->benchmark && !test->blamed && tc_case_first_child(test->record);
        unfinished = unfinished || !(test->claimed || parent);
        tc_status unclaimed = parent && !unfinished ? TC_PASS : TC_ERROR;
        go_test_finish(package, test->record, test->claimed ? test->claim : unclaimed);
    }
    return unfinished;
}

static void give_name(go_package *package) {
    go_session *session = package->session;
    tc_suite *suite = package->suite;
    const tc_property *named = tc_property_find(tc_suite_properties(suite), TC_STR("pkg"));
    if (tc_suite_name(suite).len == 0)
        tc_suite_set_name(suite, named ? named->value : session->default_name);
    tc_str module = go_modules_main(&session->modules, session->source, tc_suite_name(suite));
    if (module.len)
        tc_suite_set_property(suite, TC_STR("module"), module);
}

static void judge(go_package *package) {
    bool cut = is_cut(package);
    bool failed = package->ended ? tc_status_is_failure(package->ending)
                                 : cut || package->said_fail || package->crash.held.len;
    if (failed)
        go_crash_confirm(package);
    go_crash_dismiss(package, NULL);
    if (!failed)
        go_bench_end_all(package);
    bool explained = finish_tests(package) || package->crash.message.len;
    bool crashed = explained || cut;

    go_build *build = package->failed_build;
    if (!build)
        build = go_builds_find(&package->session->builds, tc_suite_name(package->suite));
    if (package->failed_build || package->ending == TC_ERROR) {
        fail_build(package, build);
        crashed = true;
    } else {
        if (build && !build->reported)
            go_package_report_build(package, NULL, build);
        if (failed && !package->has_failure) {
            fail_package(package, cut);
            crashed = true;
        } else if (failed && !explained) {
            report_exit(package);
        }
    }
    if (crashed)
        tc_suite_add_flags(package->suite, TC_SUITE_CRASHED);
}

/* Without -v, tests that pass are not named. */
static bool names_failures_only(const go_package *package) {
    const go_benchmarks *benchmarks = &package->benchmarks;
    return !package->verbose && !package->json && !package->ran_nothing && !benchmarks->announced &&
           (package->ended || !benchmarks->newest);
}

void go_package_close(go_package *package) {
    if (!package)
        return;
    go_hints_flush(package);
    if (!go_package_is_blank(package)) {
        give_name(package);
        judge(package);
        go_bench_close(package);
        go_test_root_locations(package);
        tc_suite_add_flags(package->suite, TC_SUITE_GO);
        if (names_failures_only(package))
            tc_suite_add_flags(package->suite, TC_SUITE_FAILURES_ONLY);
    }
    package->session->has_closed_any = true;
    package->session->red = package->session->red || package->has_failure;
    tc_suite_close(package->suite);
    go_package_free(package);
}
