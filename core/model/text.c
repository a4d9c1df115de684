/* Selections of text: which stored texts belong to one, their labels, and the cut of a long one. */
#include <inttypes.h>
#include <stdio.h>

#include "model/model.h"

enum { OF_ATTEMPT, OF_CASE, OF_SUITE };
enum { SCANNED_LINE_SIZE = 4096 };

/* One pass over a selection, which measures it and, given a filter, also reads it. */
struct pass {
    unsigned select;
    uint64_t position;
    bool within_line;
    uint64_t stored_limit;
    struct filter *filter;
    uint64_t cut_from, cut_to;
};

static void pass_take(struct pass *pass, const struct text *text) {
    uint64_t from = pass->position, to = from + text->size;
    pass->position = to;
    pass->within_line = !text->ends_line;
    if (!pass->filter)
        return;
    if (from < pass->cut_from)
        text_read_range(text, 0, (to < pass->cut_from ? to : pass->cut_from) - from, pass->filter);
    if (from <= pass->cut_from && pass->cut_from < to) {
        char note[64];
        snprintf(note, sizeof note, "\n[... %" PRIu64 " bytes cut ...]\n",
                 pass->cut_to - pass->cut_from);
        filter_run(pass->filter, tc_str_from(note), true);
    }
    if (to > pass->cut_to)
        text_read_range(text, from < pass->cut_to ? pass->cut_to - from : 0, text->size,
                        pass->filter);
}

static void pass_say(struct pass *pass, tc_str words) {
    if (words.len)
        pass_take(pass, &(struct text){.tail = {(char *)words.ptr, words.len, 0},
                                       .size = words.len,
                                       .ends_line = words.ptr[words.len - 1] == '\n'});
}

/* The selected channels of one owner, after the line "[what which]" if there is a `what`. */
static void pass_list(struct pass *pass, const struct text *list, const char *what, tc_str which) {
    for (const struct text *text = list; text; text = text->next) {
        if (!(text->channel & pass->select) || !text->size)
            continue;
        if (pass->within_line)
            pass_say(pass, TC_STR("\n"));
        if (what) {
            pass_say(pass, tc_str_from(what));
            pass_say(pass, which);
            pass_say(pass, TC_STR("]\n"));
            what = NULL;
        }
        pass->stored_limit = text->pool->limit;
        pass_take(pass, text);
    }
}

static void pass_parent(struct pass *pass, const tc_case *parent) {
    for (const tc_attempt *attempt = &parent->attempt; attempt; attempt = attempt->next)
        pass_list(pass, attempt->texts, "[output of ", parent->name);
}

static void pass_case(struct pass *pass, const tc_case *test) {
    const tc_attempt *deciding = tc_case_deciding_attempt(test);
    if (pass->select & TC_OWN)
        pass_list(pass, deciding->texts, NULL, TC_STR(""));
    const tc_case *parent = test->parent;
    for (int left = pass->select & TC_INHERITED ? test->inherits : 0; left; left--) {
        pass_parent(pass, parent);
        parent = parent->parent;
    }
    if (!(pass->select & (TC_OTHER_FAILURES | TC_OTHER_PASSES)))
        return;
    int64_t number = 1;
    for (const tc_attempt *other = &test->attempt; other; other = other->next, number++) {
        unsigned kind = tc_status_is_failure(other->status) ? TC_OTHER_FAILURES : TC_OTHER_PASSES;
        tc_digits room;
        if (other != deciding && (pass->select & kind))
            pass_list(pass, other->texts, "[output of attempt ", tc_format_int(&room, number));
    }
}

static void pass_suite(struct pass *pass, const tc_suite *suite) {
    if (pass->select & TC_OWN)
        pass_list(pass, suite->output, NULL, TC_STR(""));
    if (pass->select & TC_INHERITED)
        for (const struct case_link *link = suite->parents_with_text; link; link = link->next)
            if (!link->test->has_heir && !tc_case_counts(link->test))
                pass_parent(pass, link->test);
}

static void pass_run(struct pass *pass, tc_text text) {
    pass->select = text.select & ~TC_CHANNELS ? text.select : text.select | TC_OWN;
    if (!text.owner)
        return;
    if (text.kind == OF_CASE)
        pass_case(pass, text.owner);
    else if (text.kind == OF_SUITE)
        pass_suite(pass, text.owner);
    else
        pass_list(pass, ((const tc_attempt *)text.owner)->texts, NULL, TC_STR(""));
}

tc_text tc_attempt_text(const tc_attempt *attempt, unsigned channels) {
    return (tc_text){attempt, OF_ATTEMPT, channels, 0};
}

tc_text tc_case_text(const tc_case *test, unsigned select) {
    return (tc_text){test, OF_CASE, select, 0};
}

tc_text tc_suite_text(const tc_suite *suite, unsigned select) {
    return (tc_text){suite, OF_SUITE, select, 0};
}

uint64_t tc_text_size(tc_text text) {
    struct pass pass = {0};
    pass_run(&pass, text);
    return pass.position;
}

tc_text tc_text_limit(tc_text text, uint64_t size) {
    if (size && (!text.limit || size < text.limit))
        text.limit = size;
    return text;
}

void tc_text_read(tc_text text, tc_filter filter, tc_chunk_fn *fn, void *context) {
    struct pass measure = {0};
    pass_run(&measure, text);
    if (!measure.position)
        return;
    uint64_t limit = tc_text_limit(text, measure.stored_limit).limit;
    struct filter reading = {filter, fn, context, false};
    struct pass pass = {.filter = &reading, .cut_from = UINT64_MAX, .cut_to = UINT64_MAX};
    if (limit && measure.position > limit) {
        pass.cut_from = limit / 2;
        pass.cut_to = measure.position - (limit - limit / 2);
    }
    pass_run(&pass, text);
}

void tc_text_copy(tc_text text, tc_filter filter, tc_buf *buf) {
    tc_text_read(text, filter, tc_buf_take_chunk, buf);
}

struct scan {
    void (*fn)(void *context, tc_str line);
    void *context;
    size_t length;
    /* One byte more than a line shows whether its last character is whole. */
    char line[SCANNED_LINE_SIZE + 1];
};

static void scan_end_line(struct scan *scan) {
    scan->fn(scan->context, tc_str_clip(tc_str_make(scan->line, scan->length), SCANNED_LINE_SIZE));
    scan->length = 0;
}

static void scan_chunk(void *context, tc_str chunk) {
    struct scan *scan = context;
    while (chunk.len) {
        tc_str piece;
        bool ended = tc_str_cut(chunk, TC_STR("\n"), &piece, &chunk);
        piece = tc_str_head(piece, sizeof scan->line - scan->length);
        memcpy(scan->line + scan->length, piece.ptr, piece.len);
        scan->length += piece.len;
        if (ended)
            scan_end_line(scan);
    }
}

void tc_text_scan(tc_text text, void (*fn)(void *context, tc_str line), void *context) {
    struct scan scan;
    scan.fn = fn;
    scan.context = context;
    scan.length = 0;
    tc_text_read(text, TC_PLAIN, scan_chunk, &scan);
    if (scan.length)
        scan_end_line(&scan);
}
