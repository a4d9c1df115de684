/* What the reader and the writer of the lossless format share. docs/jsonl.md defines it. */
#ifndef JSONL_JSONL_H
#define JSONL_JSONL_H

#include <testconv/plugin.h>

#define JSONL_FORMAT "testconv-results"
/* Raise it only for a change that an older reader would misread: it passes over unknown members
 * and records. */
#define JSONL_VERSION 1

/* The name that one of the model's bits goes by. Lists end with {0}. */
typedef struct jsonl_bit {
    const char *name;
    unsigned bit;
} jsonl_bit;

extern const jsonl_bit jsonl_channels[], jsonl_suite_flags[], jsonl_case_flags[];

extern const tc_reader jsonl_reader;
extern const tc_writer jsonl_writer;

#endif
