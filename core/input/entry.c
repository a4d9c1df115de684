/* Matches entries against --include and --exclude. */
#include "input/entry.h"

#include <fnmatch.h>

#include "convert/context.h"

/* A glob may match the file, or a folder or archive on the way to it from the input. One with a
 * slash may spell out the input's own path as well. */
static bool matches(const struct entry *entry, const char *glob) {
    bool has_slash = strchr(glob, '/');
    if (has_slash && fnmatch(glob, entry->name, FNM_LEADING_DIR) == 0)
        return true;
    for (const char *rest = entry->name + entry->input_length; rest; rest = strchr(rest, '/')) {
        rest += *rest == '/';
        if (fnmatch(glob, rest, FNM_LEADING_DIR | (has_slash ? 0 : FNM_PATHNAME)) == 0)
            return true;
    }
    return false;
}

static bool matches_any(const struct entry *entry, const struct setting *globs) {
    while (globs && !matches(entry, globs->value))
        globs = globs->next;
    return globs;
}

bool entry_is_excluded(const struct entry *entry, const tc_context *context) {
    return !entry_is_named(entry) && matches_any(entry, context->excludes);
}

bool entry_is_included(const struct entry *entry, const tc_context *context) {
    return entry_is_named(entry) || !context->includes || matches_any(entry, context->includes);
}
