/* The contents of gzip data. libarchive reads gzip too, but it does not verify the checksum. */
#ifndef CORE_INPUT_GZIP_H
#define CORE_INPUT_GZIP_H

#include "input/supply.h"

/* NULL if memory is short. */
struct supply *gzip_open(struct supply *packed);
void gzip_close(struct supply *contents);

#endif
