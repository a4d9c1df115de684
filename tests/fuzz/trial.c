/* Converts one input in several ways that must agree. */
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include "forms.h"

/* What survives when testconv reads its own report. Each implies those before it. */
enum kept { KEEPS_NOTHING, KEEPS_FAILURE, KEEPS_VERDICT, KEEPS_COUNTS, KEEPS_BYTES };

static const struct variant {
    const char *writer;
    form_fn *form;
    enum kept kept;
    const char *setting, *value;
} variants[] = {
    {"junit", form_of_junit, KEEPS_COUNTS, NULL, NULL},
    {"junit", form_of_junit, KEEPS_COUNTS, "option", "junit.strict=true"},
    {"junit", form_of_junit, KEEPS_COUNTS, "max-output", "40"},
    {"junit", form_of_junit, KEEPS_COUNTS, "merge-reruns", NULL},
    {"tap", form_of_text, KEEPS_COUNTS, NULL, NULL},
    {"tap", form_of_text, KEEPS_COUNTS, "option", "tap.version=14"},
    {"ctrf", form_of_json, KEEPS_COUNTS, NULL, NULL},
    {"jsonl", form_of_json, KEEPS_BYTES, NULL, NULL},
    {"jsonl", form_of_json, KEEPS_BYTES, "encoding", "SHIFT_JIS"},
    {"gojson", form_of_json, KEEPS_VERDICT, NULL, NULL},
    {"gobench", form_of_text, KEEPS_FAILURE, NULL, NULL},
    {"csv", form_of_csv, KEEPS_NOTHING, "option", "csv.columns=suite,test,message,output,ns/op"},
    {"csv", form_of_csv, KEEPS_NOTHING, "option", "csv.table=samples"},
    {"html", form_of_page, KEEPS_NOTHING, NULL, NULL},
    {"history", form_of_page, KEEPS_NOTHING, "option", "history.form=html"},
    {"history", form_of_text, KEEPS_NOTHING, NULL, NULL},
    {"markdown", form_of_text, KEEPS_NOTHING, "strip-prefix", "[a-z]+> "},
    {"github", form_of_annotations, KEEPS_NOTHING, NULL, NULL},
    {"console", form_of_text, KEEPS_NOTHING, "option", "console.style=tests"},
};
enum { VARIANT_COUNT = sizeof variants / sizeof *variants };
const size_t trial_variant_count = VARIANT_COUNT;

struct result {
    tc_outcome outcome;
    tc_totals totals;
    tc_buf report;
};

static tc_context *contexts[VARIANT_COUNT], *plain_context;
static bool tries_files;
static size_t message_count;

static void message_note(void *data, const char *message) { message_count++; }
static void report_keep(void *report, tc_str chunk) { tc_buf_append(report, chunk); }

static void require(bool holds, const char *breach, const char *writer, tc_str report) {
    if (holds)
        return;
    fprintf(stderr, "%.*s\n-t %s: %s\n", TC_ARG(tc_str_head(report, 8192)), writer, breach);
    abort();
}

static tc_context *context_open(const char *reader, const char *setting, const char *value) {
    tc_context *context = tc_context_new(message_note, NULL);
    bool ready = context && tc_context_load_defaults(context) &&
                 (!reader || tc_context_set(context, "from", reader)) &&
                 (!setting || tc_context_set(context, setting, value));
    require(ready, "no such reader or setting", "any", tc_str_from(reader));
    return context;
}

void trial_prepare(const char *target) {
    tries_files = strcmp(target, "input") == 0;
    plain_context = context_open(NULL, NULL, NULL);
    for (size_t at = 0; at < VARIANT_COUNT; at++)
        contexts[at] =
            context_open(tries_files ? NULL : target, variants[at].setting, variants[at].value);
}

/* The ways in which an input arrives. */
typedef void delivery_fn(tc_conversion *conversion, tc_str bytes);

static void deliver_whole(tc_conversion *conversion, tc_str bytes) {
    tc_input *input = tc_input_open(conversion, "log");
    tc_input_feed(input, bytes);
    tc_input_close(input);
}

