/* Allocation, and the per-thread record of what has run out. */
#include "base/fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static _Thread_local bool pending;
static _Thread_local char message[512];

void fault_raise(const char *format, ...) {
    if (pending)
        return;
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    pending = true;
}

const char *fault_take(void) {
    if (!pending)
        return NULL;
    pending = false;
    return message;
}

void tc_out_of_memory(void) { fault_raise("out of memory"); }

static void *checked(void *memory) {
    if (!memory)
        tc_out_of_memory();
    return memory;
}

void *tc_alloc(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *tc_realloc(void *memory, size_t count, size_t size) {
    return checked(reallocarray(memory, count ? count : 1, size ? size : 1));
}
