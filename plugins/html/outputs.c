/* Packs the output of all tests in blocks. */
#include "outputs.h"

#include "common/page.h"

#include <inttypes.h>
#include <stdio.h>

enum { BLOCK_SIZE = 512 << 10 };

void outputs_begin(outputs *self) {
    *self = (outputs){.block = tc_spool_new(), .packed = tc_spool_new()};
}

static void finish_block(outputs *self) {
    char id[64];
    snprintf(id, sizeof id, "output-%" PRIu64 "-%" PRIu64, self->blocks++, self->first_text);
    page_data(self->packed, id, self->block);
    tc_spool_clear(self->block);
    self->first_text = self->texts;
}

static void add_chunk(void *context, tc_str chunk) {
    outputs *self = context;
    if (tc_sink_size(self->block) >= BLOCK_SIZE) {
        /* Blocks are searched one by one, so they end with a whole line where they can. */
        const char *line_end = memchr(chunk.ptr, '\n', chunk.len);
        size_t rest_of_line = line_end ? (size_t)(line_end - chunk.ptr) + 1 : 0;
        tc_sink_write(self->block, tc_str_head(chunk, rest_of_line));
        chunk = tc_str_skip(chunk, rest_of_line);
        finish_block(self);
    }
    tc_sink_write(self->block, chunk);
}

void outputs_add(outputs *self, tc_text text) {
    tc_text_read(text, TC_COLOURED, add_chunk, self);
    tc_sink_write(self->block, TC_STR("\0"));
    self->texts++;
}

void outputs_write(outputs *self, tc_sink *sink) {
    finish_block(self);
    tc_spool_copy(self->packed, sink);
}

void outputs_release(outputs *self) {
    tc_spool_free(self->block);
    tc_spool_free(self->packed);
}
