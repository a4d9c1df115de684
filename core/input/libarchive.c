/* Loads libarchive, once for the process. */
#include "input/libarchive.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

/* The name that every 3.x release has had. */
#define LIBRARY "libarchive.so.13"

static struct libarchive loaded;

static void load(void) {
#define LIBARCHIVE_SYMBOL(name) {"archive_" #name, &loaded.name},
    static const struct {
        const char *name;
        void *field;
    } SYMBOLS[] = {LIBARCHIVE_FUNCTIONS(LIBARCHIVE_SYMBOL)};
    static char error[160];

    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    for (size_t i = 0; i < sizeof SYMBOLS / sizeof *SYMBOLS; i++) {
        void *function = library ? dlsym(library, SYMBOLS[i].name) : NULL;
        if (!function) {
            snprintf(error, sizeof error, "%s", dlerror());
            loaded.error = error;
            return;
        }
        memcpy(SYMBOLS[i].field, &function, sizeof function);
    }
    loaded.utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

const struct libarchive *libarchive_load(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return &loaded;
}
