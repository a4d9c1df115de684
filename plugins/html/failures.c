/* Groups the failures by cause, and writes them as plain HTML. */
#include "failures.h"

#include "common/names.h"
#include "common/page.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    CAUSE_LIMIT = 5000,
    LISTED_LIMIT = 300, /* after this many failures, only the first of each cause is listed */
    OPEN_LIMIT = 10,    /* causes whose first failure starts unfolded */
    LABEL_SIZE = 400,
    EXCERPT_SIZE = 8 << 10,
    SHORT_EXCERPT_SIZE = 1 << 10,
    LOCATION_FRAME = 16 /* bytes of indentation, line number and colons around a message */
};

typedef struct failure {
    uint64_t number;
    tc_status status;
    tc_str name, class_name, suite, run, message;
    uint64_t excerpt_start, excerpt_size;
    bool says_more; /* its output is more than its message */
    struct failure *next;
} failure;

typedef struct cause {
    size_t number;
    uint64_t count;
    bool bystanders; /* the tests were cut short by another, which matters more */
    tc_str key;
    failure *first, *last;
} cause;

static size_t cause_count(const failures *self) { return self->causes.len / sizeof(cause *); }

static cause *find_cause(failures *self, const tc_case *test) {
    tc_case_cause(test, &self->scratch);
    cause *group = tc_map_get(&self->by_key, tc_buf_str(&self->scratch));
    if (group || cause_count(self) == CAUSE_LIMIT)
        return group;
    group = tc_arena_alloc(&self->arena, sizeof *group);
    if (!group || !tc_buf_append(&self->causes, tc_str_make((char *)&group, sizeof(cause *))))
        return NULL;
    group->number = cause_count(self);
    group->bystanders = tc_case_flags(test) & TC_CASE_INTERRUPTED;
    group->key = tc_arena_copy(&self->arena, tc_buf_str(&self->scratch));
    tc_map_put(&self->by_key, group->key, group);
    return group;
}

static tc_str copy_label(failures *self, tc_str label) {
    return tc_arena_copy(&self->arena, tc_str_clip(label, LABEL_SIZE));
}

static void escape_chunk(void *sink, tc_str chunk) { page_text(sink, chunk); }

static void keep_excerpt(failures *self, failure *item, const tc_case *test) {
    tc_text text = tc_case_text(test, TC_ALL_TEXT);
    if (!self->excerpts)
        self->excerpts = tc_spool_new();
    item->says_more =
        tc_text_size(text) > item->message.len + tc_case_location(test).file.len + LOCATION_FRAME;
    item->excerpt_start = tc_sink_size(self->excerpts);
    tc_text_read(
        tc_text_limit(text, self->count <= LISTED_LIMIT ? EXCERPT_SIZE : SHORT_EXCERPT_SIZE),
        TC_PLAIN, escape_chunk, self->excerpts);
    item->excerpt_size = tc_sink_size(self->excerpts) - item->excerpt_start;
}

size_t failures_add(failures *self, const tc_case *test, uint64_t number, tc_str suite,
                    tc_str run) {
    self->count++;
    cause *group = find_cause(self, test);
    if (!group) {
        self->ungrouped++;
        return 0;
    }
    bool listed = ++group->count == 1 || self->count <= LISTED_LIMIT;
    failure *item = listed ? tc_arena_alloc(&self->arena, sizeof *item) : NULL;
    if (item) {
        *item = (failure){.number = number,
                          .status = tc_case_status(test),
                          .name = copy_label(self, tc_case_name(test)),
                          .class_name = copy_label(self, name_telling_class(suite, test)),
                          .suite = copy_label(self, suite),
                          .run = copy_label(self, run),
                          .message = tc_arena_copy(&self->arena, tc_case_message(test))};
        keep_excerpt(self, item, test);
        *(group->last ? &group->last->next : &group->first) = item;
        group->last = item;
    }
    return group->number;
}

