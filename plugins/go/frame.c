/* Recognises the framing lines of `go test`, and the names in them. */
#include "frame.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static bool has_byte(tc_str text, char byte) {
    return text.len && memchr(text.ptr, byte, text.len);
}

static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

/* As in Go, "Benchmarking" is not a "Benchmark". */
static bool starts_with_word(tc_str name, tc_str word) {
    return tc_str_eat(&name, word) && (name.len == 0 || !is_lower(name.ptr[0]));
}

bool go_name_is_benchmark(tc_str name) {
    return starts_with_word(name, TC_STR("Benchmark")) && !has_byte(name, ' ');
}

bool go_name_is_example(tc_str name) { return starts_with_word(name, TC_STR("Example")); }

bool go_name_is_test(tc_str name) {
    return starts_with_word(name, TC_STR("Test")) || go_name_is_example(name) ||
           starts_with_word(name, TC_STR("Fuzz")) || go_name_is_benchmark(name);
}

bool go_name_is_below(tc_str name, tc_str ancestor) {
    return name.len > ancestor.len && name.ptr[ancestor.len] == '/' &&
           tc_str_starts(name, ancestor);
}

tc_str go_name_top(tc_str name) {
    tc_str_cut(name, TC_STR("/"), &name, NULL);
    return name;
}

tc_str go_name_above(tc_str name) {
    const char *slash = name.len ? memrchr(name.ptr, '/', name.len) : NULL;
    return tc_str_head(name, slash ? (size_t)(slash - name.ptr) : 0);
}

bool go_is_measurement(tc_str text) {
    int64_t iterations;
    double value;
    if (!tc_parse_int(tc_str_word(&text), &iterations))
        return false;
    size_t pairs = 0;
    for (tc_str word; (word = tc_str_word(&text)).len; pairs++) {
        /* b.ReportMetric takes any float, and so prints these too. */
        bool infinite = tc_str_equal(word, TC_STR("NaN")) || tc_str_ends(word, TC_STR("Inf"));
        if (!(infinite || tc_parse_number(word, &value)) || tc_str_word(&text).len == 0)
            return false;
    }
    return pairs > 0;
}

tc_str go_frame_coverage(tc_str text) {
    tc_str_cut(text, TC_STR("coverage: "), NULL, &text);
    tc_str share = tc_str_word(&text);
    return tc_str_ends(share, TC_STR("%")) ? share : TC_STR("");
}

static tc_time parse_seconds(tc_str text) {
    return tc_str_ends(text, TC_STR("s"))
               ? tc_parse_duration(tc_str_head(text, text.len - 1), TC_SECOND)
               : TC_UNSET;
}

/* What follows "=== ". */
static go_frame_kind parse_update(tc_str rest, go_frame *frame) {
    static const struct {
        char word[5];
        go_frame_kind kind;
    } updates[] = {{"RUN ", GO_FRAME_RUN},  {"PAUS", GO_FRAME_PAUSE}, {"CONT", GO_FRAME_CONT},
                   {"NAME", GO_FRAME_NAME}, {"ATTR", GO_FRAME_ATTR},  {"ARTI", GO_FRAME_ATTR},
                   {"FUZZ", GO_FRAME_RUN},  {"PASS", GO_FRAME_NAME},  {"FAIL", GO_FRAME_NAME},
                   {"SKIP", GO_FRAME_NAME}};
    size_t i = 0;
    while (i < COUNT(updates) && !tc_str_starts(rest, tc_str_make(updates[i].word, 4)))
        i++;
    if (i == COUNT(updates))
        return GO_FRAME_NONE;
    tc_str word = tc_str_word(&rest);
    bool artifacts = tc_str_equal(word, TC_STR("ARTIFACTS"));
    if (word.len > 4 && !artifacts && !tc_str_equal(word, TC_STR("PAUSE")))
        return GO_FRAME_NONE;
    if (updates[i].kind == GO_FRAME_ATTR) {
        frame->name = tc_str_word(&rest);
        frame->key = artifacts ? TC_STR("artifacts") : tc_str_word(&rest);
        frame->value = tc_str_trim(rest);
    } else {
        frame->name = tc_str_trim(rest);
    }
    return frame->name.len || updates[i].kind == GO_FRAME_CONT || updates[i].kind == GO_FRAME_NAME
               ? updates[i].kind
               : GO_FRAME_NONE;
}

