/* Cases with equal classes and names are different tests, told apart by position.
 *
 * The position counts within a suite. Suites with no name cannot be told from each other, so there
 * it counts within a run, which is known only once all is in. */
#ifndef HISTORY_NAMESAKES_H
#define HISTORY_NAMESAKES_H

#include "runs.h"

/* Moves the results of each second and later namesake to a test of their own: "adds (2)". */
void namesakes_split(struct store *store, const struct runs *runs);

#endif
