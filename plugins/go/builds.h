/* What the compiler, vet and the loader said, kept until a package fails for that reason. */
#ifndef GO_BUILDS_H
#define GO_BUILDS_H

#include <testconv/containers.h>
#include <testconv/sink.h>

typedef struct go_build {
    tc_str package; /* without the "[x.test]" of a variant */
    tc_buf pieces;  /* where its output lies in the spool, as text_span */
    uint64_t size;
    bool failed;
    bool shared;   /* not a variant for one package's tests, so others may depend on it */
    bool reported; /* some suite has its output */
    struct go_build *next;
} go_build;

/* Starts as all zeros. */
typedef struct go_builds {
    tc_arena arena;
    tc_sink *spool; /* a later package may need any build's output */
    tc_map by_package;
    go_build *first, *last;
    go_build *open; /* in text, the one that the last line belonged to */
    bool after_heading;
    go_build *examined;      /* the last that go_builds_next_suspect has looked at */
    go_build *last_reported; /* of those that failed and are shared */
} go_builds;

/* Whether it is a line such as "# example.com/shop [example.com/shop.test]". */
bool go_is_build_heading(tc_str line);
/* Offers a line of text, and says whether it was a build's. */
bool go_builds_read(go_builds *builds, tc_str text, tc_str plain);
/* The build for a heading's or an event's ID, made if need be. NULL without memory. */
go_build *go_builds_get(go_builds *builds, tc_str id);
/* Adds whole characters to a build's output. */
void go_builds_append(go_builds *builds, go_build *build, tc_str text);
/* Hands over that output, in pieces of whole characters. */
void go_builds_copy(const go_builds *builds, const go_build *build, tc_chunk_fn *fn, void *context);
/* The latest build for that ID or package, or NULL. */
go_build *go_builds_find(const go_builds *builds, tc_str id);
/* Gives each shared build that has failed and is not reported yet, once; else NULL. */
go_build *go_builds_next_suspect(go_builds *builds);
void go_builds_free(go_builds *builds);

#endif
