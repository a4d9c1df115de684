/* What the files of the CTRF plugin share. */
#ifndef CTRF_CTRF_H
#define CTRF_CTRF_H

#include <testconv/plugin.h>

/* A run's properties that CTRF's `environment` has a string for. The list ends with {0}. */
typedef struct ctrf_field {
    const char *name, *property;
} ctrf_field;

extern const ctrf_field ctrf_environment[];

extern const tc_reader ctrf_reader;
extern const tc_writer ctrf_writer;

#endif
