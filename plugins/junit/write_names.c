/* Gives a repeated name its suffix. */
#include "write_names.h"

#include <inttypes.h>
#include <stdlib.h>

name_set name_set_make(size_t count) {
    name_set set = {.size = count * 2 + 1};
    set.digests = tc_alloc(set.size, sizeof *set.digests);
    set.repeats = tc_alloc(set.size, sizeof *set.repeats);
    return set;
}

/* After one round, a change in the top byte could still be undone by the next word. */
static uint64_t scramble(uint64_t value) {
    for (int round = 0; round < 2; round++) {
        value *= UINT64_C(0x9e3779b97f4a7c15);
        value ^= value >> 32;
    }
    return value;
}

static uint64_t add_to_digest(uint64_t digest, tc_str text) {
    uint64_t word = 0;
    size_t at = 0;
    for (; at + sizeof word <= text.len; at += sizeof word) {
        memcpy(&word, text.ptr + at, sizeof word);
        digest = scramble(digest ^ word);
    }
    for (word = text.len % sizeof word + 1; at < text.len; at++)
        word = word << 8 | (unsigned char)text.ptr[at];
    return scramble(digest ^ word);
}

/* Finds the name's slot, and returns whether it was free. */
static bool take_slot(name_set *set, uint64_t class_digest, tc_str name, size_t *slot) {
    uint64_t digest = add_to_digest(class_digest, name) | 1;
    size_t at = digest % set->size;
    while (set->digests[at] && set->digests[at] != digest)
        at = at + 1 < set->size ? at + 1 : 0;
    bool was_free = !set->digests[at];
    set->digests[at] = digest;
    *slot = at;
    return was_free;
}

tc_str name_set_claim(name_set *set, tc_str class_name, tc_str name) {
    if (!set->digests || !set->repeats)
        return name;
    uint64_t class_digest = add_to_digest(0, class_name);
    size_t first, other;
    if (take_slot(set, class_digest, name, &first))
        return name;
    do
        set->room.len = 0;
    while (
        tc_buf_printf(&set->room, "%.*s (%" PRIu32 ")", TC_ARG(name), ++set->repeats[first] + 1) &&
        !take_slot(set, class_digest, tc_buf_str(&set->room), &other));
    return tc_arena_copy(&set->suffixed, tc_buf_str(&set->room));
}

void name_set_free(name_set *set) {
    free(set->digests);
    free(set->repeats);
    tc_buf_free(&set->room);
    tc_arena_free(&set->suffixed);
}
