/* The allocator that yajl is given. */
#include "json_heap.h"

#include <stdlib.h>
#include <testconv/base.h>

#define SLOT_COUNT(heap) (sizeof(heap)->blocks / sizeof *(heap)->blocks)

/* The slot that holds `block`, which for NULL is a free one. */
static void **find_slot(json_heap *heap, const void *block) {
    for (size_t i = 0; i < SLOT_COUNT(heap); i++)
        if (heap->blocks[i] == block)
            return &heap->blocks[i];
    tc_out_of_memory();
    longjmp(heap->escape, 1);
}

static void *resize(void *context, void *block, size_t size) {
    json_heap *heap = context;
    void **slot = find_slot(heap, block);
    void *resized = tc_realloc(block, size, 1);
    if (!resized)
        longjmp(heap->escape, 1);
    return *slot = resized;
}

static void *allocate(void *context, size_t size) { return resize(context, NULL, size); }

static void release(void *context, void *block) {
    *find_slot(context, block) = NULL;
    free(block);
}

yajl_alloc_funcs json_heap_functions(json_heap *heap) {
    return (yajl_alloc_funcs){allocate, resize, release, heap};
}

void json_heap_clear(json_heap *heap) {
    for (size_t i = 0; i < SLOT_COUNT(heap); i++) {
        free(heap->blocks[i]);
        heap->blocks[i] = NULL;
    }
}
