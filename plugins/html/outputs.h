/* The output of all tests, packed in blocks that the page unpacks only when it needs them.
 *
 * Texts are numbered in the order of adding. Each ends with a NUL, and may span blocks. Block
 * "output-B-N" is number B and begins within text N.
 * web/outputs.js is the other side. */
#ifndef HTML_OUTPUTS_H
#define HTML_OUTPUTS_H

#include <testconv/sink.h>

typedef struct outputs {
    tc_sink *block;  /* the one being filled */
    tc_sink *packed; /* the finished ones, as HTML */
    uint64_t blocks, texts, first_text;
} outputs;

void outputs_begin(outputs *self);
void outputs_add(outputs *self, tc_text text);
void outputs_write(outputs *self, tc_sink *sink);
void outputs_release(outputs *self);

#endif
