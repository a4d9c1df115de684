/* Puts reports in the output folder, and nowhere else. */
#include "batch/mirror.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#include "convert/context.h"
#include "convert/conversion.h"

static bool is_taken(const tc_str *extensions, size_t count, tc_str extension) {
    while (count && !tc_str_equal(extensions[count - 1], extension))
        count--;
    return count;
}

/* A format's first extension or, if it has none to itself, its name. */
static bool choose_extensions(struct mirror *mirror) {
    size_t count = mirror->naming.count;
    tc_str *extensions = tc_arena_alloc(&mirror->roots.arena, (count + 1) * sizeof *extensions);
    mirror->naming.extensions = extensions;
    for (size_t i = 0; extensions && i < count; i++) {
        const tc_writer *writer = context_find_writer(mirror->context, mirror->formats[i]);
        if (!writer)
            return false;
        tc_str_cut(tc_str_from(writer->extensions), TC_STR("|"), &extensions[i], NULL);
        if (!extensions[i].len || is_taken(extensions, i, extensions[i]))
            extensions[i] = tc_str_from(writer->name);
        if (is_taken(extensions, i, extensions[i]))
            return context_report(mirror->context,
                                  "two formats would write .%s files; leave one out", writer->name);
    }
    return extensions;
}

/* Makes each folder that ends at a slash after `from`. With `strict`, a link is no folder. */
static bool make_folders(const struct mirror *mirror, tc_buf *path, size_t from, bool strict) {
    const char *name = tc_buf_cstr(path);
    for (size_t at = from + 1; at < path->len; at++) {
        if (path->ptr[at] != '/')
            continue;
        path->ptr[at] = '\0';
        struct stat status;
        int (*look)(const char *, struct stat *) = strict ? lstat : stat;
        if (look(name, &status) && ((mkdir(name, 0777) && errno != EEXIST) || look(name, &status)))
            return context_report(mirror->context, "%s: cannot make this folder: %s", name,
                                  strerror(errno));
        if (!S_ISDIR(status.st_mode))
            return context_report(mirror->context, "%s: is %s, where reports need a folder", name,
                                  S_ISLNK(status.st_mode) ? "a link" : "a file");
        path->ptr[at] = '/';
    }
    return true;
}

bool mirror_open(struct mirror *mirror, const char *const *paths, size_t count,
                 const char *folder) {
    char real[PATH_MAX];
    mirror->naming.roots = &mirror->roots;
    if (!choose_extensions(mirror) || !roots_resolve(&mirror->roots, paths, count) ||
        !tc_buf_printf(&mirror->folder, "%s/", folder) ||
        !make_folders(mirror, &mirror->folder, 0, false))
        return false;
    if (!realpath(folder, real) || stat(real, &mirror->status))
        return context_report(mirror->context, "%s: cannot use this folder: %s", folder,
                              strerror(errno));
    mirror->folder.len = 0;
    return tc_buf_printf(&mirror->folder, "%s/", strcmp(real, "/") == 0 ? "" : real);
}

/* Where reports lie among the inputs, a report is a file that is named after another. */
static bool is_report(const struct mirror *mirror, tc_str place) {
    if (!tc_str_eat(&place, tc_buf_str(&mirror->folder)))
        return false;
    tc_str stem = naming_without_ending(&mirror->naming, place);
    tc_buf log = {0};
    struct stat status;
    bool found = stem.len &&
                 tc_buf_printf(&log, "%.*s%.*s", TC_ARG(mirror->roots.common), TC_ARG(stem)) &&
                 stat(tc_buf_cstr(&log), &status) == 0 && S_ISREG(status.st_mode);
    tc_buf_free(&log);
    return found;
}

bool mirror_passes_over(void *data, const struct entry *entry, const struct stat *status) {
    const struct mirror *mirror = data;
    if (status->st_dev == mirror->status.st_dev && status->st_ino == mirror->status.st_ino)
        return true;
    tc_buf place = {0};
    roots_locate(&mirror->roots, entry, &place);
    bool passed_over = is_report(mirror, tc_buf_str(&place));
    if (S_ISDIR(status->st_mode))
        tc_buf_append(&place, TC_STR("/"));
    passed_over = passed_over || roots_have(&mirror->roots, tc_buf_str(&place));
    tc_buf_free(&place);
    return passed_over;
}

static bool name_report(const struct mirror *mirror, tc_str stem, size_t format, tc_buf *path) {
    path->len = 0;
    return tc_buf_printf(path, "%.*s%.*s.%.*s", TC_ARG(mirror->folder), TC_ARG(stem),
                         TC_ARG(mirror->naming.extensions[format]));
}

bool mirror_has_reports(const struct mirror *mirror, tc_str stem) {
    tc_buf path = {0};
    bool found = true;
    for (size_t i = 0; found && i < mirror->naming.count; i++) {
        struct stat status;
        found = name_report(mirror, stem, i, &path) && lstat(tc_buf_cstr(&path), &status) == 0 &&
                S_ISREG(status.st_mode);
    }
    tc_buf_free(&path);
    return found;
}

/* An input folder above the output folder does not count: its walk leaves that folder out. */
static bool is_among_inputs(const struct mirror *mirror, tc_str path) {
    bool found = roots_have(&mirror->roots, path);
    for (; !found && path.len >= mirror->folder.len; path.len--)
        found = path.ptr[path.len - 1] == '/' && roots_have(&mirror->roots, path);
    return found;
}

static bool may_write(const struct mirror *mirror, tc_buf *path) {
    const char *name = tc_buf_cstr(path);
    struct stat status;
    if (lstat(name, &status))
        return true;
    if (!S_ISREG(status.st_mode))
        return context_report(mirror->context, "%s: is no plain file, and is not replaced", name);
    return !is_among_inputs(mirror, tc_buf_str(path)) ||
           context_report(mirror->context,
                          "%s: lies among the inputs, and is not replaced; give --skip-existing "
                          "or another --out-dir",
                          name);
}

tc_conversion *mirror_new_conversion(const struct mirror *mirror, tc_str stem) {
    tc_conversion *conversion = tc_conversion_new(mirror->context);
    if (!conversion)
        return NULL;
    conversion_stay_on_thread(conversion);
    tc_buf path = {0};
    bool ready = true;
    for (size_t i = 0; ready && i < mirror->naming.count; i++)
        ready = name_report(mirror, stem, i, &path) &&
                (i || make_folders(mirror, &path, mirror->folder.len, true)) &&
                may_write(mirror, &path) &&
                tc_conversion_add_output(conversion, mirror->formats[i], tc_buf_cstr(&path));
    tc_buf_free(&path);
    if (conversion_is_alive(conversion) && ready)
        return conversion;
    tc_conversion_abandon(conversion);
    return NULL;
}

void mirror_free(struct mirror *mirror) {
    tc_buf_free(&mirror->folder);
    roots_free(&mirror->roots);
}
