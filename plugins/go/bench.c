/* Benchmarks: one runs at a time, its result line ends it, and its name may end in GOMAXPROCS. */
#include "package.h"

typedef struct go_benchmark {
    tc_case *record;
    tc_str name;  /* as its results print it */
    tc_str procs; /* the digits after its last dash, unless they are known to be part of the name */
    bool certain; /* they are known to be GOMAXPROCS */
    struct go_benchmark *older;
} go_benchmark;

static tc_str trailing_number(tc_str name) {
    size_t at = name.len;
    while (at > 0 && name.ptr[at - 1] >= '0' && name.ptr[at - 1] <= '9')
        at--;
    return at > 0 && name.ptr[at - 1] == '-' ? tc_str_skip(name, at) : TC_STR("");
}

static tc_str without_procs(tc_str name, tc_str procs) {
    return procs.len ? tc_str_head(name, name.len - procs.len - 1) : name;
}

/* Ends those that `name` is not part of. */
static void end_others(go_package *package, tc_str name) {
    while (package->newest && package->newest->benchmark) {
        const go_test *test = package->newest;
        tc_str own = tc_case_name(test->record);
        if (go_name_is_below(name, own) || (tc_str_equal(name, own) && !test->claimed))
            return;
        go_test_finish(package, test->record, test->claimed ? test->claim : TC_PASS);
    }
}

void go_bench_end_all(go_package *package) { end_others(package, TC_STR("")); }

static tc_case *find_or_add(go_package *package, tc_str name) {
    tc_case *record = tc_suite_find(package->suite, name);
    return record ? record : go_test_start(package, name);
}

void go_bench_announce(go_package *package, tc_str name) {
    end_others(package, name);
    go_config_apply(package);
    package->current = package->benchmarks.announced = find_or_add(package, name);
    package->benchmarks.waiting = NULL;
}

tc_case *go_bench_find(go_package *package, tc_str name) {
    const go_benchmark *known = tc_map_get(&package->benchmarks.by_name, name);
    return known ? known->record : tc_suite_find(package->suite, name);
}

/* The first result after an announcement is that case's. With -cpu, others follow. */
static tc_case *benchmark_for(go_package *package, tc_str name) {
    go_benchmarks *benchmarks = &package->benchmarks;
    go_benchmark *known = tc_map_get(&benchmarks->by_name, name);
    if (known || !(known = tc_arena_alloc(&benchmarks->arena, sizeof *known)))
        return known ? known->record : NULL;
    go_config_apply(package);
    known->name = tc_arena_copy(&benchmarks->arena, name);
    known->procs = trailing_number(known->name);
    tc_case *announced = benchmarks->announced;
    tc_str bare = announced ? tc_case_name(announced) : TC_STR("");
    /* A function's name has no dash, so only a sub-benchmark's is in doubt. */
    if (tc_str_equal(bare, name) && go_name_above(name).len)
        known->procs = TC_STR("");
    bool follows = tc_str_equal(bare, without_procs(name, known->procs));
    known->certain = follows || go_name_above(name).len == 0;
    bool taken = benchmarks->newest && benchmarks->newest->record == announced;
    if (!follows || taken)
        end_others(package, name);
    known->record = follows && !taken ? announced : find_or_add(package, name);
    if (!known->record || !tc_map_put(&benchmarks->by_name, known->name, known))
        return NULL;
    known->older = benchmarks->newest;
    benchmarks->newest = known;
    return known->record;
}

/* Without -v, the failure of a sub-benchmark is the first word of its parents, and theirs follow.
 */
static void start_parents(go_package *package, tc_str name) {
    for (size_t at = 0; at < name.len; at++)
        if (name.ptr[at] == '/' && !go_bench_find(package, tc_str_head(name, at)))
            go_test_start(package, tc_str_head(name, at));
}

