/* Runs a reader's `prepare` on the writers' thread, when that has time. The reading thread takes a
 * block from the front and the other one from the back, so neither waits for the other until they
 * meet. */
#ifndef CORE_INPUT_LOOKAHEAD_H
#define CORE_INPUT_LOOKAHEAD_H

#include <testconv/convert.h>

#include "output/worker.h"

/* Smaller blocks do not pay for waking a thread. */
enum { LOOKAHEAD_LEAST = 48 << 10 };

struct lookahead;

/* May return NULL, which the other functions accept. */
struct lookahead *lookahead_new(const tc_context *context, struct worker *worker,
                                const tc_reader *reader);
/* `block` must stay as it is until lookahead_end. */
void lookahead_begin(struct lookahead *ahead, tc_str block);
/* What has been prepared for this text, if it is a whole line within the block; else empty. Ask in
 * the order of the lines. */
tc_str lookahead_take(struct lookahead *ahead, tc_str text);
void lookahead_end(struct lookahead *ahead);
void lookahead_free(struct lookahead *ahead);

#endif