/* What follows "--- ". */
static go_frame_kind parse_result(tc_str rest, go_frame *frame) {
    go_frame_kind kind = GO_FRAME_RESULT;
    if (tc_str_eat(&rest, TC_STR("PASS: ")))
        frame->status = TC_PASS;
    else if (tc_str_eat(&rest, TC_STR("FAIL: ")))
        frame->status = TC_FAIL;
    else if (tc_str_eat(&rest, TC_STR("SKIP: ")))
        frame->status = TC_SKIP;
    else if (tc_str_eat(&rest, TC_STR("BENCH: ")))
        kind = GO_FRAME_BENCH_LOG;
    else
        return GO_FRAME_NONE;
    frame->name = rest = tc_str_trim(rest);
    const char *open = tc_str_ends(rest, TC_STR("s)")) ? memrchr(rest.ptr, '(', rest.len) : NULL;
    if (open && open > rest.ptr && open[-1] == ' ') {
        size_t at = (size_t)(open - rest.ptr);
        frame->duration = parse_seconds(tc_str_make(open + 1, rest.len - at - 2));
        frame->name = tc_str_head(rest, at - 1);
    }
    return frame->name.len ? kind : GO_FRAME_NONE;
}

/* What follows "ok", "FAIL" or "?". Terminals and CI systems turn its tabs into spaces. */
static go_frame_kind parse_summary(tc_str rest, tc_status status, go_frame *frame) {
    bool tabbed = tc_str_starts(rest, TC_STR("\t"));
    if (!tabbed && !tc_str_starts(rest, TC_STR("  ")) && !tc_str_starts(rest, TC_STR(" \t")))
        return GO_FRAME_NONE;
    frame->name = tc_str_word(&rest);
    frame->value = rest = tc_str_trim(rest);
    frame->status = status;
    frame->duration = parse_seconds(tc_str_word(&rest));
    bool known = frame->duration != TC_UNSET;
    if (status == TC_SKIP) {
        known = tc_str_starts(frame->value, TC_STR("[no test files]"));
    } else if (status == TC_PASS) {
        known = known || tc_str_starts(frame->value, TC_STR("(cached)"));
    } else if (tc_str_equal(frame->value, TC_STR("[build failed]")) ||
               tc_str_equal(frame->value, TC_STR("[setup failed]"))) {
        frame->status = TC_ERROR;
        known = true;
    }
    return known ? GO_FRAME_SUMMARY : GO_FRAME_NONE;
}

/* With -cover, a package without tests gets a summary that has no first word. */
static go_frame_kind parse_untested(tc_str line, go_frame *frame) {
    if (!tc_str_ends(line, TC_STR("% of statements")))
        return GO_FRAME_NONE;
    frame->name = tc_str_word(&line);
    frame->value = tc_str_trim(line);
    frame->status = TC_SKIP;
    return tc_str_starts(frame->value, TC_STR("coverage: ")) ? GO_FRAME_SUMMARY : GO_FRAME_NONE;
}

static go_frame_kind parse_benchmark(tc_str line, go_frame *frame) {
    frame->name = tc_str_word(&line);
    frame->value = line;
    if (!go_name_is_benchmark(frame->name))
        return GO_FRAME_NONE;
    if (go_is_measurement(line))
        return GO_FRAME_BENCH_RESULT;
    while (tc_str_eat(&frame->value, TC_STR(" ")))
        continue;
    if (frame->value.len == 0)
        return GO_FRAME_BENCH_NAME;
    return tc_str_eat(&frame->value, TC_STR("\t")) ? GO_FRAME_BENCH_START : GO_FRAME_NONE;
}

/* A line that starts with a lower-case letter. */
static go_frame_kind parse_config(tc_str line, go_frame *frame) {
    tc_str rest = line, word = tc_str_word(&rest);
    if (!tc_str_ends(word, TC_STR(":")))
        return GO_FRAME_NONE;
    frame->key = tc_str_head(word, word.len - 1);
    if (tc_str_equal(frame->key, TC_STR("coverage"))) {
        frame->value = go_frame_coverage(line);
        return frame->value.len ? GO_FRAME_PROPERTY : GO_FRAME_NONE;
    }
    for (size_t i = 0; i < frame->key.len; i++)
        if (word.ptr[i] == ':' || (word.ptr[i] >= 'A' && word.ptr[i] <= 'Z'))
            return GO_FRAME_NONE;
    frame->value = tc_str_trim(rest);
    return GO_FRAME_CONFIG;
}

