/* Takes a line apart into prefixes, colours and text. */
#include "input/layers.h"

#include "convert/context.h"
#include "input/escapes.h"

enum { LONGEST_OWN_PREFIX = 1024 };

static void strip_own_prefix(struct layers *layers, struct layer *layer) {
    char head[LONGEST_OWN_PREFIX + 1];
    tc_str text = tc_str_head(layer->plain, LONGEST_OWN_PREFIX);
    if (!text.len)
        return;
    memcpy(head, text.ptr, text.len);
    head[text.len] = '\0';
    regmatch_t match;
    if (regexec(layers->context->strip_prefix, head, 1, &match, 0) != 0 || match.rm_so != 0)
        return;
    tc_str matched = tc_str_head(text, (size_t)match.rm_eo);
    struct prefix stamp;
    if (prefix_eat(&matched, &layers->habits, &stamp))
        layer->prefix.date = stamp.date;
    layer->plain = tc_str_skip(layer->plain, (size_t)match.rm_eo);
}

void layers_take(struct layers *layers, const struct raw_line *line) {
    struct layer *first = &layers->at[0];
    layers->line = *line;
    layers->count = 1;
    *first = (struct layer){.plain = line->text};
    if (line->has_escape) {
        if (!layers->context->keep_prefix)
            layers->line.text = escapes_remove_marks(line->text, &layers->unmarked);
        first->plain = escapes_remove(layers->line.text, &layers->uncoloured);
    }
    layers->plain_length = first->plain.len;
    if (layers->context->strip_prefix && !line->continued)
        strip_own_prefix(layers, first);
}

void layers_peel(struct layers *layers) {
    if (layers->context->keep_prefix)
        return;
    prefix_eat_severity(&layers->at[0].plain);
    for (; layers->count < LAYER_LIMIT; layers->count++) {
        struct layer *layer = &layers->at[layers->count];
        layer->plain = layer[-1].plain;
        if (!prefix_eat(&layer->plain, &layers->habits, &layer->prefix))
            return;
    }
}

tc_line layers_line(const struct layers *layers, size_t depth) {
    const struct raw_line *raw = &layers->line;
    tc_line line = {.text = raw->text,
                    .plain = layers->at[depth].plain,
                    .time = TC_UNSET,
                    .number = raw->number,
                    .ended = raw->ended,
                    .continued = raw->continued};
    size_t cut = layers->plain_length - line.plain.len;
    if (!cut)
        return line;
    if (raw->has_escape)
        cut = escapes_span(raw->text, cut);
    line.prefix = tc_str_head(raw->text, cut);
    line.text = tc_str_skip(raw->text, cut);
    /* The innermost stamp is the nearest to the event. */
    for (size_t i = depth + 1; i-- > 0 && line.time == TC_UNSET;)
        if (layers->at[i].prefix.date.len)
            line.time = tc_parse_time(layers->at[i].prefix.date);
    return line;
}

void layers_free(struct layers *layers) {
    tc_buf_free(&layers->unmarked);
    tc_buf_free(&layers->uncoloured);
}
