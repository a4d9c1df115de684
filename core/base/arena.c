/* Many small allocations that are freed together. */
#include <stdlib.h>
#include <testconv/containers.h>

enum { ALIGNMENT = 8, SMALLEST_BLOCK = 1000, LARGEST_BLOCK = 64000 };

struct tc_arena_block {
    struct tc_arena_block *previous;
    int64_t bytes[];
};

/* Blocks grow with the arena, so that a tiny suite stays tiny. */
static bool arena_grow(tc_arena *arena, size_t needed) {
    size_t size = arena->size < LARGEST_BLOCK ? arena->size + SMALLEST_BLOCK : LARGEST_BLOCK;
    if (size < needed)
        size = needed;
    struct tc_arena_block *block = tc_alloc(1, sizeof *block + size);
    if (!block)
        return false;
    block->previous = arena->blocks;
    *arena = (tc_arena){block, (char *)block->bytes, size, arena->size + size};
    return true;
}

void *tc_arena_alloc(tc_arena *arena, size_t size) {
    if (size > SIZE_MAX / 2) {
        tc_out_of_memory();
        return NULL;
    }
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if ((size > arena->left || !arena->next) && !arena_grow(arena, size))
        return NULL;
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

tc_str tc_arena_copy(tc_arena *arena, tc_str str) {
    char *copy = str.len ? tc_arena_alloc(arena, str.len + 1) : NULL;
    return copy ? tc_str_make(memcpy(copy, str.ptr, str.len), str.len) : TC_STR("");
}

void tc_arena_free(tc_arena *arena) {
    /* The arena itself may live in one of its blocks. */
    struct tc_arena_block *block = arena->blocks;
    *arena = (tc_arena){0};
    while (block) {
        struct tc_arena_block *previous = block->previous;
        free(block);
        block = previous;
    }
}
