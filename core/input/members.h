/* The files in an archive, streamed through libarchive. Compressed data is an archive of one. */
#ifndef CORE_INPUT_MEMBERS_H
#define CORE_INPUT_MEMBERS_H

#include "input/libarchive.h"
#include "input/packing.h"

struct members {
    struct supply supply; /* the current member; after the last, the damage to the archive if any */
    const char *name;     /* of the current member, as stored */

    struct supply *packed;
    enum packing packing;
    const struct libarchive *library;
    struct archive *archive;
    char block[SUPPLY_BLOCK];
};

/* NULL if memory is short. */
struct members *members_open(struct supply *packed, enum packing packing);
/* Moves to the next regular file, and says whether there is one. */
bool members_next(struct members *members);
void members_close(struct members *members);

#endif
