/* Writing users' text into GitHub's Markdown, where it must stay text. Strings are of one line. */
#ifndef COMMON_MARKDOWN_H
#define COMMON_MARKDOWN_H

#include <testconv/sink.h>

/* As a code span in a paragraph or a list. Only there does GitHub make no link, @mention or emoji
 * of it. Keep spans apart with a space. The empty string writes nothing. */
void markdown_write_code(tc_sink *sink, tc_str text);
/* The same, in a cell of a table. */
void markdown_write_cell(tc_sink *sink, tc_str text);
/* As a <code> element, for a line of HTML such as a <summary>. */
void markdown_write_html(tc_sink *sink, tc_str text);
/* Test output as a code block, with a blank line after it. It must follow a blank line, and not a
 * list. */
void markdown_write_block(tc_sink *sink, tc_text text);

#endif
