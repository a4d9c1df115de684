/* A growing buffer, an arena and a hash map, for a plugin's own state. Each starts as all zeros,
 * and is all zeros again after its _free function. */
#ifndef TESTCONV_CONTAINERS_H
#define TESTCONV_CONTAINERS_H

#include <testconv/base.h>

/* Bytes, or an array of structs. Lower `len` to shorten it. `ptr` moves when it grows. */
typedef struct tc_buf {
    char *ptr;
    size_t len;
    size_t capacity;
} tc_buf;

static inline tc_str tc_buf_str(const tc_buf *buf) { return tc_str_make(buf->ptr, buf->len); }
/* Adds `size` bytes, not zeroed, and returns them. */
TC_API void *tc_buf_extend(tc_buf *buf, size_t size);
/* `bytes` must lie outside the buffer. */
TC_API bool tc_buf_append(tc_buf *buf, tc_str bytes);
/* The same, as a callback for chunks. */
TC_API void tc_buf_take_chunk(void *buf, tc_str chunk);
TC_API bool tc_buf_printf(tc_buf *buf, const char *format, ...) TC_PRINTF(2);
/* The contents followed by a NUL, which `len` does not count. Never NULL. */
TC_API const char *tc_buf_cstr(tc_buf *buf);
TC_API void tc_buf_free(tc_buf *buf);

/* Many small allocations that are freed together. The fields are private. */
typedef struct tc_arena {
    struct tc_arena_block *blocks;
    char *next;
    size_t left;
    size_t size;
} tc_arena;

/* Zeroed, and aligned for pointers, doubles and 64-bit integers. */
TC_API void *tc_arena_alloc(tc_arena *arena, size_t size);
/* A copy, followed by a NUL. */
TC_API tc_str tc_arena_copy(tc_arena *arena, tc_str str);
TC_API void tc_arena_free(tc_arena *arena);

/* From strings to pointers. It owns neither, and has no order. Only `count` is public. */
typedef struct tc_map {
    size_t count;
    size_t capacity;
    struct tc_map_table *table;
} tc_map;

/* NULL if absent. */
TC_API void *tc_map_get(const tc_map *map, tc_str key);
/* Adds or replaces. The key's bytes must outlive the entry. A NULL value removes the entry. */
TC_API bool tc_map_put(tc_map *map, tc_str key, void *value);
TC_API void tc_map_free(tc_map *map);

#endif
