/* Memory for yajl, which follows whatever its allocator returns. So a failed allocation does not
 * return: it jumps out of yajl, and the heap frees what yajl was holding. */
#ifndef COMMON_JSON_HEAP_H
#define COMMON_JSON_HEAP_H

#include <setjmp.h>
#include <yajl/yajl_common.h>

/* Starts as all zeros. */
typedef struct json_heap {
    jmp_buf escape;   /* set it before each call into yajl that may allocate */
    void *blocks[16]; /* a parser holds eight at most */
} json_heap;

yajl_alloc_funcs json_heap_functions(json_heap *heap);
/* Frees every block, and with them the yajl handles made from this heap. */
void json_heap_clear(json_heap *heap);

#endif
