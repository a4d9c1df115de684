/* Walks folders. Memory follows the folders that are open, not the whole tree. */
#include "input/walk.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

struct folder {
    struct folder *parent;
    size_t path_length;
    struct dirent **names;
    int count, next;
};

int path_stat(const char *path, struct stat *status) {
    return (path_is_stdin(path) ? fstat(STDIN_FILENO, status) : stat(path, status)) ? errno : 0;
}

static int is_child(const struct dirent *child) {
    return strcmp(child->d_name, ".") != 0 && strcmp(child->d_name, "..") != 0;
}

/* Returns 0 or an errno. */
static int enter_folder(struct walk *walk) {
    struct folder *folder = tc_alloc(1, sizeof *folder);
    if (!folder)
        return ENOMEM;
    folder->count = scandir(tc_buf_cstr(&walk->path), &folder->names, is_child, versionsort);
    if (folder->count < 0) {
        int error = errno;
        free(folder);
        if (error == ENOMEM)
            tc_out_of_memory();
        return error;
    }
    folder->parent = walk->folder;
    folder->path_length = walk->path.len - tc_str_ends(tc_buf_str(&walk->path), TC_STR("/"));
    walk->folder = folder;
    return 0;
}

static void leave_folder(struct walk *walk) {
    struct folder *folder = walk->folder;
    for (int i = 0; i < folder->count; i++)
        free(folder->names[i]);
    free(folder->names);
    walk->folder = folder->parent;
    free(folder);
}

/* Moves `walk->path` on to the next file or folder. */
static bool advance(struct walk *walk) {
    while (walk->folder && walk->folder->next == walk->folder->count)
        leave_folder(walk);
    struct folder *folder = walk->folder;
    walk->path.len = folder ? folder->path_length : 0;
    if (folder)
        return tc_buf_append(&walk->path, TC_STR("/")) &&
               tc_buf_append(&walk->path, tc_str_from(folder->names[folder->next++]->d_name));
    return walk->next_path < walk->plan->count &&
           tc_buf_printf(&walk->path, "%s", walk->plan->paths[walk->next_path++]);
}

/* Says whether something that was met in a folder is wanted. */
static bool examine_child(const struct walk_plan *plan, struct walk_file *file) {
    struct stat *status = &file->status;
    if (entry_is_excluded(&file->entry, plan->context))
        return false;
    file->error = lstat(file->path, status) ? errno : 0;
    return file->error || ((S_ISREG(status->st_mode) || S_ISDIR(status->st_mode)) &&
                           !plan->passes_over(plan->data, &file->entry, status));
}

/* Describes `walk->path` in `file`, and says whether that is a file to hand over. */
static bool visit(struct walk *walk, struct walk_file *file) {
    const struct walk_plan *plan = walk->plan;
    size_t input = walk->next_path - 1;
    file->room.len = 0;
    if (!tc_buf_append(&file->room, tc_buf_str(&walk->path)))
        return false;
    file->path = tc_buf_cstr(&file->room);
    file->entry =
        (struct entry){path_name(file->path), input, strlen(path_name(plan->paths[input])), NULL};

    file->status = (struct stat){0};
    if (!walk->folder)
        file->error = path_stat(file->path, &file->status);
    else if (!examine_child(plan, file))
        return false;
    if (!S_ISDIR(file->status.st_mode) || path_is_stdin(file->path))
        return true;
    file->error = enter_folder(walk);
    return file->error;
}

bool walk_next(struct walk *walk, struct walk_file *file) {
    while (advance(walk))
        if (visit(walk, file))
            return true;
    return false;
}

void walk_free(struct walk *walk) {
    while (walk->folder)
        leave_folder(walk);
    tc_buf_free(&walk->path);
}

void walk_file_free(struct walk_file *file) { tc_buf_free(&file->room); }
