/* A report's file, which is written out of sight and put in place only when whole. */
#include "output/target.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static bool file_is_same(const struct stat *a, const struct stat *b) {
    return a->st_mode && b->st_mode && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* With its final slash; empty for the working directory. */
static tc_str path_folder(const tc_buf *path) {
    const char *slash = path->len ? memrchr(path->ptr, '/', path->len) : NULL;
    return tc_str_make(path->ptr, slash ? (size_t)(slash - path->ptr) + 1 : 0);
}

static tc_str path_base(const tc_buf *path) {
    return tc_str_skip(tc_buf_str(path), path_folder(path).len);
}

/* A link stays a link, even one that leads nowhere yet. The caller has ruled out loops. */
static bool path_follow(tc_buf *path, const char *name) {
    char link[PATH_MAX];
    ssize_t length;
    bool whole = tc_buf_printf(path, "%s", name);
    while (whole && (length = readlink(path->ptr, link, sizeof link)) > 0) {
        path->len = link[0] == '/' ? 0 : path_folder(path).len;
        whole = tc_buf_printf(path, "%.*s", (int)length, link);
    }
    return whole;
}

static bool target_name_temporary(struct target *target) {
    static atomic_uint serial;
    target->temporary.len = 0;
    return tc_buf_printf(&target->temporary, "%.*s.testconv-%ld-%u",
                         TC_ARG(path_folder(&target->path)), (long)getpid(), serial++);
}

/* Where the file system allows it the new file has no name, so that even SIGKILL leaves nothing. */
static int target_open_hidden(struct target *target, const char *name) {
    char folder[PATH_MAX];
    if (target->old.st_mode && access(name, W_OK) != 0)
        return errno;
    if (!path_follow(&target->path, name))
        return ENOMEM;
    snprintf(folder, sizeof folder, "%.*s.", TC_ARG(path_folder(&target->path)));
    if (stat(folder, &target->folder) != 0)
        return errno;
    int *fd = &target->sink.fd;
    if (access("/proc/self/fd", X_OK) == 0)
        *fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    while (*fd < 0) {
        if (!target_name_temporary(target))
            return ENOMEM;
        *fd = open(target->temporary.ptr, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
        if (*fd < 0 && errno != EEXIST) {
            target->temporary.len = 0;
            return errno;
        }
    }
    if (target->old.st_mode)
        fchmod(*fd, target->old.st_mode & 0777);
    return 0;
}

/* Standard output or error if `name` is another name for it, as /dev/stderr is; else -1. */
static int target_find_stream(const struct target *target, const char *name) {
    struct stat stream;
    if (strcmp(name, "-") == 0)
        return STDOUT_FILENO;
    for (int fd = STDERR_FILENO; target->old.st_mode && fd >= STDOUT_FILENO; fd--)
        if (fstat(fd, &stream) == 0 && file_is_same(&stream, &target->old))
            return fd;
    return -1;
}

int target_open(struct target *target, const char *name) {
    *target = (struct target){.sink = {.fd = -1, .name = name}};
    if (!*name)
        return ENOENT;
    if (strcmp(name, "-") != 0 && stat(name, &target->old) != 0 && errno != ENOENT)
        return errno;
    int stream = target_find_stream(target, name), error = 0;
    if (stream >= 0)
        target->sink.fd = fcntl(stream, F_DUPFD_CLOEXEC, 3);
    else if (target->old.st_mode && !S_ISREG(target->old.st_mode))
        target->sink.fd = open(name, O_WRONLY | O_CLOEXEC);
    else
        error = target_open_hidden(target, name);
    if (!error && (target->sink.fd < 0 || fstat(target->sink.fd, &target->file) != 0))
        error = errno;
    target->sink.is_terminal = S_ISCHR(target->file.st_mode) && isatty(target->sink.fd);
    return error;
}

/* Names the file: with its final name if that is free, or else with a temporary one. */
static int target_link(struct target *target) {
    char self[40];
    snprintf(self, sizeof self, "/proc/self/fd/%d", target->sink.fd);
    const char *name = target->path.ptr;
    while (linkat(AT_FDCWD, self, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0) {
        target->temporary.len = 0;
        if (errno != EEXIST)
            return errno;
        if (!target_name_temporary(target))
            return ENOMEM;
        name = target->temporary.ptr;
    }
    return 0;
}

int target_commit(struct target *target) {
    if (!target->path.len)
        return 0;
    int error = target->temporary.len ? 0 : target_link(target);
    /* Network file systems report a failed write only now. */
    if (close(target->sink.fd) != 0 && !error)
        error = errno;
    target->sink.fd = -1;
    if (!error && target->temporary.len && rename(target->temporary.ptr, target->path.ptr) != 0)
        error = errno;
    if (!error)
        target->temporary.len = 0;
    return error;
}

void target_close(struct target *target) {
    if (target->sink.fd >= 0)
        close(target->sink.fd);
    if (target->temporary.len)
        unlink(target->temporary.ptr);
    sink_release(&target->sink);
    tc_buf_free(&target->path);
    tc_buf_free(&target->temporary);
}

bool target_writes_to(const struct target *target, const struct stat *file) {
    return S_ISREG(file->st_mode) &&
           (file_is_same(file, &target->file) || file_is_same(file, &target->old));
}

bool target_collides(const struct target *a, const struct target *b) {
    if (a->path.len && b->path.len)
        return file_is_same(&a->folder, &b->folder) &&
               tc_str_equal(path_base(&a->path), path_base(&b->path));
    return !a->sink.fn && !b->sink.fn && strcmp(a->sink.name, b->sink.name) == 0 &&
           strcmp(a->sink.name, "/dev/null") != 0;
}
