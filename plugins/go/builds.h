/* What the compiler, vet and the loader said, kept until a package fails for that reason. */
#ifndef GO_BUILDS_H
#define GO_BUILDS_H

#include <testconv/containers.h>

typedef struct go_build {
    tc_str package; /* without the "[x.test]" of a variant */
    tc_buf output;
    bool failed;
    bool shared;   /* not a variant for one package's tests, so others may depend on it */
    bool reported; /* some suite has its output */
    struct go_build *next;
} go_build;

/* Starts as all zeros. */
typedef struct go_builds {
    tc_arena arena;
    tc_map by_id;
    go_build *first, *last;
    go_build *open;     /* in text, the one that the last line belonged to */
    go_build *examined; /* the last that go_builds_next_suspect has looked at */
    go_build *suspect;  /* the last that it gave */
} go_builds;

/* Whether it is a line such as "# example.com/shop [example.com/shop.test]". */
bool go_is_build_heading(tc_str line);
/* Offers a line of text, and says whether it was a build's. */
bool go_builds_read(go_builds *builds, tc_str text, tc_str plain);
/* The build with that ID, which an event gives; made if there is none. NULL without memory. */
go_build *go_builds_get(go_builds *builds, tc_str id);
/* The latest build with that ID, or of that package in text; or NULL. */
go_build *go_builds_find(const go_builds *builds, tc_str id);
/* Text does not say which dependency broke a package. This gives each failed one that no package
 * has reported yet, and then NULL. */
go_build *go_builds_next_suspect(go_builds *builds);
void go_builds_free(go_builds *builds);

#endif
