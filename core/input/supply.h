/* Bytes that are pulled block by block: from a file, a decompressor or an archive's member. */
#ifndef CORE_INPUT_SUPPLY_H
#define CORE_INPUT_SUPPLY_H

#include <testconv/containers.h>

enum { SUPPLY_BLOCK = 64 << 10 };

/* The first field of each kind of supply. Set `pull`, and zero the rest. */
struct supply {
    /* The next block, valid until the one after. Empty at the end, and after supply_fail. */
    tc_str (*pull)(struct supply *supply);
    bool ended;
    char damage[200];

    tc_str ahead; /* peeked at, and not yet taken */
    tc_buf room;
};

/* The next block; empty at the end. */
tc_str supply_next(struct supply *supply);
/* What supply_next will return, grown to at least `size` bytes if there are so many. */
tc_str supply_peek(struct supply *supply, size_t size);
/* Ends the supply short. The first call counts. Returns the empty string, for `return` lines. */
tc_str supply_fail(struct supply *supply, const char *format, ...) TC_PRINTF(2);
/* Why it ended short, or NULL. */
const char *supply_damage(const struct supply *supply);
void supply_free(struct supply *supply);

#endif