/* Each piece is a block of its own, so that a read past it or a pointer kept into it shows. */
static void deliver_pieces(tc_conversion *conversion, tc_str bytes) {
    tc_input *input = tc_input_open(conversion, "log");
    while (bytes.len) {
        tc_str piece = tc_str_head(bytes, 1 + (unsigned char)*bytes.ptr % (1 + bytes.len % 61));
        char *copy = memcpy(malloc(piece.len), piece.ptr, piece.len);
        tc_input_feed(input, tc_str_make(copy, piece.len));
        free(copy);
        bytes = tc_str_skip(bytes, piece.len);
    }
    tc_input_close(input);
}

static void deliver_stdin(tc_conversion *conversion, tc_str bytes, const char *gzip_mode) {
    int fd = memfd_create("log", 0);
    dup2(fd, STDIN_FILENO);
    gzFile file = gzdopen(fd, gzip_mode);
    gzwrite(file, bytes.ptr, (unsigned)bytes.len);
    gzclose(file);
    lseek(STDIN_FILENO, 0, SEEK_SET);
    tc_conversion_read(conversion, (const char *[]){"-"}, 1);
}

/* "T" is zlib's mode for no packing at all. */
static void deliver_file(tc_conversion *to, tc_str bytes) { deliver_stdin(to, bytes, "wT"); }
static void deliver_gzip(tc_conversion *to, tc_str bytes) { deliver_stdin(to, bytes, "w1"); }

static struct result convert(const tc_context *context, const char *writer, delivery_fn *deliver,
                             tc_str input) {
    struct result result = {0};
    message_count = 0;
    tc_conversion *conversion = tc_conversion_new(context);
    tc_conversion_add_callback(conversion, writer, report_keep, &result.report);
    deliver(conversion, input);
    result.outcome = tc_conversion_finish(conversion, &result.totals);

    tc_str report = tc_buf_str(&result.report);
    require(result.outcome != TC_TROUBLE || message_count, "trouble went unsaid", writer, report);
    require((result.outcome != TC_GREEN) == tc_totals_are_red(&result.totals),
            "the outcome and the totals disagree", writer, report);
    return result;
}

static enum kept results_compare(const struct result *before, const struct result *after) {
    const tc_totals *a = &before->totals, *b = &after->totals;
    if (tc_totals_are_red(a) != tc_totals_are_red(b) || after->outcome == TC_TROUBLE)
        return after->outcome == TC_GREEN ? KEEPS_NOTHING : KEEPS_FAILURE;
    if (a->passed != b->passed || a->failed != b->failed || a->errors != b->errors ||
        a->skipped != b->skipped)
        return KEEPS_VERDICT;
    bool same = tc_str_equal(tc_buf_str(&before->report), tc_buf_str(&after->report));
    return same ? KEEPS_BYTES : KEEPS_COUNTS;
}

static void report_check(const struct variant *variant, const struct result *result) {
    static const char *const losses[KEEPS_BYTES + 1] = {
        "read back, it is green", "read back, it is not right", "read back, it has other counts",
        "read back, it gives other bytes"};
    tc_str report = tc_buf_str(&result->report);
    const char *flaw = variant->form(report, &result->totals);
    require(!flaw, flaw, variant->writer, report);
    if (variant->kept == KEEPS_NOTHING)
        return;
    struct result back = convert(plain_context, variant->writer, deliver_whole, report);
    enum kept kept = results_compare(result, &back);
    require(kept >= variant->kept, losses[kept], variant->writer, report);
    tc_buf_free(&back.report);
}

static void deliveries_agree(size_t at, delivery_fn *one, delivery_fn *other, tc_str input) {
    const char *writer = variants[at].writer;
    struct result a = convert(contexts[at], writer, one, input);
    struct result b = convert(contexts[at], writer, other, input);
    report_check(&variants[at], &a);
    require(a.outcome == b.outcome && tc_str_equal(tc_buf_str(&a.report), tc_buf_str(&b.report)),
            "the way in which the input arrives changes the report", writer, tc_buf_str(&b.report));
    tc_buf_free(&a.report);
    tc_buf_free(&b.report);
}

void trial_run(tc_str input, size_t variant) {
    deliveries_agree(variant, deliver_whole, deliver_pieces, input);
    if (tries_files)
        deliveries_agree(variant, deliver_file, deliver_gzip, input);
}
