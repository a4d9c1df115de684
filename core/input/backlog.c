/* Holds lines in a spool, each as a header and its text. */
#include "input/backlog.h"

struct header {
    uint64_t number;
    uint32_t length;
    uint8_t ended, continued;
    uint16_t has_escape; /* wide, so that no padding goes to the file */
};

struct replay {
    raw_line_fn *fn;
    void *data;
    tc_buf records;
    bool failed;
};

uint64_t backlog_position(const struct backlog *backlog) {
    return backlog->spool ? tc_sink_size(backlog->spool) : 0;
}

void backlog_add(struct backlog *backlog, const struct raw_line *line) {
    struct header header = {line->number, (uint32_t)line->text.len, line->ended, line->continued,
                            line->has_escape};
    if (!backlog->spool)
        backlog->spool = tc_spool_new();
    tc_sink_write(backlog->spool, tc_str_make((const char *)&header, sizeof header));
    tc_sink_write(backlog->spool, line->text);
}

static void replay_chunk(void *data, tc_str chunk) {
    struct replay *replay = data;
    replay->failed = replay->failed || !tc_buf_append(&replay->records, chunk);
    if (replay->failed)
        return;
    tc_str left = tc_buf_str(&replay->records);
    for (struct header header; left.len >= sizeof header;) {
        memcpy(&header, left.ptr, sizeof header);
        if (left.len - sizeof header < header.length)
            break;
        struct raw_line line = {tc_str_make(left.ptr + sizeof header, header.length), header.number,
                                header.ended, header.continued, header.has_escape};
        replay->fn(replay->data, &line);
        left = tc_str_skip(left, sizeof header + header.length);
    }
    if (left.len < replay->records.len)
        memmove(replay->records.ptr, left.ptr, left.len);
    replay->records.len = left.len;
}

void backlog_replay(struct backlog *backlog, uint64_t position, raw_line_fn *fn, void *data) {
    struct replay replay = {.fn = fn, .data = data};
    uint64_t end = backlog_position(backlog);
    if (position < end)
        tc_spool_read(backlog->spool, position, end - position, replay_chunk, &replay);
    tc_buf_free(&replay.records);
}

void backlog_clear(struct backlog *backlog) {
    if (backlog->spool)
        tc_spool_clear(backlog->spool);
}

void backlog_free(struct backlog *backlog) {
    tc_spool_free(backlog->spool);
    backlog->spool = NULL;
}
