/* The terminal codes in a line: colours, and the marks that CI systems hide among them. */
#ifndef CORE_INPUT_ESCAPES_H
#define CORE_INPUT_ESCAPES_H

#include <testconv/containers.h>

/* These two return `text` if it needs no change, or else the contents of `room`. */
tc_str escapes_remove(tc_str text, tc_buf *room);
/* Removes Jenkins' hidden notes and GitLab's section markers. */
tc_str escapes_remove_marks(tc_str text, tc_buf *room);
/* How many bytes of `text` make up its first `visible` ones, with the code that ends their colour.
 */
size_t escapes_span(tc_str text, size_t visible);

#endif
