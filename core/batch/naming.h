/* Names the reports of an --out-dir job. A report's path is its log's path plus an extension, so
 * it depends on no other log, and a resumed job finds it again.
 *
 * Where that alone could give two logs one name, a mark that starts with "~" is added. A "~" in a
 * name is doubled, so no log's own name looks marked. */
#ifndef CORE_BATCH_NAMING_H
#define CORE_BATCH_NAMING_H

#include "batch/roots.h"

struct naming {
    const struct roots *roots;
    const tc_str *extensions; /* one for each format, without the dot */
    size_t count;
};

/* The names met in one file's archives, which may repeat. Starts as all zeros. */
struct repeats {
    uint64_t *bits;
    uint64_t count;
};

/* Appends the relative path of the entry's reports, without an extension. It never leads upwards.
 * Call it for each member in turn. False if memory is short. */
bool naming_stem(const struct naming *naming, const struct entry *entry, struct repeats *repeats,
                 tc_buf *stem);
/* The path without the ending of a report or of an archive's folder; empty if it has neither. */
tc_str naming_without_ending(const struct naming *naming, tc_str path);
void repeats_free(struct repeats *repeats);

#endif
