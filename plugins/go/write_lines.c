/* Prints the lines of `go test` that both writers need. */
#include "frame.h"
#include "write_formats.h"

static void append_seconds(tc_buf *out, tc_time duration, int decimals) {
    tc_digits room;
    tc_buf_append(out, tc_format_seconds(&room, duration == TC_UNSET ? 0 : duration, decimals));
    tc_buf_append(out, TC_STR("s"));
}

static tc_str value_of(const tc_property *list, tc_str key) {
    const tc_property *found = tc_property_find(list, key);
    return found ? found->value : (tc_str){0};
}

void go_print_sample(tc_buf *out, tc_str name, const tc_case *test, const tc_sample *sample) {
    tc_str procs = value_of(tc_case_properties(test), TC_STR("gomaxprocs"));
    tc_buf_append(out, name);
    /* After -cpu 1,2,4 the name has its suffix already. */
    bool named = tc_str_ends(name, procs) &&
                 tc_str_ends(tc_str_head(name, name.len - procs.len), TC_STR("-"));
    if (procs.len > 0 && !named && !tc_str_equal(procs, TC_STR("1")))
        tc_buf_printf(out, "-%.*s", TC_ARG(procs));
    tc_digits room;
    tc_buf_printf(out, "\t%8s", tc_format_int(&room, sample->iterations).ptr);
    for (const tc_metric *metric = sample->metrics; metric; metric = metric->next) {
        tc_buf_printf(out, "\t%12s ", tc_format_number(&room, metric->value).ptr);
        go_print_word(out, metric->unit);
    }
    tc_buf_append(out, TC_STR("\n"));
}

void go_print_result(tc_buf *out, tc_str name, tc_status status, tc_time duration) {
    static const char *const starts[] = {[TC_PASS] = "--- PASS: ",
                                         [TC_FAIL] = "--- FAIL: ",
                                         [TC_ERROR] = "--- FAIL: ",
                                         [TC_SKIP] = "--- SKIP: "};
    tc_buf_append(out, tc_str_from(starts[status]));
    tc_buf_append(out, name);
    /* Go gives a benchmark no time, and a test always one. */
    if (duration != TC_UNSET || !go_name_is_benchmark(name)) {
        tc_buf_append(out, TC_STR(" ("));
        append_seconds(out, duration, 2);
        tc_buf_append(out, TC_STR(")"));
    }
}

void go_print_package(tc_buf *out, const tc_suite *suite, tc_str note) {
    bool red = tc_totals_are_red(tc_suite_totals(suite));
    tc_str coverage = value_of(tc_suite_properties(suite), TC_STR("coverage"));
    tc_buf_append(out, red ? TC_STR("FAIL\t") : TC_STR("ok  \t"));
    go_print_word(out, tc_suite_name(suite));
    tc_buf_append(out, note.len > 0 ? TC_STR(" ") : TC_STR("\t"));
    if (note.len > 0)
        tc_buf_append(out, note);
    else if (!red && (tc_suite_flags(suite) & TC_SUITE_CACHED))
        tc_buf_append(out, TC_STR("(cached)"));
    else
        append_seconds(out, tc_suite_duration(suite), 3);
    if (!red && coverage.len > 0)
        tc_buf_printf(out, "\tcoverage: %.*s of statements", TC_ARG(coverage));
    tc_buf_append(out, TC_STR("\n"));
}

/* A key starts in lower case, and has no capital, space or colon. */
static bool is_configuration(const tc_property *property) {
    /* benchstat makes a table for each configuration, and these differ from run to run. */
    static const char *const others[] = {"cached", "coverage", "input",
                                         "module", "shuffle",  "stream"};
    tc_str key = property->key;
    if (key.len == 0 || key.ptr[0] < 'a' || key.ptr[0] > 'z')
        return false;
    for (size_t i = 0; i < key.len; i++)
        if ((key.ptr[i] >= 'A' && key.ptr[i] <= 'Z') || key.ptr[i] == ' ' || key.ptr[i] == ':')
            return false;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (tc_str_equal(key, tc_str_from(others[i])))
            return false;
    return !tc_str_cut(property->value, TC_STR("\n"), NULL, NULL);
}

void go_print_configuration(tc_buf *out, const tc_suite *suite) {
    const tc_property *properties = tc_suite_properties(suite);
    for (const tc_property *p = properties; p; p = p->next)
        if (is_configuration(p))
            tc_buf_printf(out, "%.*s: %.*s\n", TC_ARG(p->key), TC_ARG(p->value));
    /* Go 1.8 names the package only on the closing line, which gives the duration too. */
    if (!tc_property_find(properties, TC_STR("pkg")) && tc_suite_duration(suite) != TC_UNSET)
        tc_buf_printf(out, "pkg: %.*s\n", TC_ARG(tc_suite_name(suite)));
}

bool go_suite_has_samples(const tc_suite *suite) {
    const tc_case *test = tc_suite_first_case(suite);
    while (test && !tc_case_samples(test))
        test = tc_case_next(test);
    return test != NULL;
}
