/* Runs the command after "--", and converts what it prints. */
#ifndef CORE_CLI_COMMAND_H
#define CORE_CLI_COMMAND_H

#include <testconv/convert.h>

/* Runs `argv` with no shell, until it ends. If it fails, the report is red. Returns false, after a
 * message on standard error, if it could not be started. Call signals_watch first. */
bool command_run(tc_conversion *conversion, char *const *argv);

#endif
