/* Decides, line by line, which frames to believe and whose output the rest is. */
#include "package.h"

typedef struct go_level {
    tc_case *record;
} go_level;

static size_t depth(const go_package *package) { return package->results.len / sizeof(go_level); }

static tc_case *result_at(const go_package *package, size_t level) {
    return ((const go_level *)package->results.ptr)[level].record;
}

void go_machine_unwind(go_package *package, size_t level) {
    while (depth(package) > level) {
        tc_case *record = result_at(package, depth(package) - 1);
        package->results.len -= sizeof(go_level);
        const go_test *test = go_test_of(record);
        /* A failure found by fuzzing nests under its own name. In JSON, an event is to come. */
        bool nested = depth(package) && result_at(package, depth(package) - 1) == record;
        if (test && test->claimed && !nested && !package->json)
            go_test_finish(package, record, test->claim);
    }
}

void go_machine_unwind_test(go_package *package, const tc_case *record) {
    for (size_t level = depth(package); level-- > 0;)
        if (result_at(package, level) == record) {
            go_machine_unwind(package, level);
            return;
        }
}

void go_machine_open_log(go_package *package, tc_case *record) {
    go_level entry = {record};
    tc_buf_append(&package->results, tc_str_make((const char *)&entry, sizeof entry));
}

void go_machine_write(go_package *package, tc_case *owner, tc_str text) {
    if (owner)
        tc_case_write(owner, TC_STDOUT, text);
    else
        tc_suite_write(package->suite, TC_STDOUT, text);
}

/* Without -v, and before Go 1.14, a test's log follows its result, one level further in: four
 * spaces, or a tab before Go 1.11. Early releases of 1.14 name the test on each entry instead. */
static tc_case *owner_of(go_package *package, tc_str line) {
    size_t level = 0;
    tc_str_eat(&line, TC_STR(GO_MARK_ERROR));
    while (tc_str_eat(&line, TC_STR("    ")))
        level++;
    tc_str name;
    if (level == 1 && !package->started && tc_str_starts(line, TC_STR("Test")) &&
        tc_str_cut(line, TC_STR(": "), &name, NULL) && go_test_of(go_test_find(package, name)))
        return package->current = go_test_find(package, name);
    level += tc_str_starts(line, TC_STR("\t"));
    const go_test *speaker = package->started ? go_test_of(package->current) : NULL;
    if (level == 0 || depth(package) == 0 || (speaker && !speaker->claimed))
        return package->current;
    go_machine_unwind(package, level);
    return result_at(package, depth(package) - 1);
}

/* Writes text without the marks around errors, and notes where the first error is. */
static void write_marked(go_package *package, tc_case *owner, tc_str text) {
    size_t start = 0;
    for (size_t at = 0; at < text.len; at++) {
        if (text.ptr[at] != *GO_MARK_ERROR && text.ptr[at] != *GO_MARK_ERROR_END)
            continue;
        go_machine_write(package, owner, tc_str_skip(tc_str_head(text, at), start));
        start = at + 1;
        if (text.ptr[at] == *GO_MARK_ERROR)
            go_test_mark_error(package, owner, tc_str_skip(text, start));
    }
    go_machine_write(package, owner, tc_str_skip(text, start));
}

/* Keeps the lines that may say why the package fails, where no test does. */
static void note_words(go_package *package, const tc_case *owner, const tc_line *line) {
    tc_str words = tc_str_clip(tc_str_trim(line->plain), TC_MESSAGE_LIMIT);
    if (package->has_verdict) {
        if (!package->said_fail && package->afterword.len == 0)
            tc_buf_append(&package->afterword, words);
    } else if (!owner && line->ended && words.len &&
               !tc_str_starts(words, TC_STR("exit status "))) {
        package->last_words.len = 0;
        tc_buf_append(&package->last_words, words);
        /* The verdict may follow output that has no line end. */
        if (go_package_has_failed(package) && tc_str_ends(words, TC_STR("FAIL")))
            package->said_fail = true;
    }
}

void go_machine_print(go_package *package, const tc_line *line) {
    if (go_crash_hold(package, line))
        return;
    tc_case *owner = line->continued && depth(package) && !package->current
                         ? result_at(package, depth(package) - 1)
                         : owner_of(package, line->continued ? TC_STR("") : line->plain);
    if (package->has_verdict || !owner)
        note_words(package, owner, line);
    if (package->marked)
        write_marked(package, owner, line->text);
    else
        go_machine_write(package, owner, line->text);
    if (line->ended)
        go_machine_write(package, owner, TC_STR("\n"));
}

/* Every frame but a result ends the logs of the results before it. */
static void move_on(go_package *package) {
    go_crash_dismiss(package, NULL);
    go_machine_unwind(package, 0);
    package->culprit = NULL;
}

void go_machine_run(go_package *package, tc_str name) {
    move_on(package);
    package->verbose = true;
    if (go_name_is_benchmark(name))
        go_bench_announce(package, name);
    else
        package->current = go_test_start(package, name);
    if (package->time != TC_UNSET)
        tc_case_set_start(package->current, package->time);
}

