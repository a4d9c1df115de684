/* Reads go.mod files, and looks for a log's files in their folders. */
#include "modules.h"

#include "frame.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SEARCH_DEPTH = 2,  /* folders below the root that may hold further modules */
    ENTRY_LIMIT = 256, /* a folder with more holds logs or data, and is passed over */
    CLIMB_LIMIT = 16   /* folders above the working directory that may hold its go.mod */
};

typedef struct go_module {
    tc_str name;
    tc_str folder; /* relative to the root: empty, or ending in a slash */
} go_module;

static const char *full_path(go_modules *modules, tc_str folder, tc_str rest) {
    modules->path.len = 0;
    tc_buf_printf(&modules->path, "%.*s%.*s%.*s", TC_ARG(tc_buf_str(&modules->root)),
                  TC_ARG(folder), TC_ARG(rest));
    return tc_buf_cstr(&modules->path);
}

static bool is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

/* Adds the module in that folder, if there is one. */
static bool read_module(go_modules *modules, tc_str folder) {
    const char *path = full_path(modules, folder, TC_STR("go.mod"));
    FILE *file = is_file(path) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    char line[1024];
    tc_str name = {0};
    while (name.len == 0 && fgets(line, sizeof line, file)) {
        tc_str rest = tc_str_from(line);
        tc_str_cut(rest, TC_STR("//"), &rest, NULL);
        if (tc_str_equal(tc_str_word(&rest), TC_STR("module")))
            name = tc_str_word(&rest);
    }
    fclose(file);
    if (tc_str_eat(&name, TC_STR("\"")))
        tc_str_cut(name, TC_STR("\""), &name, NULL);
    go_module module = {tc_arena_copy(&modules->text, name), tc_arena_copy(&modules->text, folder)};
    tc_buf_append(&modules->list, tc_str_make((const char *)&module, sizeof module));
    return true;
}

/* Like the go command, this climbs from the working directory. A root that was given is kept. */
static void find_root(go_modules *modules, tc_source *source) {
    if (modules->root.len)
        return;
    const char *given = tc_source_root(source);
    tc_buf_printf(&modules->root, "%s/", given);
    size_t length = modules->root.len;
    for (int climbs = strcmp(given, ".") == 0 ? CLIMB_LIMIT : 0; climbs >= 0; climbs--) {
        if (read_module(modules, TC_STR("")))
            return;
        tc_buf_append(&modules->root, TC_STR("../"));
    }
    modules->root.len = length;
}

/* Any other folder, such as one full of logs, is not worth a search. */
static bool is_source_tree(go_modules *modules, tc_source *source) {
    return modules->list.len || strcmp(tc_source_root(source), ".") != 0 ||
           access(full_path(modules, TC_STR(""), TC_STR("go.work")), F_OK) == 0 ||
           access(full_path(modules, TC_STR(""), TC_STR(".git")), F_OK) == 0;
}

static bool is_crowded(DIR *dir) {
    int entries = 0;
    while (entries <= ENTRY_LIMIT && readdir(dir))
        entries++;
    rewinddir(dir);
    return entries > ENTRY_LIMIT;
}

static void search_below(go_modules *modules, tc_str folder, int depth) {
    DIR *dir = opendir(full_path(modules, folder, TC_STR("")));
    if (!dir)
        return;
    tc_buf child = {0};
    bool crowded = is_crowded(dir);
    for (const struct dirent *entry; !crowded && (entry = readdir(dir));) {
        child.len = 0;
        if (entry->d_name[0] == '.' || entry->d_type == DT_REG ||
            !tc_buf_printf(&child, "%.*s%s/", TC_ARG(folder), entry->d_name))
            continue;
        read_module(modules, tc_buf_str(&child));
        if (depth > 1)
            search_below(modules, tc_buf_str(&child), depth - 1);
    }
    tc_buf_free(&child);
    closedir(dir);
}

static bool holds(const go_module *module, tc_str package) {
    return tc_str_equal(package, module->name) || go_name_is_below(package, module->name);
}

/* The innermost one. Between copies of a module the choice must not depend on readdir's order. */
static const go_module *module_of(const go_modules *modules, tc_str package) {
    const go_module *list = (const go_module *)modules->list.ptr, *best = NULL;
    for (size_t i = 0; i < modules->list.len / sizeof *list; i++)
        if (holds(&list[i], package) && (!best || list[i].name.len > best->name.len ||
                                         (list[i].name.len == best->name.len &&
                                          tc_str_compare(list[i].folder, best->folder) < 0)))
            best = &list[i];
    return best;
}

tc_str go_modules_main(go_modules *modules, tc_source *source, tc_str package) {
    find_root(modules, source);
    const go_module *first = (const go_module *)modules->list.ptr;
    return modules->list.len && first->folder.len == 0 && holds(first, package) ? first->name
                                                                                : TC_STR("");
}

static bool try_file(go_modules *modules, tc_str folder, tc_str file, tc_location *location) {
    if (tc_str_starts(file, TC_STR("/")) || tc_str_starts(file, TC_STR("./")) ||
        tc_str_cut(file, TC_STR("../"), NULL, NULL) || !is_file(full_path(modules, folder, file)))
        return false;
    location->file = tc_str_skip(tc_buf_str(&modules->path), modules->root.len);
    location->rooted = true;
    return true;
}

/* t.Error gives a bare name, the compiler a path from where it ran, and a stack the full path on
 * the machine that built the test. */
static void find_file(go_modules *modules, const go_module *module, tc_str package, tc_str file,
                      tc_location *location) {
    tc_str rest = file;
    for (tc_str after; tc_str_cut(rest, TC_STR("/"), NULL, &after); rest = after)
        if (try_file(modules, module->folder, rest, location))
            return;
    tc_str inside = tc_str_skip(package, module->name.len + 1), from = go_name_above(file);
    if (inside.len && from.len && !tc_str_equal(from, TC_STR(".")))
        return;
    tc_buf folder = {0};
    tc_buf_printf(&folder, "%.*s%.*s%s", TC_ARG(module->folder), TC_ARG(inside),
                  inside.len ? "/" : "");
    try_file(modules, tc_buf_str(&folder), rest, location);
    tc_buf_free(&folder);
}

void go_modules_locate(go_modules *modules, tc_source *source, tc_str package,
                       tc_location *location) {
    find_root(modules, source);
    if (!modules->searched && !module_of(modules, package)) {
        modules->searched = true;
        if (is_source_tree(modules, source))
            search_below(modules, TC_STR(""), SEARCH_DEPTH);
    }
    const go_module *module = module_of(modules, package);
    tc_buf file = {0};
    tc_buf_append(&file, location->file);
    for (size_t i = 0; i < file.len; i++)
        if (file.ptr[i] == '\\')
            file.ptr[i] = '/';
    if (module)
        find_file(modules, module, package, tc_buf_str(&file), location);
    tc_buf_free(&file);
}

void go_modules_free(go_modules *modules) {
    tc_buf_free(&modules->root);
    tc_buf_free(&modules->list);
    tc_buf_free(&modules->path);
    tc_arena_free(&modules->text);
}
