/* Finds the logs in a file, through any layers of compression and archives. */
#ifndef CORE_INPUT_UNPACK_H
#define CORE_INPUT_UNPACK_H

#include "input/entry.h"
#include "input/supply.h"

struct unpacker {
    const tc_context *context;
    /* Gets each file that may be a log, and returns whether to go on. A damaged archive comes
     * after its members, as a file with no bytes. */
    bool (*on_file)(void *data, const struct entry *entry, struct supply *contents);
    void *data;
};

/* Returns whether to go on. */
bool unpack(const struct unpacker *unpacker, const struct entry *entry, struct supply *supply);

#endif
