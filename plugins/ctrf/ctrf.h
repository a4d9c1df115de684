/* What the files of the CTRF plugin share. */
#ifndef CTRF_CTRF_H
#define CTRF_CTRF_H

#include "common/flags.h"

#include <testconv/plugin.h>

/* The flags that CTRF has no member for, and that travel under `extra`. */
enum {
    CTRF_SUITE_FLAGS = TC_SUITE_CACHED | TC_SUITE_FAILURES_ONLY | TC_SUITE_CRASHED,
    CTRF_CASE_FLAGS = TC_CASE_SYNTHETIC | TC_CASE_INTERRUPTED
};

/* A run's properties that CTRF's `environment` has a string for. The list ends with {0}. */
typedef struct ctrf_field {
    const char *name, *property;
} ctrf_field;

extern const ctrf_field ctrf_environment[];

extern const tc_reader ctrf_reader;
extern const tc_writer ctrf_writer;

#endif
