/* The rules that a plugin is held against. Each runs in a process of its own, which then ends. */
#include "check/rules.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "check/fixture.h"

enum { MOST_CUTS = 400 };

struct result {
    tc_conversion *conversion;
    tc_input *input;
    tc_outcome outcome;
    tc_buf bytes;
    tc_totals totals;
};

static enum verdict advise(struct trial *trial, enum verdict verdict, const char *format, ...)
    TC_PRINTF(3);
static enum verdict advise(struct trial *trial, enum verdict verdict, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(trial->advice, sizeof trial->advice, format, args);
    va_end(args);
    return verdict;
}

/* `count` conversions at once, which take turns at each piece of the input. */
static void convert(const struct trial *trial, const char *to, tc_str input, size_t piece,
                    struct result *results, size_t count) {
    for (struct result *result = results; result < results + count; result++) {
        *result =
            (struct result){.conversion = tc_conversion_new(trial->context), .outcome = TC_TROUBLE};
        if (result->conversion &&
            tc_conversion_add_callback(result->conversion, to, tc_buf_take_chunk, &result->bytes))
            result->input = tc_input_open(result->conversion, "sample");
    }
    for (; input.len; input = tc_str_skip(input, piece))
        for (size_t at = 0; at < count; at++)
            tc_input_feed(results[at].input, tc_str_head(input, piece));
    for (struct result *result = results; result < results + count; result++) {
        tc_input_close(result->input);
        if (result->conversion)
            result->outcome = tc_conversion_finish(result->conversion, &result->totals);
    }
}

static struct result convert_once(const struct trial *trial, const char *to, tc_str input) {
    struct result result;
    convert(trial, to, input, SIZE_MAX, &result, 1);
    return result;
}

static bool results_agree(const struct result *a, const struct result *b) {
    return a->outcome == b->outcome && tc_str_equal(tc_buf_str(&a->bytes), tc_buf_str(&b->bytes));
}

static enum verdict part_is_described(struct trial *trial, const char *summary,
                                      const tc_option *options) {
    if (!summary || !*summary || strchr(summary, '\n'))
        return advise(trial, VERDICT_FAIL, "give it a `summary` of one line, for --list");
    for (const tc_option *option = options; option->key; option++)
        if (!option->help || !*option->help)
            return advise(trial, VERDICT_FAIL, "give the option \"%s\" a `help`", option->key);
    return VERDICT_OK;
}

static enum verdict format_is_described(struct trial *trial) {
    const tc_reader *reader = trial->format->reader;
    const tc_writer *writer = trial->format->writer;
    if (reader && part_is_described(trial, reader->summary, reader->options) != VERDICT_OK)
        return VERDICT_FAIL;
    return writer ? part_is_described(trial, writer->summary, writer->options) : VERDICT_OK;
}

static struct result writer_try(struct trial *trial, tc_str results) {
    tc_context_set(trial->context, "from", FIXTURE_READER);
    return convert_once(trial, trial->format->name, results);
}

static enum verdict writer_takes_empty(struct trial *trial) {
    if (writer_try(trial, TC_STR("empty\n")).outcome == TC_TROUBLE)
        return advise(trial, VERDICT_FAIL, "it failed: %s", trial->message);
    return VERDICT_OK;
}

static enum verdict writer_takes_awkward(struct trial *trial) {
    struct result result = writer_try(trial, TC_STR("awkward\n"));
    if (result.outcome == TC_TROUBLE)
        return advise(trial, VERDICT_FAIL, "it failed: %s", trial->message);
    if (!result.bytes.len)
        return advise(trial, VERDICT_FAIL, "it wrote nothing to its sink");
    if (tc_str_cut(tc_buf_str(&result.bytes), TC_STR(FIXTURE_ESCAPE), NULL, NULL))
        return advise(trial, VERDICT_NOTE,
                      "a test's escape sequences reach the report; read "
                      "output with TC_PLAIN unless you mean to keep them");
    return VERDICT_OK;
}

/* Converts once alone, and then twice side by side. */
static enum verdict instances_agree(struct trial *trial, const char *to, tc_str input,
                                    size_t piece) {
    struct result alone = convert_once(trial, to, input), pair[2];
    convert(trial, to, input, piece, pair, 2);
    if (!results_agree(&alone, &pair[0]) || !results_agree(&alone, &pair[1]))
        return advise(trial, VERDICT_FAIL,
                      "the same input gave different results; keep all state in the instance, copy "
                      "strings that outlive a callback, and take nothing from the clock");
    return VERDICT_OK;
}

