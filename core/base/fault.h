/* Lack of memory or temporary space, remembered per thread until a conversion collects it. This is
 * what spares plugins from reporting each failed allocation. */
#ifndef CORE_BASE_FAULT_H
#define CORE_BASE_FAULT_H

#include <testconv/base.h>

/* Keeps the first message only. */
void fault_raise(const char *format, ...) TC_PRINTF(1);
/* The pending message, or NULL. Clears it; the text lasts until the next fault_raise. */
const char *fault_take(void);

#endif
