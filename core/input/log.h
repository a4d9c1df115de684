/* One unpacked log, from its bytes to the readers that win it. */
#ifndef CORE_INPUT_LOG_H
#define CORE_INPUT_LOG_H

#include <testconv/convert.h>

#include "input/supply.h"

/* Gives the conversion that takes the log, or NULL if there is none. It is asked at most once, and
 * only when there is something to report. */
typedef tc_conversion *log_target_fn(void *data);

enum log_result {
    LOG_CONVERTED,
    LOG_NOT_A_LOG,
    LOG_DAMAGED,
    LOG_UNREPORTED /* through no fault of the log's; a message has said why */
};

struct log;

/* `name` must outlive it. An `optional` log that nobody recognises is no error. May return NULL,
 * which the other functions accept. */
struct log *log_open(const tc_context *context, const char *name, bool optional,
                     log_target_fn *target, void *data);
/* False once more input is of no use. */
bool log_feed(struct log *log, tc_str bytes);
/* Feeds it for as long as that is of use. */
void log_feed_all(struct log *log, struct supply *contents);
/* `damage` says why the bytes stopped short, or is NULL. */
enum log_result log_close(struct log *log, const char *damage);

#endif
