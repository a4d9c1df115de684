/* A report's file, which is written out of sight and put in place only when whole. */
#ifndef CORE_OUTPUT_TARGET_H
#define CORE_OUTPUT_TARGET_H

#include <sys/stat.h>

#include "output/sink.h"

struct target {
    tc_sink sink;
    tc_buf path;      /* behind any symbolic links; empty if the sink is written directly */
    tc_buf temporary; /* empty while the new file has no name */
    struct stat file; /* what the sink writes to */
    struct stat old;  /* what it will replace; st_mode is 0 if nothing */
    struct stat folder;
};

/* `name` "-" is standard output; it must outlive the target. Those that return int give 0 or an
 * errno. Call target_close in any case. */
int target_open(struct target *target, const char *name);
/* Replaces the old report. Flush the sink first. */
int target_commit(struct target *target);
/* Leaves no trace of a report that was not committed. */
void target_close(struct target *target);

/* Whether `file` is a regular file that this target writes or replaces. */
bool target_writes_to(const struct target *target, const struct stat *file);
/* Whether the bytes of both would end up in one place. */
bool target_collides(const struct target *a, const struct target *b);

#endif
