/* Writing users' text to a terminal or a CI log, where it must not become a command.
 *
 * A backslash defuses the commands of GitHub, Azure and TeamCity: a line that starts with "::"
 * shows ":\:", and "##[" or "##vso[" anywhere shows "##\[" or "##vso\[". */
#ifndef COMMON_TERMINAL_H
#define COMMON_TERMINAL_H

#include <testconv/sink.h>

#define TERMINAL_RESET "\033[0m"
#define TERMINAL_BOLD "\033[1m"
#define TERMINAL_DIM "\033[2m"
#define TERMINAL_RED "\033[31m"
#define TERMINAL_GREEN "\033[32m"
#define TERMINAL_YELLOW "\033[33m"

/* True for a terminal, unless NO_COLOR is set or TERM is "dumb". */
bool terminal_wants_colour(const tc_sink *sink);
/* Writes a string of the model. Keep two of them apart with a space, or they could spell a command
 * between them. */
void terminal_write(tc_sink *sink, tc_str text);
/* Writes test output in whole lines, each after `indent`. Its own colours stay if `colour` is true,
 * and end with it. */
void terminal_write_text(tc_sink *sink, tc_text text, bool colour, const char *indent);

#endif
