/* tc_context_set: checking and storing each setting. */
#include <iconv.h>
#include <sys/stat.h>

#include "convert/context.h"
#include "plugins/options.h"

static bool list_append(tc_context *context, struct setting **list, const char *value) {
    while (*list)
        list = &(*list)->next;
    if ((*list = tc_arena_alloc(&context->arena, sizeof **list)))
        (*list)->value = value;
    return true;
}

static bool set_from(tc_context *context, const char *value) {
    return (context->from = context_find_reader(context, value)) != NULL;
}

static bool set_option(tc_context *context, const char *value) {
    return option_check(context, value) && list_append(context, &context->options, value);
}

static bool set_property(tc_context *context, const char *value) {
    if (!strchr(value, '=') || value[0] == '=')
        return context_report(context, "property \"%s\" is not KEY=VALUE", value);
    return list_append(context, &context->properties, value);
}

static bool set_include(tc_context *context, const char *value) {
    return list_append(context, &context->includes, value);
}

static bool set_exclude(tc_context *context, const char *value) {
    return list_append(context, &context->excludes, value);
}

static bool set_max_output(tc_context *context, const char *value) {
    tc_str text = tc_str_from(value);
    size_t digits = strspn(value, "0123456789");
    static const char *const units[] = {"|B", "k|K|kB|KB|KiB", "m|M|MB|MiB", "g|G|GB|GiB"};
    int unit = 3;
    while (unit >= 0 && choice_find(units[unit], tc_str_skip(text, digits)) < 0)
        unit--;
    int shift = 10 * unit;
    int64_t count;
    if (unit < 0 || !tc_parse_int(tc_str_head(text, digits), &count) || count < 1 ||
        count > INT64_MAX >> shift)
        return context_report(context,
                              "--max-output cannot be \"%s\"; give a size such as 500, "
                              "64K or 2M",
                              value);
    context->max_output = (uint64_t)count << shift;
    return true;
}

static bool set_jobs(tc_context *context, const char *value) {
    int64_t count;
    if (!tc_parse_int(tc_str_from(value), &count) || count < 1 || count > 1024)
        return context_report(context, "--jobs cannot be \"%s\"; give 1 to 1024", value);
    context->jobs = (unsigned)count;
    return true;
}

static bool set_source_root(tc_context *context, const char *value) {
    struct stat folder;
    if (stat(value, &folder) != 0 || !S_ISDIR(folder.st_mode))
        return context_report(context, "%s: --source-root must name a folder", value);
    context->source_root = value;
    return true;
}

static bool set_encoding(tc_context *context, const char *value) {
    iconv_t trial = iconv_open("UTF-8", value);
    if ((intptr_t)trial == -1)
        return context_report(context, "unknown encoding \"%s\"; `iconv -l` lists them", value);
    iconv_close(trial);
    context->encoding = value;
    return true;
}

static bool set_strip_prefix(tc_context *context, const char *value) {
    regex_t *pattern = tc_arena_alloc(&context->arena, sizeof *pattern);
    if (!pattern)
        return false;
    int error = regcomp(pattern, value, REG_EXTENDED);
    if (error) {
        char reason[128];
        regerror(error, pattern, reason, sizeof reason);
        return context_report(context, "--strip-prefix cannot be \"%s\": %s", value, reason);
    }
    if (context->strip_prefix)
        regfree(context->strip_prefix);
    context->strip_prefix = pattern;
    return true;
}

static const struct {
    const char *name;
    bool (*set)(tc_context *context, const char *value);
    size_t flag; /* where there is no `set` */
} settings[] = {
    {"from", set_from, 0},
    {"option", set_option, 0},
    {"property", set_property, 0},
    {"include", set_include, 0},
    {"exclude", set_exclude, 0},
    {"max-output", set_max_output, 0},
    {"jobs", set_jobs, 0},
    {"source-root", set_source_root, 0},
    {"encoding", set_encoding, 0},
    {"strip-prefix", set_strip_prefix, 0},
    {"keep-prefix", NULL, offsetof(tc_context, keep_prefix)},
    {"merge-reruns", NULL, offsetof(tc_context, merge_reruns)},
    {"skip-existing", NULL, offsetof(tc_context, skip_existing)},
};

bool tc_context_set(tc_context *context, const char *name, const char *value) {
    for (size_t at = 0; at < sizeof settings / sizeof *settings; at++) {
        if (strcmp(settings[at].name, name) != 0)
            continue;
        if (!settings[at].set != !value)
            return context_report(context, "\"%s\" takes %s value", name, value ? "no" : "a");
        if (!value) {
            *(bool *)((char *)context + settings[at].flag) = true;
            return true;
        }
        value = context_format(context, "%s", value);
        bool valid = context_check(context) && settings[at].set(context, value);
        return context_check(context) && valid;
    }
    return context_report(context, "there is no setting \"%s\"", name);
}
