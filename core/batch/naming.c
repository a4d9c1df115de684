/* Derives unique and harmless paths from the names of logs. */
#include "batch/naming.h"

#include <inttypes.h>
#include <stdlib.h>

/* An archive's members go in a folder with this extension, which can stand beside the archive. */
#define MEMBERS_EXTENSION "reports"

enum {
    LONGEST_NAME =
        190, /* leaves room under NAME_MAX for marks, an extension and a temporary name */
    REPEAT_WORDS = 1 << 17
};

/* FNV-1a. It ends up in file names, so unlike a hash table's it can never be changed or seeded. */
static uint64_t fingerprint(tc_str text) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < text.len; i++)
        hash = (hash ^ (unsigned char)text.ptr[i]) * UINT64_C(0x100000001b3);
    return hash;
}

/* A Bloom filter, so that memory does not grow with the archive. Once in a great many members it
 * takes a new name for a repeat, which costs that name a mark, and always the same one. */
static bool has_met(struct repeats *repeats, tc_str name) {
    uint64_t hash = fingerprint(name) * UINT64_C(0x9e3779b97f4a7c15), bits = 0;
    for (int shift = 11; shift < 47; shift += 6)
        bits |= UINT64_C(1) << (hash >> shift & 63);
    uint64_t *word = &repeats->bits[(hash >> 47) % REPEAT_WORDS];
    bool met = (*word & bits) == bits;
    *word |= bits;
    return met;
}

static bool cut_extension(tc_str *path, tc_str extension) {
    if (path->len <= extension.len || !tc_str_ends(*path, extension) ||
        path->ptr[path->len - extension.len - 1] != '.')
        return false;
    path->len -= extension.len + 1;
    return true;
}

tc_str naming_without_ending(const struct naming *naming, tc_str path) {
    bool found = cut_extension(&path, TC_STR(MEMBERS_EXTENSION));
    for (size_t i = 0; !found && i < naming->count; i++)
        found = cut_extension(&path, naming->extensions[i]);
    return found ? path : TC_STR("");
}

static bool add_name(tc_buf *stem, tc_str name) {
    size_t start = stem->len;
    tc_str rest = name;
    for (tc_str before; tc_str_cut(rest, TC_STR("~"), &before, NULL);) {
        if (!tc_buf_printf(stem, "%.*s~~", TC_ARG(before)))
            return false;
        rest = tc_str_skip(rest, before.len + 1);
    }
    if (!tc_buf_append(stem, rest))
        return false;
    if (stem->len - start <= LONGEST_NAME)
        return true;
    stem->len = start + tc_str_clip(tc_str_skip(tc_buf_str(stem), start), LONGEST_NAME).len;
    return tc_buf_printf(stem, "~%016" PRIx64, fingerprint(name));
}

/* Leaves out each part that would not lead downwards. */
static bool add_path(const struct naming *naming, tc_buf *stem, tc_str path) {
    tc_str name = TC_STR("");
    for (tc_str next; path.len;) {
        tc_str_cut(path, TC_STR("/"), &next, &path);
        if (tc_str_starts(TC_STR(".."), next))
            continue;
        /* The folder "a.xml" must not stand in the way of the report of "a". */
        const char *mark = naming_without_ending(naming, name).len ? "~d" : "";
        if (name.len && !(add_name(stem, name) && tc_buf_printf(stem, "%s/", mark)))
            return false;
        name = next;
    }
    return add_name(stem, name.len ? name : TC_STR("unnamed"));
}

static bool add_entry(const struct naming *naming, const struct entry *entry, tc_buf *stem) {
    const struct roots *roots = naming->roots;
    if (entry->archive)
        return add_entry(naming, entry->archive, stem) &&
               tc_buf_append(stem, TC_STR("." MEMBERS_EXTENSION "/")) &&
               add_path(naming, stem, tc_str_from(entry->name + strlen(entry->archive->name)));
    if (path_is_stdin(roots->paths[entry->input]))
        return tc_buf_printf(stem, "stdin%s", roots->count > 1 ? "~0" : "");
    tc_buf place = {0};
    bool added = roots_locate(roots, entry, &place) &&
                 add_path(naming, stem, tc_str_skip(tc_buf_str(&place), roots->common.len));
    tc_buf_free(&place);
    return added;
}

bool naming_stem(const struct naming *naming, const struct entry *entry, struct repeats *repeats,
                 tc_buf *stem) {
    size_t start = stem->len;
    if (!add_entry(naming, entry, stem))
        return false;
    if (!entry->archive)
        return true;
    if (!repeats->bits && !(repeats->bits = tc_alloc(REPEAT_WORDS, sizeof *repeats->bits)))
        return false;
    repeats->count++;
    return !has_met(repeats, tc_str_skip(tc_buf_str(stem), start)) ||
           tc_buf_printf(stem, "~%" PRIu64, repeats->count);
}

void repeats_free(struct repeats *repeats) {
    free(repeats->bits);
    *repeats = (struct repeats){0};
}
