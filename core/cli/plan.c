/* Turning -t, -o and the defaults into a conversion's outputs. */
#include "cli/plan.h"

#include <unistd.h>

/* The only formats that the core knows by name. */
static const char default_report[] = "junit", default_display[] = "console";

static const tc_writer *writer_find(const tc_context *context, const char *name) {
    const tc_format *format = tc_context_find_format(context, tc_str_from(name));
    return format ? format->writer : NULL;
}

static bool plan_add(struct plan *plan, const tc_context *context, tc_conversion *conversion,
                     const char *format, const char *path) {
    if (strcmp(path, "/dev/stdout") == 0)
        path = "-";
    plan->uses_stdout |= strcmp(path, "-") == 0;
    if (!format && strcmp(path, "-") == 0)
        format = isatty(STDOUT_FILENO) ? default_display : default_report;
    const tc_writer *writer = format ? writer_find(context, format) : NULL;
    plan->looks_back &= writer && writer->flags & TC_WRITER_LOOKS_BACK;
    return tc_conversion_add_output(conversion, format, path);
}

/* Takes "FORMAT:" off `*output`. A word of letters before a colon is meant as one, known or not. */
static const char *output_take_format(const tc_context *context, const char **output, char *room,
                                      size_t size) {
    tc_str name;
    if (!tc_str_cut(tc_str_make(*output, strlen(*output)), TC_STR(":"), &name, NULL) || !name.len ||
        (!tc_context_find_format(context, name) &&
         strspn(*output, "abcdefghijklmnopqrstuvwxyz") != name.len))
        return NULL;
    *output += name.len + 1;
    snprintf(room, size, "%.*s", TC_ARG(name));
    return room;
}

bool plan_outputs(struct plan *plan, const struct arguments *arguments, const tc_context *context,
                  tc_conversion *conversion) {
    const char *to = arguments->formats.count ? arguments->formats.items[0] : NULL;
    const tc_writer *to_writer = to ? writer_find(context, to) : NULL;
    bool to_used = false;
    *plan = (struct plan){.looks_back = true, .uses_stdout = arguments->tee};
    for (size_t at = 0; at < arguments->outputs.count; at++) {
        char room[128];
        const char *path = arguments->outputs.items[at];
        const char *format = output_take_format(context, &path, room, sizeof room);
        /* In "-t console -o report.xml", the live display is not meant for the file. */
        bool to_is_display = to_writer && to_writer->notice && tc_context_format_for(context, path);
        if (!format && !to_is_display) {
            format = to;
            to_used = true;
        }
        if (!plan_add(plan, context, conversion, format, path))
            return false;
    }
    if (((to && !to_used) || (!arguments->outputs.count && !arguments->tee)) &&
        !plan_add(plan, context, conversion, to, "-"))
        return false;
    plan->looks_back &= to || arguments->outputs.count;
    if (arguments->tee)
        return tc_conversion_tee(conversion);
    if (plan->uses_stdout || plan->looks_back || arguments->quiet)
        return true;
    return plan_add(plan, context, conversion, default_display, "-");
}

tc_outcome plan_convert_each(const struct arguments *arguments, const tc_context *context) {
    const char *junit = default_report;
    const struct words formats =
        arguments->formats.count ? arguments->formats : (struct words){&junit, 1};
    return tc_convert_each(context, arguments->inputs.items, arguments->inputs.count, formats.items,
                           formats.count, arguments->out_dir);
}
