/* --help and --list. */
#ifndef CORE_CLI_HELP_H
#define CORE_CLI_HELP_H

#include <testconv/convert.h>

void help_print(const tc_context *context);
/* False after a message, if there is no such format. */
bool help_print_format(const tc_context *context, const char *name);
void help_list_formats(const tc_context *context);

#endif
