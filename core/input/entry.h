/* A file that was named, or met in a folder or an archive, and whether the user wants it. */
#ifndef CORE_INPUT_ENTRY_H
#define CORE_INPUT_ENTRY_H

#include <testconv/convert.h>

struct entry {
    const char *name;            /* for people: "nightly/logs.tar/build-2.log" */
    size_t input;                /* the position of the path that led here */
    size_t input_length;         /* how much of the name is that path */
    const struct entry *archive; /* the one that holds it, or NULL */
};

static inline bool path_is_stdin(const char *path) { return strcmp(path, "-") == 0; }
static inline const char *path_name(const char *path) {
    return path_is_stdin(path) ? "stdin" : path;
}

/* Whether the user gave its path, and so expects a test log. */
static inline bool entry_is_named(const struct entry *entry) {
    return !entry->name[entry->input_length];
}

/* By --exclude and --include. A named file is always wanted. */
bool entry_is_excluded(const struct entry *entry, const tc_context *context);
bool entry_is_included(const struct entry *entry, const tc_context *context);

#endif
