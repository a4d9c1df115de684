/* Spools: sinks that can be read back, and overflow into an unlinked file. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/fault.h"
#include "output/sink.h"

enum { READ_SIZE = 128 * 1024 };

/* Not /tmp, which is often in memory. */
static const char *spool_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/var/tmp";
}

bool spool_open_file(tc_sink *spool) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/testconv-XXXXXX", spool_folder());
    spool->fd = mkostemp(path, O_CLOEXEC);
    return spool->fd >= 0 && unlink(path) == 0;
}

void spool_raise(int error) {
    fault_raise("%s: cannot use a temporary file: %s; set TMPDIR to a folder with room",
                spool_folder(), strerror(error));
}

bool spool_read_file(const tc_sink *spool, uint64_t offset, char *room, size_t size) {
    ssize_t count = pread(spool->fd, room, size, (off_t)offset);
    if (count != (ssize_t)size)
        spool_raise(count < 0 ? errno : EIO);
    return count == (ssize_t)size;
}

tc_sink *tc_spool_new(void) {
    tc_sink *spool = tc_alloc(1, sizeof *spool);
    if (spool)
        *spool = (tc_sink){.fd = -1, .is_spool = true};
    return spool;
}

void tc_spool_free(tc_sink *spool) {
    if (!spool)
        return;
    if (spool->fd >= 0)
        close(spool->fd);
    sink_release(spool);
    free(spool);
}

void tc_spool_clear(tc_sink *spool) {
    if (!spool)
        return;
    spool->buffer.len = 0;
    spool->flushed = 0;
}

void tc_spool_read(tc_sink *spool, uint64_t offset, uint64_t size, tc_chunk_fn *fn, void *context) {
    uint64_t total = tc_sink_size(spool);
    if (offset >= total || !size)
        return;
    uint64_t end = size < total - offset ? offset + size : total;
    uint64_t file_end = end < spool->flushed ? end : spool->flushed;
    char *room = NULL;
    while (offset < file_end) {
        size_t count = file_end - offset < READ_SIZE ? (size_t)(file_end - offset) : READ_SIZE;
        room = room ? room : tc_realloc(NULL, count, 1);
        if (!room || !spool_read_file(spool, offset, room, count))
            break;
        fn(context, tc_str_make(room, count));
        offset += count;
    }
    free(room);
    if (offset >= spool->flushed && offset < end)
        fn(context, tc_str_make(spool->buffer.ptr + (offset - spool->flushed), end - offset));
}

void tc_spool_copy(tc_sink *spool, tc_sink *sink) {
    tc_spool_read(spool, 0, UINT64_MAX, tc_sink_take_chunk, sink);
}
