/* Turning -t, -o and the defaults into a conversion's outputs. */
#ifndef CORE_CLI_PLAN_H
#define CORE_CLI_PLAN_H

#include "cli/arguments.h"

struct plan {
    bool looks_back; /* every output sums up old runs */
    bool uses_stdout;
};

/* False after a message. */
bool plan_outputs(struct plan *plan, const struct arguments *arguments, const tc_context *context,
                  tc_conversion *conversion);

/* --out-dir. */
tc_outcome plan_convert_each(const struct arguments *arguments, const tc_context *context);

#endif
