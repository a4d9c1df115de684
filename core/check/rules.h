/* The rules that a plugin is held against. Each runs in a process of its own, which then ends. */
#ifndef CORE_CHECK_RULES_H
#define CORE_CHECK_RULES_H

#include <testconv/convert.h>

enum verdict { VERDICT_OK, VERDICT_NOTE, VERDICT_FAIL };

/* What a rule is tried on, and what it has to say. */
struct trial {
    tc_context *context;     /* with the fixture and the plugin */
    const tc_format *format; /* NULL for a sample */
    tc_str sample;
    char message[512]; /* the last one from the core */
    char advice[1024]; /* what was found, or what to change */
};

enum subject { OF_FORMAT, OF_READER, OF_WRITER, OF_SAMPLE };

struct rule {
    enum subject subject;
    const char *claim; /* NULL ends the table */
    enum verdict (*apply)(struct trial *trial);
};

extern const struct rule rules[];

#endif
