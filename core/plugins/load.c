/* Finding plugin files and opening them: the only user of libltdl. */
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <ltdl.h>
#include <stdlib.h>

#include "convert/context.h"
#include "plugins/registry.h"

/* libltdl has no locking of its own. */
static pthread_mutex_t ltdl_lock = PTHREAD_MUTEX_INITIALIZER;

/* Modules stay loaded: libraries such as libxml2 leave thread-exit handlers behind. */
static const char *module_open(tc_context *context, const char *path) {
    static int start_errors = -1;
    if (start_errors < 0)
        start_errors = lt_dlinit();
    if (start_errors)
        return "libltdl cannot start";
    /* Left to itself, libltdl says "file not found" whatever went wrong, and binds lazily, so that
     * a missing symbol would end the process in mid-conversion. */
    if (!dlopen(path, RTLD_NOW | RTLD_LOCAL)) {
        tc_str reason = tc_str_from(dlerror());
        if (tc_str_eat(&reason, tc_str_from(path)))
            tc_str_eat(&reason, TC_STR(": "));
        bool is_module = tc_str_ends(tc_str_from(path), TC_STR(".so"));
        return context_format(context, "%.*s%s", TC_ARG(reason),
                              is_module ? "" : "; a plugin is a .so file, built with cc -shared");
    }
    lt_dlhandle module = lt_dlopen(path);
    if (!module)
        return "libltdl cannot open it";
    const tc_plugin *plugin = lt_dlsym(module, "testconv_plugin");
    if (!plugin)
        return "it is not a testconv plugin: it lacks the symbol that TC_PLUGIN defines";
    return registry_add(context, plugin, path);
}

static bool load_conclude(tc_context *context, const char *path, const char *reason) {
    if (context_check(context) && reason)
        context_report(context, "%s: cannot load this plugin: %s", path, reason);
    return context_check(context) && !reason;
}

bool tc_context_add_plugin(tc_context *context, const tc_plugin *plugin, const char *name) {
    return load_conclude(context, name, registry_add(context, plugin, name));
}

bool tc_context_load_plugin(tc_context *context, const char *path) {
    char absolute[PATH_MAX];
    const char *reason = realpath(path, absolute) ? NULL : strerror(errno);
    if (!reason) {
        pthread_mutex_lock(&ltdl_lock);
        errno = 0;
        reason = module_open(context, absolute);
        /* That is no fault of this plugin's, so going on without it would be wrong. */
        if (reason && errno == ENOMEM)
            tc_out_of_memory();
        pthread_mutex_unlock(&ltdl_lock);
    }
    return load_conclude(context, path, reason);
}

static int entry_is_module(const struct dirent *entry) {
    return entry->d_name[0] != '.' && tc_str_ends(tc_str_from(entry->d_name), TC_STR(".so"));
}

static int entry_compare(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool folder_load(tc_context *context, const char *folder) {
    struct dirent **entries;
    int count = scandir(folder, &entries, entry_is_module, entry_compare);
    if (count < 0)
        return context_report(context, "%s: cannot read this plugin folder: %s", folder,
                              strerror(errno));
    for (int at = 0; at < count; at++) {
        tc_context_load_plugin(context,
                               context_format(context, "%s/%s", folder, entries[at]->d_name));
        free(entries[at]);
    }
    free(entries);
    return true;
}

bool tc_context_load_defaults(tc_context *context) {
    tc_str rest = tc_str_from(getenv("TESTCONV_PLUGIN_PATH")), folder;
    while (rest.len) {
        /* An empty entry does not mean the working directory, as it would in PATH. */
        tc_str_cut(rest, TC_STR(":"), &folder, &rest);
        if (folder.len)
            folder_load(context, context_format(context, "%.*s", TC_ARG(folder)));
    }
    Dl_info library;
    char path[PATH_MAX];
    if (!dladdr(&ltdl_lock, &library) || !realpath(library.dli_fname, path))
        return context_report(context, "cannot find the library's own folder");
    *strrchr(path, '/') = '\0';
    return folder_load(context, context_format(context, "%s/" PLUGIN_FOLDER, path)) &&
           context_check(context);
}
