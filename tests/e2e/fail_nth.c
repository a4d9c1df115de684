/* For LD_PRELOAD: fails calls of one kind from the Nth on.
 *
 * FAIL_CALLS is "KIND FIRST LAST", where KIND is "allocation", "write" or "file". With FIRST 0
 * nothing fails, and the number of such calls goes to standard error at the end. */
#include <dlfcn.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *kind = "";
static long first, last;
static atomic_long count;

__attribute__((constructor)) static void start(void) {
    char *end, *setting = getenv("FAIL_CALLS");
    if (!setting)
        return;
    first = strtol(setting + strcspn(setting, " "), &end, 10);
    last = strtol(end, NULL, 10);
    kind = setting;
}

__attribute__((destructor)) static void finish(void) {
    if (!first)
        fprintf(stderr, "calls: %ld\n", (long)count);
}

/* These crash or end the process when they get no memory, which no caller can prevent. */
static bool is_fragile(const void *caller) {
    Dl_info info;
    return dladdr(caller, &info) &&
           (strstr(info.dli_fname, "/ld-") || strstr(info.dli_fname, "/libarchive.") ||
            (info.dli_sname && strcmp(info.dli_sname, "xmlGetGlobalState") == 0));
}

static bool must_fail(const char *its_kind, int error, const void *caller) {
    if (*kind != *its_kind)
        return false;
    long number = ++count;
    if (number < first || number > last || is_fragile(caller))
        return false;
    errno = error;
    return true;
}

#define WRAP(its_kind, error, failure, type, name, parameters, ...)                                \
    type name parameters {                                                                         \
        static __typeof__(name) *real;                                                             \
        if (!real)                                                                                 \
            *(void **)&real = dlsym(RTLD_NEXT, #name);                                             \
        const void *caller = __builtin_return_address(0);                                          \
        return must_fail(its_kind, error, caller) ? (failure) : real(__VA_ARGS__);                 \
    }
#define ALLOCATION(...) WRAP("allocation", ENOMEM, NULL, void *, __VA_ARGS__)
#define WRITE(...) WRAP("write", ENOSPC, -1, ssize_t, __VA_ARGS__)
#define FILE_CALL(...) WRAP("file", EIO, -1, __VA_ARGS__)

ALLOCATION(malloc, (size_t size), size)
ALLOCATION(calloc, (size_t items, size_t size), items, size)
ALLOCATION(realloc, (void *memory, size_t size), memory, size)
ALLOCATION(reallocarray, (void *memory, size_t items, size_t size), memory, items, size)
WRITE(write, (int fd, const void *bytes, size_t size), fd, bytes, size)
WRITE(pwrite64, (int fd, const void *bytes, size_t size, off64_t at), fd, bytes, size, at)
FILE_CALL(ssize_t, pread64, (int fd, void *bytes, size_t size, off64_t at), fd, bytes, size, at)
FILE_CALL(int, mkostemp64, (char *pattern, int flags), pattern, flags)
FILE_CALL(int, linkat, (int at, const char *from, int to_at, const char *to, int flags), at, from,
          to_at, to, flags)
FILE_CALL(int, rename, (const char *from, const char *to), from, to)
