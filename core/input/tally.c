/* Counts the inputs and paces the progress calls. */
#include "input/tally.h"

#include <inttypes.h>
#include <time.h>

#include "convert/context.h"

#define INTERVAL (100 * TC_MILLISECOND)

/* The size of all input, or 0 if some of it is a pipe. */
static uint64_t measure(const struct walk_plan *plan) {
    struct walk walk = {.plan = plan};
    struct walk_file file = {0};
    uint64_t total = 0;
    bool known = true;
    while (known && walk_next(&walk, &file)) {
        bool is_regular = S_ISREG(file.status.st_mode);
        known = is_regular || file.error;
        total += is_regular ? (uint64_t)file.status.st_size : 0;
    }
    walk_file_free(&file);
    walk_free(&walk);
    return known ? total : 0;
}

/* A job that is over before the first interval never pays for measuring. */
static void call_if_due(struct tally *tally) {
    const tc_context *context = tally->plan->context;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    tc_time now = clock.tv_sec * TC_SECOND + clock.tv_nsec;
    if (!context->on_progress || now < tally->next_call)
        return;
    bool is_first = !tally->next_call;
    tally->next_call = now + INTERVAL;
    if (is_first)
        return;
    if (!tally->measured)
        tally->progress.bytes_total = measure(tally->plan);
    tally->measured = true;
    context->on_progress(context->progress_data, &tally->progress, false);
}

static void add(struct tally *tally, uint64_t *counter, uint64_t amount) {
    pthread_mutex_t *lock = tally->plan->context->lock;
    pthread_mutex_lock(lock);
    *counter += amount;
    call_if_due(tally);
    pthread_mutex_unlock(lock);
}

void tally_add_bytes(struct tally *tally, uint64_t size) {
    add(tally, &tally->progress.bytes_done, size);
}

void tally_add_log(struct tally *tally, enum log_result result) {
    uint64_t *const counters[] = {[LOG_CONVERTED] = &tally->progress.converted,
                                  [LOG_NOT_A_LOG] = &tally->progress.not_logs,
                                  [LOG_DAMAGED] = &tally->progress.damaged,
                                  [LOG_UNREPORTED] = &tally->unreported};
    add(tally, counters[result], 1);
}

void tally_add_existing(struct tally *tally) { add(tally, &tally->progress.existing, 1); }

bool tally_found_nothing(const struct tally *tally, tc_buf *message) {
    const tc_progress *progress = &tally->progress;
    const tc_context *context = tally->plan->context;
    if (progress->converted || progress->damaged || progress->existing || tally->unreported)
        return false;
    tc_buf_printf(message, "no test log found among %" PRIu64 " file%s%s", progress->not_logs,
                  progress->not_logs == 1 ? "" : "s",
                  context->includes || context->excludes ? "; check --include and --exclude" : "");
    return true;
}

void tally_finish(struct tally *tally) {
    const tc_context *context = tally->plan->context;
    pthread_mutex_lock(context->lock);
    if (context->on_progress)
        context->on_progress(context->progress_data, &tally->progress, true);
    pthread_mutex_unlock(context->lock);
}
