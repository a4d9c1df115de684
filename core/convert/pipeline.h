/* The way from a closed suite to the writers, which conversion.c and source.c share. */
#ifndef CORE_CONVERT_PIPELINE_H
#define CORE_CONVERT_PIPELINE_H

#include "convert/source.h"
#include "model/model.h"
#include "output/outputs.h"

struct tc_conversion {
    const tc_context *context;
    struct outputs outputs;
    struct store store;
    tc_totals totals;
    bool names_inputs;
    bool any_run;      /* the writers have been told of one */
    bool input_failed; /* the outcome is TC_TROUBLE, though the reports are written */
    atomic_bool interrupted;
    struct trial *trial;

    struct reruns *reruns; /* with --merge-reruns */
    tc_source *merged;     /* what it builds through */

    struct late_failure {
        tc_str name, message, output;
    } failure; /* from tc_conversion_add_failure; in `arena` */
    tc_arena arena;
};

/* The source that merged suites are built through. It has no reader and no origin. */
tc_source *source_open_merged(tc_conversion *conversion);
/* Lets its suites join the latest run, if there has been one, instead of starting another. */
void origin_join_run(struct origin *origin);
/* Adds a suite with one synthetic error case to the origin's run. */
void origin_add_error(struct origin *origin, tc_str name, tc_str message, tc_str output);

/* These take over the run, and the settled suite. */
void conversion_take_run(tc_conversion *conversion, tc_run *run);
void conversion_take_suite(tc_conversion *conversion, tc_suite *suite, bool is_merged);

#endif
