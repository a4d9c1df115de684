/* Where test output is kept: in memory up to a budget, and past that in one unlinked file. */
#ifndef CORE_MODEL_STORE_H
#define CORE_MODEL_STORE_H

#include <stdatomic.h>
#include <testconv/sink.h>

#include "base/filter.h"

/* One for a conversion. It starts as all zeros, and only the reading thread writes to it. */
struct store {
    tc_sink *file;
    size_t resident_size;    /* of the pools below */
    struct text_pool *pools; /* those of open suites that have text in memory */
    atomic_size_t file_users;
};

/* The texts of one suite. */
struct text_pool {
    struct store *store;
    tc_arena *arena;
    struct text *resident;
    size_t resident_size;
    uint64_t limit; /* --max-output, or 0 */
    bool uses_file;
    struct text_pool *next, **link; /* `link` is NULL when it is not in the store's list */
};

/* One channel of an attempt or a suite: pieces of the file, and then what is in memory. */
struct text {
    struct text_pool *pool;
    struct text *next; /* the owner's next channel */
    struct text *next_resident;
    struct extent *last_extent; /* of a ring, so its `next` is the first */
    tc_buf tail;
    uint64_t size : 56;
    uint64_t channel : 7;
    uint64_t ends_line : 1;
};

/* Appends valid UTF-8 to that channel in `*list`, which is kept in order of channel. */
void text_append(struct text_pool *pool, struct text **list, unsigned channel, tc_str bytes);
/* Filters the bytes from `from` up to `to`, without the characters that those two cut. */
void text_read_range(const struct text *text, uint64_t from, uint64_t to, struct filter *filter);

/* Nothing more will be appended, so another thread may read the texts and release the pool. */
void pool_seal(struct text_pool *pool);
void pool_release(struct text_pool *pool);
/* After all of its pools. */
void store_release(struct store *store);

#endif
