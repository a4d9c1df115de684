/* Turns a request to stop into an early end of input, so that the reports are still written. */
#ifndef CORE_CLI_SIGNALS_H
#define CORE_CLI_SIGNALS_H

#include <signal.h>
#include <sys/types.h>
#include <testconv/convert.h>

/* From now on SIGINT, SIGTERM and SIGHUP interrupt the conversion, and a closed pipe or a full
 * quota is a failed write instead of a signal. */
void signals_watch(tc_conversion *conversion);
/* Lets go of the conversion, and makes its report red if a signal came. */
void signals_finish(tc_conversion *conversion);

/* The latest signal that asked us to stop, or 0. */
int signals_received(void);
/* Passes such signals on, one that came already included. `target` is as for kill(); 0 ends it. */
void signals_forward(pid_t target);
/* Fills `set` with those that we ignore, but that a child should not. */
void signals_ignored(sigset_t *set);

#endif
