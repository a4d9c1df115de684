/* Buffered bytes on their way to a file, a callback or a spool's unlinked file. */
#ifndef CORE_OUTPUT_SINK_H
#define CORE_OUTPUT_SINK_H

#include <testconv/sink.h>

struct tc_sink {
    tc_buf buffer;
    uint64_t flushed;
    int fd;          /* -1 for a callback, and for a spool that is still in memory */
    tc_chunk_fn *fn; /* with `data`, takes the bytes in place of a file */
    void *data;
    const char *name;
    bool is_spool;
    bool is_terminal;
    int error;      /* errno of the first failed write, after which bytes are dropped */
    tc_buf failure; /* from tc_sink_fail */
};

/* False after a failed write. For a spool that also raises a fault. */
bool sink_flush(tc_sink *sink);
/* Frees the buffers; the file is the caller's. */
void sink_release(tc_sink *sink);

/* Gives a spool its file. False, with errno set, if it cannot be made. */
bool spool_open_file(tc_sink *spool);
/* Raises a fault about the temporary folder. */
void spool_raise(int error);
/* Reads flushed bytes. Other threads may do so while one thread goes on writing. */
bool spool_read_file(const tc_sink *spool, uint64_t offset, char *room, size_t size);

#endif
