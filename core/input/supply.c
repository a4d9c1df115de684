/* What all supplies share: looking ahead, and remembering damage. */
#include "input/supply.h"

#include <stdarg.h>
#include <stdio.h>

static tc_str pull(struct supply *supply) {
    tc_str block = supply->ended ? TC_STR("") : supply->pull(supply);
    supply->ended = supply->ended || !block.len;
    return block;
}

tc_str supply_next(struct supply *supply) {
    tc_str block = supply->ahead.len ? supply->ahead : pull(supply);
    supply->ahead.len = 0;
    return block;
}

tc_str supply_peek(struct supply *supply, size_t size) {
    tc_buf *room = &supply->room;
    if (!supply->ahead.len)
        supply->ahead = pull(supply);
    while (supply->ahead.len < size && !supply->ended) {
        if (supply->ahead.ptr != room->ptr) {
            room->len = 0;
            supply->ended = !tc_buf_append(room, supply->ahead);
        }
        if (supply->ended || !tc_buf_append(room, pull(supply)))
            supply_fail(supply, "out of memory");
        supply->ahead = tc_buf_str(room);
    }
    return supply->ahead;
}

tc_str supply_fail(struct supply *supply, const char *format, ...) {
    if (!supply_damage(supply)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(supply->damage, sizeof supply->damage, format, arguments);
        va_end(arguments);
    }
    supply->ended = true;
    return TC_STR("");
}

const char *supply_damage(const struct supply *supply) {
    return supply->damage[0] ? supply->damage : NULL;
}

void supply_free(struct supply *supply) { tc_buf_free(&supply->room); }
