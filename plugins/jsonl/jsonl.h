/* What the reader and the writer of the lossless format share. docs/jsonl.md defines it. */
#ifndef JSONL_JSONL_H
#define JSONL_JSONL_H

#include "common/flags.h"

#include <testconv/plugin.h>

#define JSONL_FORMAT "testconv-results"
/* Raise it only for a change that an older reader would misread: it passes over unknown members
 * and records. */
#define JSONL_VERSION 1

/* It ends with {0}. */
extern const flag_name jsonl_channels[];

extern const tc_reader jsonl_reader;
extern const tc_writer jsonl_writer;

#endif
