/* Joins a command's standard output and error into one input, a whole line at a time. */
#include "capture.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define BLOCK_SIZE ((size_t)512 << 10)
#define TAIL_SIZE ((size_t)8 << 10)

static void descriptor_close(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* Unlike poll, a one-shot epoll reports the pipes in the order in which they were written to. That
 * keeps a compiler's errors before their verdict, and a panic after the name of its test. */
static bool pipe_watch(struct capture *capture, struct capture_pipe *pipe, int operation) {
    struct epoll_event event = {.events = EPOLLIN | EPOLLONESHOT, .data.ptr = pipe};
    return epoll_ctl(capture->epoll, operation, pipe->ours, &event) == 0;
}

static bool pipe_open(struct capture *capture, struct capture_pipe *pipe) {
    int ends[2];
    pipe->partial = tc_spool_new();
    if (!pipe->partial || pipe2(ends, O_CLOEXEC) != 0)
        return false;
    pipe->ours = ends[0];
    pipe->theirs = ends[1];
    fcntl(pipe->ours, F_SETPIPE_SZ, (int)BLOCK_SIZE);
    return pipe_watch(capture, pipe, EPOLL_CTL_ADD);
}

static tc_str last_bytes(tc_str bytes, size_t count) {
    return tc_str_skip(bytes, bytes.len > count ? bytes.len - count : 0);
}

static void capture_feed(void *context, tc_str bytes) {
    struct capture *capture = context;
    tc_buf *tail = &capture->tail;
    if (tail->len > 2 * TAIL_SIZE) {
        memcpy(tail->ptr, tail->ptr + tail->len - TAIL_SIZE, TAIL_SIZE);
        tail->len = TAIL_SIZE;
    }
    tc_buf_append(tail, last_bytes(bytes, TAIL_SIZE));
    capture->mid_line = !tc_str_ends(bytes, TC_STR("\n"));
    capture->refused = capture->refused || !tc_input_feed(capture->input, bytes);
}

static void partial_feed(struct capture *capture, struct capture_pipe *pipe) {
    uint64_t size = tc_sink_size(pipe->partial);
    if (!size)
        return;
    if (capture->mid_line)
        capture_feed(capture, TC_STR("\n"));
    tc_spool_read(pipe->partial, 0, size, capture_feed, capture);
    tc_spool_clear(pipe->partial);
}

/* Reads once from a pipe that is ready, and returns how much it got. */
static size_t pipe_read(struct capture *capture, struct capture_pipe *pipe) {
    char block[BLOCK_SIZE];
    ssize_t got = TEMP_FAILURE_RETRY(read(pipe->ours, block, sizeof block));
    if (got <= 0) {
        descriptor_close(&pipe->ours);
        return 0;
    }
    pipe_watch(capture, pipe, EPOLL_CTL_MOD);
    tc_str bytes = tc_str_make(block, (size_t)got);
    const char *last = memrchr(block, '\n', bytes.len);
    size_t whole = last ? (size_t)(last - block) + 1 : 0;
    if (whole) {
        partial_feed(capture, pipe);
        capture_feed(capture, tc_str_head(bytes, whole));
    }
    tc_sink_write(pipe->partial, tc_str_skip(bytes, whole));
    return bytes.len;
}

static void pipe_drain(struct capture *capture, struct capture_pipe *pipe) {
    int waiting = 0;
    if (pipe->ours >= 0)
        ioctl(pipe->ours, FIONREAD, &waiting);
    while (waiting > 0 && pipe->ours >= 0)
        waiting -= (int)pipe_read(capture, pipe);
}

static void pipe_free(struct capture_pipe *pipe) {
    descriptor_close(&pipe->ours);
    descriptor_close(&pipe->theirs);
    tc_spool_free(pipe->partial);
}

bool capture_open(struct capture *capture) {
    const struct capture_pipe closed = {.ours = -1, .theirs = -1};
    *capture = (struct capture){.out = closed, .err = closed};
    capture->epoll = epoll_create1(EPOLL_CLOEXEC);
    return capture->epoll >= 0 && pipe_open(capture, &capture->out) &&
           pipe_open(capture, &capture->err);
}

void capture_start(struct capture *capture, tc_input *input) {
    capture->input = input;
    descriptor_close(&capture->out.theirs);
    descriptor_close(&capture->err.theirs);
}

bool capture_is_open(const struct capture *capture) {
    return capture->out.ours >= 0 || capture->err.ours >= 0;
}

void capture_step(struct capture *capture, int milliseconds) {
    struct epoll_event event;
    if (epoll_wait(capture->epoll, &event, 1, milliseconds) == 1)
        pipe_read(capture, event.data.ptr);
}

void capture_drain(struct capture *capture) {
    pipe_drain(capture, &capture->out);
    pipe_drain(capture, &capture->err);
    partial_feed(capture, &capture->err);
    partial_feed(capture, &capture->out);
}

tc_str capture_tail(const struct capture *capture) {
    tc_str tail = last_bytes(tc_buf_str(&capture->tail), TAIL_SIZE), lines;
    bool has_lines = tc_str_cut(tail, TC_STR("\n"), NULL, &lines) && lines.len;
    return tail.len == TAIL_SIZE && has_lines ? lines : tail;
}

void capture_free(struct capture *capture) {
    pipe_free(&capture->out);
    pipe_free(&capture->err);
    descriptor_close(&capture->epoll);
    tc_buf_free(&capture->tail);
}
