/* What the command says on standard error: messages, the progress bar and the closing count. */
#include "cli/status.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum { BAR_WIDTH = 30 };
static const tc_time bar_delay = 500 * TC_MILLISECOND, bar_interval = 100 * TC_MILLISECOND;

bool status_complain(const char *format, ...) {
    char message[8192];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    /* A message may quote input, and CI runners obey "##[" and "##vso[" anywhere in a line. */
    for (char *mark = message; (mark = strstr(mark, "##")); mark++)
        if (mark[2] == '[' || strncmp(mark + 2, "vso[", 4) == 0)
            mark[1] = ' ';
    fprintf(stderr, "testconv: %s\n", message);
    return false;
}

static void bar_erase(struct status *status) {
    if (status->bar_shown)
        fputs("\r\033[K", stderr);
    status->bar_shown = false;
}

void status_on_message(void *status, const char *message) {
    bar_erase(status);
    status_complain("%s", message);
}

static void bar_draw(struct status *status, const tc_progress *progress) {
    double share = (double)progress->bytes_done / (double)progress->bytes_total;
    share = share < 1 ? share : 1;
    char bar[BAR_WIDTH + 1] = "";
    for (int at = 0; at < BAR_WIDTH; at++)
        bar[at] = at < share * BAR_WIDTH ? '#' : '.';
    fprintf(stderr, "\r[%s] %3d%%  %" PRIu64 " converted\033[K", bar, (int)(share * 100),
            progress->converted);
    status->bar_shown = true;
}

static void count_print(const struct status *status, const tc_progress *progress) {
    char existing[48] = "";
    if (progress->existing)
        snprintf(existing, sizeof existing, ", %" PRIu64 " already done", progress->existing);
    if (status->always_count || progress->not_logs || progress->converted + progress->damaged > 1)
        status_complain("%" PRIu64 " converted, %" PRIu64 " not test logs, %" PRIu64 " damaged%s",
                        progress->converted, progress->not_logs, progress->damaged, existing);
}

void status_on_progress(void *data, const tc_progress *progress, bool done) {
    struct status *status = data;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    tc_time now = clock.tv_sec * TC_SECOND + clock.tv_nsec;
    status->started = status->started ? status->started : now;
    if (done) {
        bar_erase(status);
        count_print(status, progress);
    } else if (now - status->started > bar_delay && now - status->drawn > bar_interval) {
        status->drawn = now;
        if (status->bar_wanted && progress->bytes_total)
            bar_draw(status, progress);
    }
}
