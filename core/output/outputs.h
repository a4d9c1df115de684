/* All the writers of one conversion. Live ones run on the reading thread, the rest on a worker. */
#ifndef CORE_OUTPUT_OUTPUTS_H
#define CORE_OUTPUT_OUTPUTS_H

#include <stdatomic.h>
#include <testconv/convert.h>

#include "output/target.h"
#include "output/worker.h"

struct outputs {
    const tc_context *context;
    struct output *first;
    struct output *tee;
    struct worker worker;
    tc_run *run; /* the one that the worker's writers are in */
    bool any_live;
    atomic_bool failed;
};

void outputs_init(struct outputs *outputs, const tc_context *context);
/* Opens `path`, or with `fn` uses that, and begins the writer. A NULL writer makes the tee. */
bool outputs_add(struct outputs *outputs, const tc_writer *writer, const char *path,
                 tc_chunk_fn *fn, void *data);
bool outputs_write_to(const struct outputs *outputs, const struct stat *file);
/* Whether a report will take the place of this file. */
bool outputs_replaces(const struct outputs *outputs, const struct stat *file);

/* These two take over the run and the suite. */
void outputs_send_run(struct outputs *outputs, tc_run *run);
void outputs_send_suite(struct outputs *outputs, tc_suite *suite);
void outputs_send_notice(struct outputs *outputs, const tc_suite *suite, const tc_case *test);
void outputs_send_tee(struct outputs *outputs, tc_str bytes);
/* Pushes what has been written to pipes and terminals. */
void outputs_flush(struct outputs *outputs);

/* Gives up. Only the first message reaches the user. Any thread may call these two. */
void outputs_fail(struct outputs *outputs, const char *format, ...) TC_PRINTF(2);
/* Collects this thread's fault, if any, and says whether all is still well. */
bool outputs_check(struct outputs *outputs);

/* Ends the writers and, if all of them succeeded, puts the reports in place. */
bool outputs_finish(struct outputs *outputs, const tc_totals *totals);
void outputs_release(struct outputs *outputs);

#endif
