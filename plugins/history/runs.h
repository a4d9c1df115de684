/* Inputs, gathered into runs and put in order of time. */
#ifndef HISTORY_RUNS_H
#define HISTORY_RUNS_H

#include "store.h"

/* What makes one run: the choices of history.run. */
enum grouping { GROUP_INPUT, GROUP_FOLDER, GROUP_TOP };

struct run {
    tc_str name;       /* the path of its input, folder or archive */
    tc_str short_name; /* without the folder that all runs share */
    tc_str commit;
    tc_time start;
    bool damaged;            /* one of its inputs is, so any test may be missing */
    uint64_t passed, failed; /* tests, once they are analysed */
};

struct runs {
    struct run *items; /* oldest first */
    size_t count;
    uint32_t *of_input; /* each input's position among them */
};

/* False if memory runs out. The runs borrow their strings from the store. */
bool runs_arrange(struct runs *runs, const struct store *store, enum grouping grouping);
void runs_free(struct runs *runs);

#endif
