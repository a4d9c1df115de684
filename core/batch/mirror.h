/* The tree of reports that an --out-dir job writes. Once it is open, any thread may use it. */
#ifndef CORE_BATCH_MIRROR_H
#define CORE_BATCH_MIRROR_H

#include <sys/stat.h>

#include "batch/naming.h"

/* Set `context`, `formats` and `naming.count`, and zero the rest. */
struct mirror {
    const tc_context *context;
    const char *const *formats;
    struct naming naming;
    struct roots roots;
    tc_buf folder; /* absolute, and ending in "/" */
    struct stat status;
};

/* Checks the formats and makes the folder. False after a message or a fault. */
bool mirror_open(struct mirror *mirror, const char *const *paths, size_t count, const char *folder);
/* For a walk_plan: our own reports, and what is walked as an input in its own right. */
bool mirror_passes_over(void *mirror, const struct entry *entry, const struct stat *status);
/* Whether the log with this stem has a report in each format. */
bool mirror_has_reports(const struct mirror *mirror, tc_str stem);
/* A conversion that writes those reports, or NULL after a message or a fault. */
tc_conversion *mirror_new_conversion(const struct mirror *mirror, tc_str stem);
void mirror_free(struct mirror *mirror);

#endif