static go_frame_kind parse_indented(tc_str line, go_frame *frame) {
    tc_str rest = line;
    while (tc_str_eat(&rest, TC_STR("    ")))
        frame->level++;
    return tc_str_eat(&rest, TC_STR("--- ")) ? parse_result(rest, frame)
                                             : parse_untested(line, frame);
}

static go_frame_kind parse_kind(tc_str line, go_frame *frame) {
    tc_str rest = line;
    if (tc_str_eat(&rest, TC_STR("=== ")))
        return parse_update(rest, frame);
    if (tc_str_eat(&rest, TC_STR("--- ")))
        return parse_result(rest, frame);
    if (line.len == 0)
        return GO_FRAME_NONE;
    if (line.ptr[0] == ' ' || line.ptr[0] == '\t')
        return parse_indented(line, frame);
    if ((tc_str_starts(line, TC_STR("PASS")) || tc_str_starts(line, TC_STR("FAIL"))) &&
        tc_str_trim(line).len == 4) {
        frame->status = line.ptr[0] == 'P' ? TC_PASS : TC_FAIL;
        return GO_FRAME_VERDICT;
    }
    if (tc_str_eat(&rest, TC_STR("FAIL")))
        return parse_summary(rest, TC_FAIL, frame);
    if (tc_str_starts(line, TC_STR("ok ")) || tc_str_starts(line, TC_STR("ok\t")))
        return parse_summary(tc_str_skip(line, 2), TC_PASS, frame);
    if (tc_str_eat(&rest, TC_STR("?")))
        return parse_summary(rest, TC_SKIP, frame);
    if (tc_str_starts(line, TC_STR("Benchmark")))
        return parse_benchmark(line, frame);
    if (tc_str_eat(&rest, TC_STR("-test.shuffle "))) {
        frame->key = TC_STR("shuffle");
        frame->value = rest;
        return GO_FRAME_PROPERTY;
    }
    return is_lower(line.ptr[0]) ? parse_config(line, frame) : GO_FRAME_NONE;
}

void go_frame_parse(tc_str line, go_frame *frame) {
    *frame = (go_frame){.duration = TC_UNSET};
    frame->marked = tc_str_eat(&line, TC_STR(GO_MARK_FRAME));
    frame->kind = parse_kind(line, frame);
}

/* The length of the line from the last `opening` on, or 0. */
static size_t find_last(tc_str line, tc_str opening) {
    size_t length = 0;
    while (tc_str_cut(line, opening, NULL, &line))
        length = opening.len + line.len;
    return length;
}

size_t go_frame_find_glued(tc_str line, go_frame *frame) {
    /* Each with its rarest byte, which rules out most lines at little cost. */
    static const struct {
        char sign;
        const char *opening;
    } openings[] = {{'\x16', GO_MARK_FRAME}, {'-', "--- "},    {'=', "=== "},
                    {'\t', "FAIL\t"},        {'\t', "ok  \t"}, {'\t', "Benchmark"}};
    /* What a JSON record holds is a quotation. */
    if (tc_str_starts(line, TC_STR("{\"")) && tc_str_ends(line, TC_STR("\"}")))
        return 0;
    for (size_t i = 0; i < COUNT(openings); i++) {
        if (!has_byte(line, openings[i].sign))
            continue;
        size_t length = find_last(line, tc_str_from(openings[i].opening));
        if (length == 0 || length == line.len)
            continue;
        size_t offset = line.len - length;
        go_frame_parse(tc_str_skip(line, offset), frame);
        frame->glued = true;
        frame->labelled = line.ptr[offset - 1] == ' ';
        if (frame->kind != GO_FRAME_NONE && frame->kind != GO_FRAME_BENCH_NAME)
            return offset;
    }
    return 0;
}

bool go_frame_is_cut(tc_str start) {
    static const char *const openings[] = {"=== RUN ",     "--- FAIL: ",     "FAIL\t",
                                           "{\"Time\":\"", "{\"Action\":\"", "{\"ImportPath\":\""};
    tc_str_eat(&start, TC_STR(GO_MARK_FRAME));
    for (size_t i = 0; i < COUNT(openings) && start.len; i++) {
        tc_str opening = tc_str_from(openings[i]);
        if (tc_str_starts(start, tc_str_head(opening, start.len)))
            return true;
    }
    return false;
}
