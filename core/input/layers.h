/* The ways to read one line: untouched, without its first prefix, without two, and so on. */
#ifndef CORE_INPUT_LAYERS_H
#define CORE_INPUT_LAYERS_H

#include <testconv/convert.h>

#include "input/lines.h"
#include "input/prefix.h"

enum { LAYER_LIMIT = 5 };

struct layer {
    tc_str plain;         /* what is left of the line, without colour codes */
    struct prefix prefix; /* the last one taken off */
};

/* Set `context`, and zero the rest. The strings last until the next layers_take. */
struct layers {
    const tc_context *context;
    struct layer at[LAYER_LIMIT]; /* the first lacks only what --strip-prefix matches */
    size_t count;

    struct raw_line line;
    size_t plain_length;
    struct prefix_habits habits;
    tc_buf unmarked, uncoloured;
};

/* Finds the first layer. */
void layers_take(struct layers *layers, const struct raw_line *line);
/* Finds the others. */
void layers_peel(struct layers *layers);
/* The line as a reader gets it, with `depth` prefixes taken off. */
tc_line layers_line(const struct layers *layers, size_t depth);
void layers_free(struct layers *layers);

#endif
