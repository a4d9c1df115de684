/* Keeps the names of a suite's cases apart, since GitLab merges equal ones. */
#ifndef JUNIT_WRITE_NAMES_H
#define JUNIT_WRITE_NAMES_H

#include <testconv/containers.h>

/* A suite may hold a million names, so only a 64-bit digest of each is kept. Should two ever agree,
 * the price is a needless suffix. */
typedef struct name_set {
    size_t size;
    uint64_t *digests; /* 0 in a free slot */
    uint32_t *repeats; /* how often each was asked for again */
    tc_arena suffixed;
    tc_buf room;
} name_set;

/* With room for `count` claims. */
name_set name_set_make(size_t count);
/* `name` or, if its class has that already, "name (2)" and so on, which lasts as the set does. A
 * set of all zeros changes no name. */
tc_str name_set_claim(name_set *set, tc_str class_name, tc_str name);
void name_set_free(name_set *set);

#endif