tc_case *go_bench_reopen(go_package *package, tc_str name) {
    tc_case *record = go_bench_find(package, name);
    if (!record && !package->benchmarks.announced)
        start_parents(package, name);
    /* One that fails on its trial run is named without GOMAXPROCS, whatever the others have. */
    if (!record)
        record =
            trailing_number(name).len ? benchmark_for(package, name) : go_test_start(package, name);
    package->benchmarks.waiting = NULL;
    go_test_track(package, record);
    return record;
}

static void add_sample(go_package *package, tc_case *record, tc_str numbers) {
    int64_t iterations = 0;
    tc_parse_int(tc_str_word(&numbers), &iterations);
    tc_case_add_sample(record, iterations);
    for (tc_str word; (word = tc_str_word(&numbers)).len;) {
        tc_str unit = tc_str_word(&numbers);
        double value;
        if (tc_parse_number(word, &value))
            tc_case_add_metric(record, value, unit);
        else
            tc_case_add_property(record, unit, word);
    }
    const go_test *test = go_test_of(record);
    if (test)
        go_test_finish(package, record, test->claimed ? test->claim : TC_PASS);
    package->benchmarks.waiting = NULL;
}

bool go_bench_read_numbers(go_package *package, tc_str line) {
    tc_case *record = package->benchmarks.waiting;
    if (!record)
        return false;
    /* Output with no line end may stand before the iterations, which are padded with spaces. */
    tc_str first;
    tc_str_cut(line, TC_STR("\t"), &first, NULL);
    const char *gap = first.len < line.len ? memrchr(line.ptr, ' ', first.len) : NULL;
    size_t start = gap ? (size_t)(gap - line.ptr) : 0;
    if (!go_is_measurement(tc_str_skip(line, start)))
        return false;
    go_crash_dismiss(package, NULL);
    tc_str printed = tc_str_trim(tc_str_head(line, start));
    if (printed.len) {
        go_machine_write(package, record, printed);
        go_machine_write(package, record, TC_STR("\n"));
    }
    add_sample(package, record, tc_str_skip(line, start));
    return true;
}

bool go_bench_believes(const go_package *package, const go_frame *frame) {
    /* Benchmarks run after all tests, so a test that prints these is quoting. */
    if (package->busy || (package->speaker.len && package->started &&
                          !go_name_is_benchmark(tc_buf_str(&package->speaker))))
        return false;
    if (frame->kind == GO_FRAME_BENCH_NAME || frame->glued)
        return package->benchmarks.has_header || package->benchmarks.announced;
    return frame->kind != GO_FRAME_BENCH_LOG || package->benchmarks.newest;
}

void go_bench_take(go_package *package, const go_frame *frame) {
    if (frame->kind == GO_FRAME_BENCH_NAME) {
        go_bench_announce(package, frame->name);
        return;
    }
    tc_case *record = benchmark_for(package, frame->name);
    if (!record)
        return;
    package->current = record;
    if (frame->kind == GO_FRAME_BENCH_START)
        package->benchmarks.waiting = record;
    else if (frame->kind == GO_FRAME_BENCH_RESULT)
        add_sample(package, record, frame->value);
    else
        go_machine_open_log(package, record);
    /* Unless each is announced, what is printed next may be the next benchmark's. */
    if (!package->benchmarks.waiting && !package->benchmarks.announced)
        package->current = NULL;
}

/* The -N stays in the names only where the package ran with several values. */
void go_bench_close(go_package *package) {
    go_benchmark *newest = package->benchmarks.newest;
    tc_map values = {0};
    bool alike = true;
    for (go_benchmark *each = newest; each; each = each->older) {
        alike = alike && tc_str_equal(each->procs, newest->procs);
        if (each->certain && each->procs.len)
            tc_map_put(&values, each->procs, each);
    }
    for (const go_benchmark *each = newest; each; each = each->older) {
        tc_str name = alike ? without_procs(each->name, each->procs) : each->name;
        if (!tc_str_equal(name, tc_case_name(each->record)))
            tc_case_set_name(each->record, name);
        if (each->procs.len && (alike || tc_map_get(&values, each->procs)))
            tc_case_add_property(each->record, TC_STR("gomaxprocs"), each->procs);
    }
    tc_map_free(&values);
}
