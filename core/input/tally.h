/* Counts what became of the inputs, and tells the context's on_progress. For any thread. */
#ifndef CORE_INPUT_TALLY_H
#define CORE_INPUT_TALLY_H

#include "input/log.h"
#include "input/walk.h"

/* Set `plan`, and zero the rest. The context's lock guards it. */
struct tally {
    const struct walk_plan *plan;
    tc_progress progress;
    uint64_t unreported;
    tc_time next_call;
    bool measured;
};

void tally_add_bytes(struct tally *tally, uint64_t size);
void tally_add_log(struct tally *tally, enum log_result result);
void tally_add_existing(struct tally *tally);
/* Once the other threads are done: whether no file was a test log, or even a damaged one. Then
 * `message` says so. */
bool tally_found_nothing(const struct tally *tally, tc_buf *message);
/* Makes the last call. */
void tally_finish(struct tally *tally);

#endif