static void write_failure(failures *self, tc_sink *sink, const cause *group, const failure *item,
                          bool open, bool name_runs) {
    tc_sink_printf(sink, "<details class=\"%s\" data-case=\"%" PRIu64 "\"%s><summary>",
                   tc_status_name(item->status), item->number, open ? " open" : "");
    page_wrap(sink, "<b>", item->name, "</b>");
    if (item->class_name.len)
        page_wrap(sink, " <small>", item->class_name, "</small>");
    page_wrap(sink, " <small>in ", item->suite, "</small>");
    if (name_runs)
        page_wrap(sink, " <small>of ", item->run, "</small>");
    if (!tc_str_equal(item->message, group->first->message))
        page_wrap(sink, " <code>", item->message, "</code>");
    /* A parser drops the line break that follows <pre>. */
    tc_sink_puts(sink, "</summary><pre>\n");
    tc_spool_read(self->excerpts, item->excerpt_start, item->excerpt_size, tc_sink_take_chunk,
                  sink);
    tc_sink_puts(sink, "</pre></details>\n");
}

static void write_cause(failures *self, tc_sink *sink, const cause *group, bool open,
                        bool name_runs) {
    tc_sink_printf(sink, "<article class=\"cause %s\" data-cause=\"%zu\"><h3>",
                   tc_status_name(group->first->status), group->number);
    page_wrap(sink, "<code>", group->first->message, "</code>");
    if (tc_str_starts(group->key, TC_STR("panic in ")))
        page_wrap(sink, " <small>", tc_str_skip(group->key, strlen("panic ")), "</small>");
    if (group->count > 1) {
        tc_sink_puts(sink, " <small class=\"badge\">");
        page_count(sink, group->count, "test");
        tc_sink_puts(sink, "</small>");
    }
    tc_sink_puts(sink, "</h3>\n");

    write_failure(self, sink, group, group->first, open && group->first->says_more, name_runs);
    const failure *item = self->count <= LISTED_LIMIT ? group->first->next : NULL;
    uint64_t left = group->count - 1;
    for (; item; item = item->next, left--)
        write_failure(self, sink, group, item, false, name_runs);
    if (left) {
        tc_sink_puts(sink, "<p class=\"rest\">and ");
        page_count(sink, left, "more test");
        tc_sink_puts(sink, " with this cause</p>");
    }
    tc_sink_puts(sink, "</article>\n");
}

static int compare_weightiest_first(const void *left, const void *right) {
    const cause *a = *(cause *const *)left, *b = *(cause *const *)right;
    if (a->bystanders != b->bystanders)
        return a->bystanders ? 1 : -1;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    if (a->first->status != b->first->status)
        return a->first->status == TC_ERROR ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

void failures_write_cause_count(const failures *self, tc_sink *sink) {
    tc_sink_puts(sink, self->ungrouped ? "over " : "");
    page_count(sink, cause_count(self), "cause");
}

void failures_write(failures *self, tc_sink *sink, bool name_runs) {
    cause **causes = (cause **)self->causes.ptr;
    if (!causes)
        return;
    qsort(causes, cause_count(self), sizeof(cause *), compare_weightiest_first);
    tc_sink_puts(sink, "<section id=\"failures\">\n<h2>Failures by cause</h2>\n<div>\n");
    for (size_t i = 0; i < cause_count(self); i++) {
        /* A browser is slow to lay out thousands, and passes over what is folded. */
        if (i == LISTED_LIMIT) {
            tc_sink_puts(sink, "<details><summary>");
            page_count(sink, cause_count(self) - i, "more cause");
            tc_sink_puts(sink, "</summary>\n");
        }
        write_cause(self, sink, causes[i], i < OPEN_LIMIT, name_runs);
    }
    tc_sink_puts(sink, cause_count(self) > LISTED_LIMIT ? "</details></div>\n" : "</div>\n");
    if (self->ungrouped) {
        tc_sink_puts(sink, "<p class=\"rest\">and ");
        page_count(sink, self->ungrouped, "more test");
        tc_sink_puts(sink, " with other causes</p>\n");
    }
    tc_sink_puts(sink, "</section>\n");
}

void failures_release(failures *self) {
    tc_arena_free(&self->arena);
    tc_map_free(&self->by_key);
    tc_buf_free(&self->causes);
    tc_buf_free(&self->scratch);
    tc_spool_free(self->excerpts);
}
