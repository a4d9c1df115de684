/* A set of names that is seldom asked, and so takes little memory until it is. */
#ifndef CORE_CONVERT_NAMES_H
#define CORE_CONVERT_NAMES_H

#include <testconv/containers.h>
#include <testconv/sink.h>

/* Starts as all zeros. */
struct names {
    tc_sink *unindexed; /* one name a line */
    tc_arena arena;
    tc_map index;
};

/* `name` holds no LF. */
void names_add(struct names *names, tc_str name);
bool names_have(struct names *names, tc_str name);
void names_free(struct names *names);

#endif
