/* Where the inputs of an --out-dir job lie in the file system. */
#ifndef CORE_BATCH_ROOTS_H
#define CORE_BATCH_ROOTS_H

#include "input/entry.h"

/* Starts as all zeros. */
struct roots {
    const char **paths; /* as given, each once */
    tc_str *places;     /* the same, absolute; a folder's ends in "/", standard input's is empty */
    size_t count;
    tc_str common; /* the deepest folder that holds them all, ending in "/" */
    tc_map known;  /* their places and, where those are links, what they lead to */
    tc_arena arena;
};

/* False if memory is short. */
bool roots_resolve(struct roots *roots, const char *const *paths, size_t count);
/* Appends the absolute path of an entry that is in no archive. */
bool roots_locate(const struct roots *roots, const struct entry *entry, tc_buf *place);
/* Whether an input lies at exactly this place. A folder's place ends in "/". */
bool roots_have(const struct roots *roots, tc_str place);
void roots_free(struct roots *roots);

#endif
