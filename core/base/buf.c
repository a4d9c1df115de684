/* A growing buffer. */
#include "base/buf.h"

#include <stdio.h>
#include <stdlib.h>

/* One byte more stays free, so that tc_buf_cstr cannot fail and drop what the buffer holds. */
static bool buf_reserve(tc_buf *buf, size_t size) {
    if (buf->ptr && size < buf->capacity - buf->len)
        return true;
    if (size > SIZE_MAX / 4 - buf->len) {
        tc_out_of_memory();
        return false;
    }
    size_t capacity = buf->capacity ? buf->capacity * 2 : 56;
    if (capacity <= buf->len + size)
        capacity = buf->len + size + 1;
    char *grown = tc_realloc(buf->ptr, capacity, 1);
    if (!grown)
        return false;
    buf->ptr = grown;
    buf->capacity = capacity;
    return true;
}

void *tc_buf_extend(tc_buf *buf, size_t size) {
    if (!buf_reserve(buf, size))
        return NULL;
    buf->len += size;
    return buf->ptr + buf->len - size;
}

bool tc_buf_append(tc_buf *buf, tc_str bytes) {
    if (!bytes.len)
        return true;
    char *room = tc_buf_extend(buf, bytes.len);
    if (room)
        memcpy(room, bytes.ptr, bytes.len);
    return room != NULL;
}

void tc_buf_take_chunk(void *buf, tc_str chunk) { tc_buf_append(buf, chunk); }

bool buf_vprintf(tc_buf *buf, const char *format, va_list args) {
    for (size_t needed = 0; buf_reserve(buf, needed);) {
        size_t room = buf->capacity - buf->len;
        va_list copy;
        va_copy(copy, args);
        int length = vsnprintf(buf->ptr + buf->len, room, format, copy);
        va_end(copy);
        if (length < 0) {
            tc_out_of_memory();
            break;
        }
        if ((size_t)length < room) {
            buf->len += (size_t)length;
            return true;
        }
        needed = (size_t)length;
    }
    return false;
}

bool tc_buf_printf(tc_buf *buf, const char *format, ...) {
    va_list args;
    va_start(args, format);
    bool done = buf_vprintf(buf, format, args);
    va_end(args);
    return done;
}

const char *tc_buf_cstr(tc_buf *buf) {
    if (!buf_reserve(buf, 0))
        return "";
    buf->ptr[buf->len] = '\0';
    return buf->ptr;
}

void tc_buf_free(tc_buf *buf) {
    free(buf->ptr);
    *buf = (tc_buf){0};
}
