/* The buffer functions that only the core needs. */
#ifndef CORE_BASE_BUF_H
#define CORE_BASE_BUF_H

#include <stdarg.h>
#include <testconv/containers.h>

bool buf_vprintf(tc_buf *buf, const char *format, va_list args)
    __attribute__((format(printf, 2, 0)));

#endif
