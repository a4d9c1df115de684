/* --help and --list. */
#include "cli/help.h"

#include "cli/arguments.h"
#include "cli/status.h"

static const char *or_empty(const char *text) { return text ? text : ""; }

void help_print(const tc_context *context) {
    puts("Usage: testconv [OPTION...] [INPUT...] [-- COMMAND [ARG...]]\n"
         "Translate test logs and reports. An INPUT is a file, a folder, an archive or \"-\".\n\n"
         "  go test -json ./... 2>&1 | testconv -o report.xml -o report.html\n"
         "  testconv -o report.xml -- go test -json ./...\n"
         "  testconv --out-dir reports -t junit logs.tar.gz\n");
    arguments_describe(stdout);
    for (int writers = 0; writers < 2; writers++) {
        fputs(writers ? "\nWrites:" : "\nReads: ", stdout);
        for (const tc_format *format = tc_context_formats(context); format; format = format->next)
            if (writers ? format->writer != NULL : format->reader != NULL)
                printf(" %s", format->name);
    }
    puts("\n\nExit status: 0 if nothing failed, 1 if a test failed, 2 for trouble.");
}

static void part_print(const char *name, const char *verb, const char *summary, const char *help,
                       const tc_option *options) {
    static const char *const values[] = {
        [TC_OPTION_BOOL] = "true|false", [TC_OPTION_INT] = "N", [TC_OPTION_STRING] = "TEXT"};
    printf("%s (%s): %s\n", name, verb, or_empty(summary));
    if (help)
        printf("\n%.*s\n", TC_ARG(tc_str_trim(tc_str_from(help))));
    for (const tc_option *option = options; option->key; option++) {
        printf("\n  -O %s.%s=%s\n      %s", name, option->key,
               option->type == TC_OPTION_CHOICE ? option->choices : values[option->type],
               or_empty(option->help));
        if (*or_empty(option->initial))
            printf(" (default: %s)", option->initial);
        putchar('\n');
    }
}

bool help_print_format(const tc_context *context, const char *name) {
    const tc_format *format = tc_context_find_format(context, tc_str_from(name));
    if (!format)
        return status_complain("unknown format \"%s\"; see --list", name);
    const tc_reader *reader = format->reader;
    const tc_writer *writer = format->writer;
    if (reader)
        part_print(name, "read", reader->summary, reader->help, reader->options);
    if (reader && writer)
        putchar('\n');
    if (writer)
        part_print(name, "write", writer->summary, writer->help, writer->options);
    if (writer && writer->extensions)
        printf("\nFile extensions: %s\n", writer->extensions);
    return true;
}

void help_list_formats(const tc_context *context) {
    for (const tc_format *format = tc_context_formats(context); format; format = format->next) {
        const tc_reader *reader = format->reader;
        const tc_writer *writer = format->writer;
        printf("%-10s %-4s %-5s  %s  (%s", format->name, reader ? "read" : "",
               writer ? "write" : "",
               or_empty(reader   ? reader->summary
                        : writer ? writer->summary
                                 : NULL),
               reader ? format->reader_path : format->writer_path);
        if (reader && writer && strcmp(format->reader_path, format->writer_path) != 0)
            printf(", %s", format->writer_path);
        puts(")");
    }
}