void go_machine_switch(go_package *package, tc_str name, bool pause) {
    /* With markers, "=== NAME" follows every result, and so may precede a panic. */
    if (name.len)
        move_on(package);
    package->current = go_test_find(package, name);
    go_test *test = go_test_of(package->current);
    if (test)
        go_test_pause(package, test, pause);
    if (pause)
        package->current = go_test_parent(package, name);
}

static bool is_speaker(const go_package *package, tc_str name) {
    return tc_str_equal(tc_buf_str(&package->speaker), name);
}

/* Whether a glued line is the start of a test. From Go 1.20 on, JSON misses one only with -v. */
static bool may_start(go_package *package, const go_frame *frame) {
    if (go_test_of(go_test_find(package, frame->name)))
        return false;
    if (package->busy == 0)
        return go_name_is_test(frame->name) && !(package->started && package->has_cases);
    return go_test_parent(package, frame->name) && !(package->started && frame->labelled);
}

static bool believe_update(go_package *package, const go_frame *frame) {
    if (frame->marked)
        return true;
    if (frame->glued)
        return frame->kind == GO_FRAME_RUN ? may_start(package, frame)
                                           : go_test_of(go_test_find(package, frame->name)) != NULL;
    if (package->json)
        return is_speaker(package, frame->name);
    if (frame->kind == GO_FRAME_RUN)
        return !memchr(frame->name.ptr, ' ', frame->name.len);
    return frame->name.len == 0 || go_test_find(package, frame->name);
}

static void take_update(go_package *package, const go_frame *frame) {
    /* In JSON, the event that goes with the line does the work. */
    if (package->json && !frame->glued)
        return;
    if (frame->kind == GO_FRAME_RUN)
        go_machine_run(package, frame->name);
    else
        go_machine_switch(package, frame->name, frame->kind == GO_FRAME_PAUSE);
    if (frame->kind == GO_FRAME_ATTR)
        tc_case_add_property(package->current, frame->key, frame->value);
}

/* In text, the results of subtests mostly come in the order of the tree. */
static tc_case *find_result(go_package *package, tc_str name) {
    const tc_case *next =
        depth(package) ? tc_case_next(result_at(package, depth(package) - 1)) : NULL;
    return next && tc_str_equal(tc_case_name(next), name) ? (tc_case *)next
                                                          : go_test_find(package, name);
}

static bool believe_result(go_package *package, const go_frame *frame, const tc_case *record) {
    bool running = go_test_of(record);
    if (frame->level > 0 && frame->level <= depth(package)) {
        const tc_case *above = result_at(package, frame->level - 1);
        if (record == above)
            return tc_str_starts(frame->name, TC_STR("Fuzz"));
        return go_name_is_below(frame->name, tc_case_name(above)) &&
               (running || !package->verbose || frame->marked);
    }
    if (frame->marked)
        return true;
    if (frame->level > 0)
        return false;
    if (frame->glued)
        return running || (!package->verbose && !package->started && frame->status == TC_FAIL &&
                           go_name_is_test(frame->name));
    if (package->json)
        return is_speaker(package, frame->name);
    return running ||
           (go_name_is_test(frame->name) && !memchr(frame->name.ptr, ' ', frame->name.len));
}

/* A panic follows the results of its test and that test's parents, which come in either order. */
static void note_culprit(go_package *package, const go_frame *frame, tc_case *record, bool begun) {
    if (frame->status != TC_FAIL)
        package->culprit = frame->level > 0 && frame->level <= depth(package)
                               ? result_at(package, frame->level - 1)
                               : NULL;
    else if (!begun || !package->culprit ||
             !go_name_is_below(tc_case_name(package->culprit), frame->name))
        package->culprit = record;
}

static void take_result(go_package *package, const go_frame *frame, tc_case *record) {
    size_t level = frame->level < depth(package) ? frame->level : depth(package);
    go_machine_unwind(package, level);
    tc_case *above = level ? result_at(package, level - 1) : NULL;
    bool begun = go_test_of(record);
    if (go_name_is_benchmark(frame->name))
        record = go_bench_reopen(package, frame->name);
    else if (!begun)
        record = go_test_start(package, frame->name);
    go_test *test = go_test_of(record);
    if (!test)
        return;
    go_crash_dismiss(package, frame->status == TC_FAIL ? record : NULL);
    /* When "a/b" started, its sibling "a" may have seemed to be running. */
    if (above && above != record && above != tc_case_parent(record))
        tc_case_lift(record, above);
    if (record != above && frame->duration != TC_UNSET)
        tc_case_set_duration(record, frame->duration);
    go_test_claim(package, test, frame->status);
    note_culprit(package, frame, record, begun);
    go_machine_open_log(package, record);
    if (begun && !package->json && !frame->glued && !tc_case_first_child(record))
        go_test_announce(package, record, frame->status);
    package->last_words.len = 0;
    go_example_expect(package, record, frame->status);
    if (package->example.stage)
        package->current = record;
    else if (!package->json && (package->current == record || !go_test_of(package->current)))
        package->current = NULL;
}

