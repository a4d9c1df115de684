/* One test, run by run: what the logs say of it, and what their silence means. */
#ifndef HISTORY_TIMELINE_H
#define HISTORY_TIMELINE_H

#include "runs.h"

/* A run in which the test's package appears. */
struct step {
    uint32_t run;
    unsigned flags; /* of the package's visits */
    struct result result;
    enum mark excuse; /* why the test would not be named, if it exists */
};

/* Room for one test at a time. */
struct timeline {
    const struct runs *runs;
    const struct test *test;
    struct step *steps; /* oldest first */
    size_t count;
    bool gone;
    uint32_t *step_of_run; /* for the package's runs only */
};

/* False if memory runs out. Free it in any case. */
bool timeline_init(struct timeline *line, const struct runs *runs);
/* It is quickest to load the tests of a package one after another. */
void timeline_load(struct timeline *line, const struct test *test);
void timeline_free(struct timeline *line);

#endif