static enum verdict writer_is_steady(struct trial *trial) {
    tc_context_set(trial->context, "from", FIXTURE_READER);
    return instances_agree(trial, trial->format->name, TC_STR("awkward\nempty\n"), 1);
}

static enum verdict reader_refuses_junk(struct trial *trial) {
    const tc_str junk = TC_STR("Dear all,\n\nok then: the tests pass, or fail.\n\0\xff\xfe{<[\r\n");
    if (convert_once(trial, FIXTURE_WRITER, junk).outcome != TC_TROUBLE)
        return advise(trial, VERDICT_FAIL,
                      "ordinary text was detected as a test log; let `bid` "
                      "ask for something that only your format has");
    tc_context_set(trial->context, "from", trial->format->name);
    if (convert_once(trial, FIXTURE_WRITER, junk).outcome == TC_GREEN)
        return advise(trial, VERDICT_NOTE,
                      "with -f, ordinary text gives a green report; open a "
                      "suite only once there is a result");
    return VERDICT_OK;
}

/* Leaves the context set to read the sample: by detection, or else with the reader that can. */
static enum verdict sample_is_read(struct trial *trial) {
    struct result read = convert_once(trial, FIXTURE_WRITER, trial->sample);
    const tc_totals *found = &read.totals;
    if (read.outcome != TC_TROUBLE)
        return advise(trial, found->cases ? VERDICT_OK : VERDICT_NOTE,
                      "suites: %" PRIu64 ", cases: %" PRIu64 ", failed: %" PRIu64
                      ", skipped: %" PRIu64,
                      found->suites, found->cases, found->failed + found->errors, found->skipped);
    advise(trial, VERDICT_FAIL, "%s (a sample must not be compressed)", trial->message);
    for (const tc_format *format = tc_context_formats(trial->context); format;
         format = format->next) {
        if (!format->reader || strcmp(format->name, FIXTURE_READER) == 0)
            continue;
        tc_context_set(trial->context, "from", format->name);
        if (convert_once(trial, FIXTURE_WRITER, trial->sample).outcome != TC_TROUBLE)
            return advise(trial, format->reader->bid ? VERDICT_FAIL : VERDICT_NOTE,
                          "it is read only with -f %s; `bid` must return a score for it",
                          format->name);
    }
    return VERDICT_FAIL;
}

static enum verdict sample_in_pieces(struct trial *trial) {
    static const size_t sizes[] = {1, 7, 4096};
    if (sample_is_read(trial) == VERDICT_FAIL)
        return advise(trial, VERDICT_NOTE, "not tried");
    trial->advice[0] = '\0';
    for (size_t at = 0; at < sizeof sizes / sizeof *sizes; at++)
        if (instances_agree(trial, FIXTURE_WRITER, trial->sample, sizes[at]) != VERDICT_OK)
            return VERDICT_FAIL;
    return VERDICT_OK;
}

static enum verdict sample_cut_short(struct trial *trial) {
    if (sample_is_read(trial) == VERDICT_FAIL)
        return advise(trial, VERDICT_NOTE, "not tried");
    trial->advice[0] = '\0';
    tc_outcome whole = convert_once(trial, FIXTURE_WRITER, trial->sample).outcome;
    enum verdict verdict = VERDICT_OK;
    for (size_t size = 0; size < trial->sample.len; size += trial->sample.len / MOST_CUTS + 1) {
        struct result cut = convert_once(trial, FIXTURE_WRITER, tc_str_head(trial->sample, size));
        tc_buf_free(&cut.bytes);
        if (whole == TC_RED && cut.outcome == TC_GREEN)
            verdict = advise(trial, VERDICT_NOTE,
                             "it is red, but its first %zu bytes are green; if the format marks "
                             "its end, close the suite only at that mark",
                             size);
    }
    return verdict;
}

const struct rule rules[] = {
    {OF_FORMAT, "describes itself", format_is_described},
    {OF_READER, "refuses what is no test log", reader_refuses_junk},
    {OF_WRITER, "writes a suite with no cases", writer_takes_empty},
    {OF_WRITER, "writes awkward results", writer_takes_awkward},
    {OF_WRITER, "writes the same bytes again, and side by side", writer_is_steady},
    {OF_SAMPLE, "is detected and read", sample_is_read},
    {OF_SAMPLE, "reads the same in pieces, and side by side", sample_in_pieces},
    {OF_SAMPLE, "can be cut short anywhere", sample_cut_short},
    {OF_FORMAT, NULL, NULL},
};
