/* --merge-reruns: holds suites back, and folds later runs of a test into attempts of the first. */
#ifndef CORE_CONVERT_RERUNS_H
#define CORE_CONVERT_RERUNS_H

#include <testconv/build.h>

struct reruns;

/* Merged suites are built through `target`, with the functions of build.h. Their output is spooled
 * like any other, they raise no notices, and closing one sends it straight to the writers. */
struct reruns *reruns_new(tc_source *target);
/* Copies from a closed suite, which the caller then frees. */
void reruns_add(struct reruns *reruns, const tc_suite *suite);
/* Closes the merged suites, in the order in which they first came. */
void reruns_finish(struct reruns *reruns);
/* Does not touch suites. Accepts NULL. */
void reruns_free(struct reruns *reruns);

#endif