static void take_verdict(go_package *package, const go_frame *frame) {
    /* After the summary, it is the go command's last word. */
    if (package->ended)
        return;
    move_on(package);
    go_bench_end_all(package);
    package->current = NULL;
    package->has_verdict = true;
    package->said_fail = package->said_fail || frame->status == TC_FAIL;
    package->said_pass = frame->status == TC_PASS;
    package->afterword.len = 0;
}

/* Whether the line at hand is the package's own, as opposed to a test's. */
static bool is_unowned(const go_package *package) {
    return package->json ? package->speaker.len == 0 : package->busy == 0;
}

/* Before Go 1.20, the summary after a crash goes under the name of the last test. */
static bool believe_summary(const go_package *package, const go_frame *frame) {
    bool own = package->key.len == 0 || tc_str_equal(frame->name, package->key);
    if (frame->glued && (frame->labelled || (package->busy && frame->status == TC_PASS)))
        return false;
    return !package->json || (own && (is_unowned(package) || !package->started));
}

static bool believe(go_package *package, const go_frame *frame, tc_case **record) {
    if (package->marked && !frame->marked && frame->kind <= GO_FRAME_VERDICT)
        return false;
    switch (frame->kind) {
    case GO_FRAME_NONE:
        return false;
    case GO_FRAME_RUN:
    case GO_FRAME_PAUSE:
    case GO_FRAME_CONT:
    case GO_FRAME_NAME:
    case GO_FRAME_ATTR:
        return believe_update(package, frame);
    case GO_FRAME_RESULT:
        *record = find_result(package, frame->name);
        return believe_result(package, frame, *record);
    case GO_FRAME_VERDICT:
        return !package->json || is_unowned(package);
    case GO_FRAME_SUMMARY:
        return believe_summary(package, frame);
    case GO_FRAME_PROPERTY:
        return is_unowned(package);
    default:
        return go_bench_believes(package, frame);
    }
}

/* What a benchmark prints lands between its name and its numbers. */
static void read_after_name(go_package *package, const tc_line *line, tc_str text) {
    tc_line rest = *line;
    rest.text = rest.plain = text;
    go_frame frame;
    go_frame_parse(text, &frame);
    if (frame.kind == GO_FRAME_RESULT)
        go_machine_read(package, &rest, &frame);
    else if (!go_bench_read_numbers(package, text))
        go_machine_print(package, &rest);
}

static void take(go_package *package, const tc_line *line, const go_frame *frame, tc_case *record) {
    package->marked = package->marked || frame->marked;
    if (frame->kind <= GO_FRAME_ATTR)
        take_update(package, frame);
    else if (frame->kind == GO_FRAME_RESULT)
        take_result(package, frame, record);
    else if (frame->kind == GO_FRAME_VERDICT)
        take_verdict(package, frame);
    else if (frame->kind == GO_FRAME_SUMMARY)
        go_package_summarise(package, frame);
    else if (frame->kind == GO_FRAME_PROPERTY)
        tc_suite_set_property(package->suite, frame->key, frame->value);
    else if (frame->kind == GO_FRAME_CONFIG)
        go_config_read(package, line, frame);
    else {
        move_on(package);
        go_bench_take(package, frame);
        if (frame->kind == GO_FRAME_BENCH_START && frame->value.len)
            read_after_name(package, line, frame->value);
    }
}

/* An entry of a test's log always ends its line, so a frame within it is a quotation. */
static bool is_logged(tc_str line) {
    tc_location place;
    tc_str rest;
    return tc_str_starts(line, TC_STR("        ")) || tc_str_starts(line, TC_STR("\t\t")) ||
           ((tc_str_starts(line, TC_STR("    ")) || tc_str_starts(line, TC_STR("\t"))) &&
            go_split_location(line, &place, &rest));
}

static bool read_glued(go_package *package, const tc_line *line) {
    go_frame frame;
    tc_case *record = NULL;
    size_t offset = package->exact ? 0 : go_frame_find_glued(line->plain, &frame);
    tc_str before = tc_str_head(line->plain, offset), after = tc_str_skip(line->plain, offset);
    if (offset == 0 || !(frame.marked || (tc_str_trim(before).len && !is_logged(before))) ||
        !believe(package, &frame, &record))
        return false;
    tc_line start = *line;
    start.plain = before;
    start.text = tc_str_ends(line->text, after)
                     ? tc_str_head(line->text, line->text.len - after.len)
                     : before;
    start.ended = true;
    go_machine_print(package, &start);
    take(package, line, &frame, record);
    return true;
}

void go_machine_read(go_package *package, const tc_line *line, const go_frame *frame) {
    tc_case *record = NULL;
    if (believe(package, frame, &record))
        take(package, line, frame, record);
    else if (!go_bench_read_numbers(package, line->plain) && !read_glued(package, line))
        go_machine_print(package, line);
}
