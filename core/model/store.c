/* Where test output is kept: in memory up to a budget, and past that in one unlinked file. */
#include "model/store.h"

#include <stdlib.h>

#include "output/sink.h"

enum { MEMORY_BUDGET = 4 * 1024 * 1024, WINDOW_SIZE = 64 * 1024 };

struct extent {
    uint64_t offset, size;
    struct extent *next;
};

static void text_spill(struct text *text, tc_sink *file) {
    struct extent *last = text->last_extent;
    uint64_t offset = tc_sink_size(file);
    if (!last || last->offset + last->size != offset) {
        struct extent *added = tc_arena_alloc(text->pool->arena, sizeof *added);
        if (!added)
            return;
        *added = (struct extent){offset, 0, last ? last->next : added};
        if (last)
            last->next = added;
        text->last_extent = last = added;
    }
    tc_sink_write(file, tc_buf_str(&text->tail));
    last->size += text->tail.len;
}

static void pool_free_tails(struct text_pool *pool) {
    for (struct text *text = pool->resident; text; text = text->next_resident)
        tc_buf_free(&text->tail);
    pool->resident = NULL;
    pool->resident_size = 0;
}

void pool_seal(struct text_pool *pool) {
    if (!pool->link)
        return;
    if ((*pool->link = pool->next))
        pool->next->link = pool->link;
    pool->link = NULL;
    pool->store->resident_size -= pool->resident_size;
}

void pool_release(struct text_pool *pool) {
    pool_seal(pool);
    pool_free_tails(pool);
    if (pool->uses_file)
        pool->store->file_users--;
}

/* Moving everything at once gives each text one extent a budget, however tests interleave. */
static void store_spill(struct store *store) {
    if (!store->file && !(store->file = tc_spool_new()))
        return;
    if (!store->file_users)
        tc_spool_clear(store->file);
    for (struct text_pool *pool; (pool = store->pools);) {
        store->file_users += !pool->uses_file;
        pool->uses_file = true;
        for (struct text *text = pool->resident; text; text = text->next_resident)
            text_spill(text, store->file);
        pool_seal(pool);
        pool_free_tails(pool);
    }
    sink_flush(store->file);
}

void store_release(struct store *store) { tc_spool_free(store->file); }

static void pool_note_growth(struct text_pool *pool, struct text *text, size_t old_capacity) {
    struct store *store = pool->store;
    if (!old_capacity) {
        text->next_resident = pool->resident;
        pool->resident = text;
    }
    if (!pool->link) {
        if ((pool->next = store->pools))
            pool->next->link = &pool->next;
        pool->link = &store->pools;
        store->pools = pool;
    }
    pool->resident_size += text->tail.capacity - old_capacity;
    store->resident_size += text->tail.capacity - old_capacity;
    if (store->resident_size > MEMORY_BUDGET)
        store_spill(store);
}

void text_append(struct text_pool *pool, struct text **list, unsigned channel, tc_str bytes) {
    if (!bytes.len)
        return;
    while (*list && (*list)->channel < channel)
        list = &(*list)->next;
    struct text *text = *list;
    if (!text || text->channel != channel) {
        if (!(text = tc_arena_alloc(pool->arena, sizeof *text)))
            return;
        *text = (struct text){.pool = pool, .next = *list, .channel = channel};
        *list = text;
    }
    size_t old_capacity = text->tail.capacity;
    if (!tc_buf_append(&text->tail, bytes))
        return;
    text->size += bytes.len;
    text->ends_line = bytes.ptr[bytes.len - 1] == '\n';
    if (text->tail.capacity != old_capacity)
        pool_note_growth(pool, text, old_capacity);
}

/* Copies `size` bytes from `from`, wherever they are. */
static bool text_fetch(const struct text *text, uint64_t from, char *room, size_t size) {
    const struct extent *extent = text->last_extent;
    do {
        extent = extent->next;
        if (from >= extent->size) {
            from -= extent->size;
            continue;
        }
        size_t count = extent->size - from < size ? (size_t)(extent->size - from) : size;
        if (!spool_read_file(text->pool->store->file, extent->offset + from, room, count))
            return false;
        room += count;
        size -= count;
        from = 0;
    } while (size && extent != text->last_extent);
    if (size && from + size <= text->tail.len)
        memcpy(room, text->tail.ptr + from, size);
    return !size || from + size <= text->tail.len;
}

/* Returns the number of bytes used. */
static size_t window_filter(struct filter *filter, tc_str window, bool last) {
    size_t cut = 0;
    while (cut < window.len && (window.ptr[cut] & 0xc0) == 0x80)
        cut++;
    return cut + filter_run(filter, tc_str_skip(window, cut), last);
}

void text_read_range(const struct text *text, uint64_t from, uint64_t to, struct filter *filter) {
    if (!text->last_extent) {
        tc_str range = tc_str_skip(tc_str_head(tc_buf_str(&text->tail), to), from);
        window_filter(filter, range, to == text->size);
        return;
    }
    char *room = tc_realloc(NULL, to - from < WINDOW_SIZE ? to - from : WINDOW_SIZE, 1);
    for (bool more = room != NULL; more;) {
        more = to - from > WINDOW_SIZE;
        size_t size = more ? WINDOW_SIZE : (size_t)(to - from);
        if (!text_fetch(text, from, room, size))
            break;
        from += window_filter(filter, tc_str_make(room, size), !more && to == text->size);
    }
    free(room);
}
