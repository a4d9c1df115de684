/* Runs a reader's `prepare` on a second thread. */
#include "input/lookahead.h"

#include <stdlib.h>

#include "base/fault.h"
#include "convert/context.h"
#include "input/lines.h"

/* A block is cut into slices, and a line belongs to the slice in which it starts. */
enum { SLICE_SIZE = 16 << 10, SLICE_LIMIT = 64 };

/* In a slice's results, each is followed by `size` prepared bytes. */
struct entry {
    uint32_t offset, length, size;
};

struct lookahead {
    struct job job;
    struct worker *worker;
    const tc_reader *reader;
    tc_buf results[SLICE_LIMIT];

    pthread_mutex_t lock; /* for the next five */
    pthread_cond_t slice_done;
    tc_str block;
    size_t front;      /* the slices before this one are the reading thread's */
    size_t back, done; /* those from these on are claimed by the other thread, and finished */
    bool queued;

    /* The other thread's. */
    void *state;
    tc_buf scratch;

    /* The reading thread's. */
    size_t entered; /* slices so far */
    tc_str unread;  /* of the latest one's results */
};

/* On the other thread's stack: a cache line that both threads touch for each line would cost more
 * than the parsing. */
struct slice_work {
    const tc_reader *reader;
    void *state;
    const char *block;
    tc_buf results;
};

static void line_prepare(void *data, const struct raw_line *line) {
    struct slice_work *work = data;
    size_t start = work->results.len;
    if (!tc_buf_extend(&work->results, sizeof(struct entry)))
        return;
    work->reader->prepare(work->state, line->text, &work->results);
    struct entry entry = {(uint32_t)(line->text.ptr - work->block), (uint32_t)line->text.len,
                          (uint32_t)(work->results.len - start - sizeof entry)};
    memcpy(work->results.ptr + start, &entry, sizeof entry);
}

/* Where the first line at or after `offset` starts. The block ends with a line end. */
static size_t line_start(tc_str block, size_t offset) {
    if (offset >= block.len)
        return block.len;
    const char *end = memchr(block.ptr + offset - 1, '\n', block.len - offset + 1);
    return (size_t)(end - block.ptr) + 1;
}

static void slice_prepare(struct lookahead *ahead, size_t slice) {
    size_t from = line_start(ahead->block, slice * SLICE_SIZE);
    size_t to = line_start(ahead->block, (slice + 1) * SLICE_SIZE);
    struct slice_work work = {ahead->reader, ahead->state, ahead->block.ptr, ahead->scratch};
    work.results.len = 0;
    struct lines lines = {.fn = line_prepare, .data = &work};
    lines_feed(&lines, tc_str_skip(tc_str_head(ahead->block, to), from));
    lines_free(&lines);
    ahead->scratch = work.results;
    ahead->results[slice].len = 0;
    tc_buf_append(&ahead->results[slice], tc_buf_str(&work.results));
    /* Without results the reader does the work itself, and meets any lack of memory there. */
    if (fault_take())
        ahead->results[slice].len = 0;
}

static void slices_prepare(void *context, struct job *job) {
    struct lookahead *ahead = (struct lookahead *)job;
    pthread_mutex_lock(&ahead->lock);
    while (ahead->back > ahead->front) {
        size_t slice = --ahead->back;
        pthread_mutex_unlock(&ahead->lock);
        slice_prepare(ahead, slice);
        pthread_mutex_lock(&ahead->lock);
        ahead->done = slice;
        pthread_cond_signal(&ahead->slice_done);
    }
    ahead->queued = false;
    pthread_cond_signal(&ahead->slice_done);
    pthread_mutex_unlock(&ahead->lock);
}

struct lookahead *lookahead_new(const tc_context *context, struct worker *worker,
                                const tc_reader *reader) {
    struct lookahead *ahead = tc_alloc(1, sizeof *ahead);
    void *state = context_new_state(context, reader->name, reader->options, reader->state_size);
    if (!ahead || !state) {
        free(ahead);
        free(state);
        return NULL;
    }
    *ahead = (struct lookahead){.job = {.perform = slices_prepare, .weight = WORKER_BATCH},
                                .worker = worker,
                                .reader = reader,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .slice_done = PTHREAD_COND_INITIALIZER,
                                .state = state};
    return ahead;
}

void lookahead_begin(struct lookahead *ahead, tc_str block) {
    block = tc_str_head(block, (size_t)SLICE_SIZE * SLICE_LIMIT);
    const char *last = ahead ? memrchr(block.ptr, '\n', block.len) : NULL;
    if (!last)
        return;
    pthread_mutex_lock(&ahead->lock);
    ahead->block = tc_str_head(block, (size_t)(last - block.ptr) + 1);
    /* The first slice may begin with the rest of a line. */
    ahead->entered = ahead->front = 1;
    ahead->back = ahead->done = (ahead->block.len + SLICE_SIZE - 1) / SLICE_SIZE;
    bool was_queued = ahead->queued;
    ahead->queued = true;
    pthread_mutex_unlock(&ahead->lock);
    if (!was_queued)
        worker_submit(ahead->worker, &ahead->job);
}

/* Claims the slices up to this one, and waits if the other thread has it already. */
static void slice_enter(struct lookahead *ahead, size_t slice) {
    pthread_mutex_lock(&ahead->lock);
    bool is_ours = slice < ahead->back;
    ahead->front = is_ours ? slice + 1 : ahead->back;
    while (!is_ours && ahead->done > slice)
        pthread_cond_wait(&ahead->slice_done, &ahead->lock);
    pthread_mutex_unlock(&ahead->lock);
    ahead->entered = slice + 1;
    ahead->unread = is_ours ? TC_STR("") : tc_buf_str(&ahead->results[slice]);
}

tc_str lookahead_take(struct lookahead *ahead, tc_str text) {
    size_t offset = ahead ? (uintptr_t)text.ptr - (uintptr_t)ahead->block.ptr : 0;
    if (!ahead || offset >= ahead->block.len)
        return TC_STR("");
    if (offset / SLICE_SIZE >= ahead->entered)
        slice_enter(ahead, offset / SLICE_SIZE);
    for (struct entry entry; ahead->unread.len;) {
        memcpy(&entry, ahead->unread.ptr, sizeof entry);
        if (entry.offset > offset)
            break;
        tc_str prepared = tc_str_make(ahead->unread.ptr + sizeof entry, entry.size);
        ahead->unread = tc_str_skip(ahead->unread, sizeof entry + entry.size);
        if (entry.offset == offset && entry.length == text.len)
            return prepared;
    }
    return TC_STR("");
}

void lookahead_end(struct lookahead *ahead) {
    if (!ahead)
        return;
    pthread_mutex_lock(&ahead->lock);
    ahead->front = ahead->back;
    while (ahead->done > ahead->back)
        pthread_cond_wait(&ahead->slice_done, &ahead->lock);
    ahead->block = ahead->unread = TC_STR("");
    pthread_mutex_unlock(&ahead->lock);
}

void lookahead_free(struct lookahead *ahead) {
    if (!ahead)
        return;
    pthread_mutex_lock(&ahead->lock);
    while (ahead->queued)
        pthread_cond_wait(&ahead->slice_done, &ahead->lock);
    pthread_mutex_unlock(&ahead->lock);
    if (ahead->reader->release)
        ahead->reader->release(ahead->state);
    free(ahead->state);
    tc_buf_free(&ahead->scratch);
    for (size_t slice = 0; slice < SLICE_LIMIT; slice++)
        tc_buf_free(&ahead->results[slice]);
    free(ahead);
}
