/* Buffered writing. */
#include "output/sink.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "base/buf.h"

enum { BUFFER_SIZE = 128 * 1024 };

/* Returns 0 or an errno. */
static int file_write(int fd, uint64_t offset, bool seekable, tc_str bytes) {
    while (bytes.len) {
        ssize_t count = seekable ? pwrite(fd, bytes.ptr, bytes.len, (off_t)offset)
                                 : write(fd, bytes.ptr, bytes.len);
        if (count >= 0) {
            bytes = tc_str_skip(bytes, (size_t)count);
            offset += (uint64_t)count;
        } else if (errno == EAGAIN) { /* some CI runners leave their pipes non-blocking */
            poll(&(struct pollfd){fd, POLLOUT, 0}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static void sink_send(tc_sink *sink, tc_str bytes) {
    if (!bytes.len || sink->error)
        return;
    if (sink->fn)
        sink->fn(sink->data, bytes);
    else if (sink->is_spool && sink->fd < 0 && !spool_open_file(sink))
        sink->error = errno;
    else
        sink->error = file_write(sink->fd, sink->flushed, sink->is_spool, bytes);
    if (!sink->error)
        sink->flushed += bytes.len;
    else if (sink->is_spool)
        spool_raise(sink->error);
}

bool sink_flush(tc_sink *sink) {
    sink_send(sink, tc_buf_str(&sink->buffer));
    sink->buffer.len = 0;
    return !sink->error;
}

void sink_release(tc_sink *sink) {
    tc_buf_free(&sink->buffer);
    tc_buf_free(&sink->failure);
}

void tc_sink_write(tc_sink *sink, tc_str bytes) {
    if (!sink)
        return;
    if (sink->buffer.len + bytes.len > BUFFER_SIZE)
        sink_flush(sink);
    if (bytes.len >= BUFFER_SIZE)
        sink_send(sink, bytes);
    else
        tc_buf_append(&sink->buffer, bytes);
}

void tc_sink_take_chunk(void *sink, tc_str chunk) { tc_sink_write(sink, chunk); }

void tc_sink_puts(tc_sink *sink, const char *text) { tc_sink_write(sink, tc_str_from(text)); }

void tc_sink_printf(tc_sink *sink, const char *format, ...) {
    if (!sink)
        return;
    va_list args;
    va_start(args, format);
    buf_vprintf(&sink->buffer, format, args);
    va_end(args);
    if (sink->buffer.len > BUFFER_SIZE)
        sink_flush(sink);
}

struct prefixing {
    tc_sink *sink;
    tc_str prefix;
    bool within_line;
};

static void prefix_chunk(void *context, tc_str chunk) {
    struct prefixing *state = context;
    while (chunk.len) {
        const char *end = memchr(chunk.ptr, '\n', chunk.len);
        size_t length = end ? (size_t)(end - chunk.ptr) + 1 : chunk.len;
        if (!state->within_line)
            tc_sink_write(state->sink, state->prefix);
        tc_sink_write(state->sink, tc_str_head(chunk, length));
        state->within_line = !end;
        chunk = tc_str_skip(chunk, length);
    }
}

void tc_sink_write_text(tc_sink *sink, tc_text text, tc_filter filter, tc_str prefix) {
    struct prefixing state = {sink, prefix, false};
    tc_text_read(text, filter, prefix_chunk, &state);
    if (state.within_line)
        tc_sink_puts(sink, "\n");
}

uint64_t tc_sink_size(const tc_sink *sink) { return sink ? sink->flushed + sink->buffer.len : 0; }

const char *tc_sink_name(const tc_sink *sink) { return sink && sink->name ? sink->name : ""; }

bool tc_sink_is_terminal(const tc_sink *sink) { return sink && sink->is_terminal; }

void tc_sink_fail(tc_sink *sink, const char *format, ...) {
    if (!sink || sink->failure.len)
        return;
    va_list args;
    va_start(args, format);
    buf_vprintf(&sink->failure, format, args);
    va_end(args);
}
