/* Lists the files under some paths, one at a time, in natural order. */
#ifndef CORE_INPUT_WALK_H
#define CORE_INPUT_WALK_H

#include <sys/stat.h>

#include "input/entry.h"

/* What to walk. Any number of walks may share it. */
struct walk_plan {
    const tc_context *context;
    const char *const *paths;
    size_t count;
    /* Whether something met in a folder is to be left out. Links and devices always are. */
    bool (*passes_over)(void *data, const struct entry *entry, const struct stat *status);
    void *data;
};

/* Set `plan`, and zero the rest. */
struct walk {
    const struct walk_plan *plan;
    size_t next_path;
    struct folder *folder; /* the innermost one that is open */
    tc_buf path;
};

/* Starts as all zeros, and serves for one file after another. */
struct walk_file {
    struct entry entry;
    const char *path; /* "-" is standard input */
    int error;        /* an errno if it is missing, or a folder that cannot be listed */
    struct stat status;
    tc_buf room;
};

/* False at the end. */
bool walk_next(struct walk *walk, struct walk_file *file);
void walk_free(struct walk *walk);
void walk_file_free(struct walk_file *file);
/* stat(), with "-" for standard input. Returns 0 or an errno. */
int path_stat(const char *path, struct stat *status);

#endif
