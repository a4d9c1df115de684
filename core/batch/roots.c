/* Resolves the paths of an --out-dir job's inputs. */
#include "batch/roots.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

/* The path with every link followed but the last, whose name is the one that the user knows. */
static void find_place(const char *path, tc_buf *place) {
    char real[PATH_MAX];
    tc_str whole = tc_str_from(path);
    while (whole.len > 1 && tc_str_ends(whole, TC_STR("/")))
        whole.len--;
    const char *slash = memrchr(whole.ptr, '/', whole.len);
    tc_str folder = tc_str_head(whole, slash ? (size_t)(slash + 1 - whole.ptr) : 0);
    tc_str name = tc_str_skip(whole, folder.len);
    if (tc_str_starts(TC_STR(".."), name)) {
        folder = whole;
        name.len = 0;
    }
    tc_buf_append(place, folder.len ? folder : TC_STR("."));
    if (!realpath(tc_buf_cstr(place), real)) {
        /* A missing input, which needs only a place of its own. */
        name = whole;
        if (!realpath(".", real))
            real[0] = '\0';
    }
    place->len = 0;
    tc_buf_printf(place, "%s/%.*s", strcmp(real, "/") == 0 ? "" : real, TC_ARG(name));
}

/* Returns a copy that lasts, or the empty string. */
static tc_str remember(struct roots *roots, tc_buf *place) {
    tc_str copy = tc_arena_copy(&roots->arena, tc_buf_str(place));
    return copy.len && tc_map_put(&roots->known, copy, roots) ? copy : TC_STR("");
}

static void mark_folder(tc_buf *place, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
        !tc_str_ends(tc_buf_str(place), TC_STR("/")))
        tc_buf_append(place, TC_STR("/"));
}

static void narrow_common(struct roots *roots, tc_str place) {
    tc_str *common = &roots->common;
    if (!common->ptr)
        *common = place;
    while (common->len && !(tc_str_ends(*common, TC_STR("/")) && tc_str_starts(place, *common)))
        common->len--;
}

static bool add_path(struct roots *roots, const char *path, tc_buf *room) {
    room->len = 0;
    if (path_is_stdin(path)) {
        tc_buf_append(room, TC_STR("-"));
    } else {
        find_place(path, room);
        mark_folder(room, path);
    }
    if (roots_have(roots, tc_buf_str(room)))
        return true;
    tc_str place = remember(roots, room);
    roots->paths[roots->count] = path;
    roots->places[roots->count++] = path_is_stdin(path) ? TC_STR("") : place;
    if (!place.len || path_is_stdin(path))
        return place.len;
    narrow_common(roots, place);

    char real[PATH_MAX];
    if (!realpath(path, real))
        return true;
    room->len = 0;
    tc_buf_append(room, tc_str_from(real));
    mark_folder(room, path);
    return roots_have(roots, tc_buf_str(room)) || remember(roots, room).len;
}

bool roots_resolve(struct roots *roots, const char *const *paths, size_t count) {
    roots->paths = tc_arena_alloc(&roots->arena, (count + 1) * sizeof *roots->paths);
    roots->places = tc_arena_alloc(&roots->arena, (count + 1) * sizeof *roots->places);
    bool resolved = roots->paths && roots->places;
    tc_buf room = {0};
    for (size_t i = 0; resolved && i < count; i++)
        resolved = add_path(roots, paths[i], &room);
    tc_buf_free(&room);
    return resolved;
}

bool roots_locate(const struct roots *roots, const struct entry *entry, tc_buf *place) {
    const char *below = entry->name + entry->input_length;
    return tc_buf_printf(place, "%.*s%s", TC_ARG(roots->places[entry->input]),
                         below + (*below == '/'));
}

bool roots_have(const struct roots *roots, tc_str place) {
    return tc_map_get(&roots->known, place);
}

void roots_free(struct roots *roots) {
    tc_map_free(&roots->known);
    tc_arena_free(&roots->arena);
}
