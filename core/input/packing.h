/* Compressed data and archives, told apart by their first bytes. */
#ifndef CORE_INPUT_PACKING_H
#define CORE_INPUT_PACKING_H

#include "input/supply.h"

enum packing { PLAIN, GZIP, ZSTD, XZ, BZIP2, TAR, ZIP };

static inline bool packing_has_members(enum packing packing) { return packing >= TAR; }

/* Peeks no further than the first line, so that a live log does not wait. */
enum packing packing_of(struct supply *supply);
const char *packing_name(enum packing packing);

#endif
