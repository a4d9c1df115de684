/* The testconv command. */
#include <errno.h>
#include <malloc.h>
#include <unistd.h>

#include "check/check.h"
#include "cli/command.h"
#include "cli/help.h"
#include "cli/plan.h"
#include "cli/signals.h"
#include "cli/status.h"

static bool arguments_agree(const struct arguments *arguments) {
    if (arguments->out_dir && (arguments->outputs.count || arguments->tee || arguments->command))
        return status_complain("--out-dir takes its formats from -t, and goes with none of -o, "
                               "--tee and a command");
    if (!arguments->out_dir && arguments->formats.count > 1)
        return status_complain("-t can repeat only with --out-dir; use -o FORMAT:FILE for each");
    if (!arguments->inputs.count && !arguments->command && isatty(STDIN_FILENO))
        return status_complain("no input: name a file, pipe a log in, or see --help");
    return true;
}

static tc_outcome convert(const struct arguments *arguments, tc_context *context,
                          struct status *status) {
    struct plan plan;
    tc_conversion *conversion = tc_conversion_new(context);
    if (!conversion || !plan_outputs(&plan, arguments, context, conversion)) {
        tc_conversion_abandon(conversion);
        return TC_TROUBLE;
    }
    status->always_count = plan.looks_back;
    status->bar_wanted &= plan.looks_back || !plan.uses_stdout || !isatty(STDOUT_FILENO);
    signals_watch(conversion);
    if (arguments->inputs.count)
        tc_conversion_read(conversion, arguments->inputs.items, arguments->inputs.count);
    bool started = !arguments->command || command_run(conversion, arguments->command);
    signals_finish(conversion);
    tc_outcome outcome = tc_conversion_finish(conversion, NULL);
    if (!started)
        return TC_TROUBLE;
    return outcome == TC_RED && (arguments->exit_zero || plan.looks_back) ? TC_GREEN : outcome;
}

static bool context_prepare(tc_context *context, const struct arguments *arguments) {
    for (size_t at = 0; at < arguments->plugins.count; at++)
        if (!tc_context_load_plugin(context, arguments->plugins.items[at]))
            return false;
    return tc_context_load_defaults(context) && arguments_configure(arguments, context);
}

static bool inform(const struct arguments *arguments, const tc_context *context) {
    bool known = true;
    if (arguments->version)
        printf("testconv %s\n", tc_version());
    else if (arguments->list)
        help_list_formats(context);
    else if (arguments->inputs.count)
        known = help_print_format(context, arguments->inputs.items[0]);
    else
        help_print(context);
    return known && (fflush(stdout) == 0 ||
                     status_complain("standard output: cannot write: %s", strerror(errno)));
}

static tc_outcome run(struct arguments arguments, tc_context *context, struct status *status) {
    if (arguments.check_plugin)
        return check_plugin(&arguments);
    if (!context_prepare(context, &arguments))
        return TC_TROUBLE;
    if (arguments.version || arguments.list || arguments.help)
        return inform(&arguments, context) ? TC_GREEN : TC_TROUBLE;
    if (!arguments_agree(&arguments))
        return TC_TROUBLE;
    const char *standard_input = "-";
    if (!arguments.inputs.count && !arguments.command)
        arguments.inputs = (struct words){&standard_input, 1};
    if (!arguments.quiet)
        tc_context_on_progress(context, status_on_progress, status);
    status->bar_wanted = isatty(STDERR_FILENO);
    status->always_count = true;
    return arguments.out_dir ? plan_convert_each(&arguments, context)
                             : convert(&arguments, context, status);
}

int main(int argc, char **argv) {
    /* Memory that one suite frees, the next one needs: returning it to the system costs twice. */
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    struct arguments arguments = {0};
    struct status status = {0};
    tc_context *context =
        arguments_parse(&arguments, argc, argv) ? tc_context_new(status_on_message, &status) : NULL;
    tc_outcome outcome = context ? run(arguments, context, &status) : TC_TROUBLE;
    tc_context_free(context);
    arguments_free(&arguments);
    return (int)outcome;
}
