/* The command line, taken apart. */
#ifndef CORE_CLI_ARGUMENTS_H
#define CORE_CLI_ARGUMENTS_H

#include <stdio.h>
#include <testconv/convert.h>

/* Strings of argv, in the order given. */
struct words {
    const char **items;
    size_t count;
};

struct arguments {
    struct words inputs, formats, outputs, plugins;
    struct words settings; /* for tc_context_set: a name, then its value, and so on */
    char **command;        /* after "--", or NULL */
    const char *out_dir, *check_plugin;
    bool exit_zero, quiet, tee, list, help, version;
};

/* False after a message. Call arguments_free in any case. */
bool arguments_parse(struct arguments *arguments, int argc, char **argv);
/* Passes the settings on. False after a message. */
bool arguments_configure(const struct arguments *arguments, tc_context *context);
void arguments_free(struct arguments *arguments);
/* One line for each option. */
void arguments_describe(FILE *stream);

#endif
