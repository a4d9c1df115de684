/* What the command says on standard error: messages, the progress bar and the closing count. */
#ifndef CORE_CLI_STATUS_H
#define CORE_CLI_STATUS_H

#include <testconv/convert.h>

/* Starts as all zeros. It is the `data` of the two callbacks. */
struct status {
    bool always_count; /* give the closing count even for one log */
    bool bar_wanted, bar_shown;
    tc_time started, drawn;
};

/* Returns false, for `return` lines. */
bool status_complain(const char *format, ...) TC_PRINTF(1);
void status_on_message(void *status, const char *message);
void status_on_progress(void *status, const tc_progress *progress, bool done);

#endif
