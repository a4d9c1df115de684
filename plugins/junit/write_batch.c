/* Writes the halves of a large batch side by side, since reading has to wait for a large suite. */
#include "write_batch.h"

#include "write_case.h"
#include "xml_guard.h"

#include <testconv/writer.h>

enum { WORTH_SHARING = 512, FULL = 2048 };

typedef struct entry {
    const tc_case *test;
    tc_str class_name, name;
} entry;

typedef struct part {
    xml_out *out;
    bool strict;
    const entry *first, *end;
} part;

static void write_part(void *data) {
    const part *self = data;
    xml_guard guard = xml_guard_enter();
    for (const entry *each = self->first; each != self->end; each++)
        junit_write_case(self->out, self->strict, each->test, each->class_name, each->name);
    xml_guard_leave(guard);
}

static void write_halves(case_batch *batch, part front) {
    part back = front;
    back.out = &(xml_out){0};
    back.first = front.end -= (front.end - front.first) / 2;
    if (!batch->spool)
        batch->spool = tc_spool_new();
    xml_out_open_within(back.out, 2, batch->spool);
    tc_share_work(write_part, &front, &back);
    xml_out_close(back.out);
    xml_out_insert(front.out, batch->spool);
    tc_spool_clear(batch->spool);
}

void case_batch_write(case_batch *batch) {
    size_t count = batch->entries.len / sizeof(entry);
    if (!count)
        return;
    const entry *entries = (const entry *)batch->entries.ptr;
    part all = {batch->out, batch->strict, entries, entries + count};
    if (count < WORTH_SHARING)
        write_part(&all);
    else
        write_halves(batch, all);
    batch->entries.len = 0;
}

void case_batch_add(case_batch *batch, const tc_case *test, tc_str class_name, tc_str name) {
    entry *added = tc_buf_extend(&batch->entries, sizeof *added);
    if (added)
        *added = (entry){test, class_name, name};
    if (batch->entries.len == FULL * sizeof *added)
        case_batch_write(batch);
}

void case_batch_free(case_batch *batch) {
    tc_buf_free(&batch->entries);
    tc_spool_free(batch->spool);
}
