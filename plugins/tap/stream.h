/* Finds where each stream in the input begins and ends, and gives its text to the right owner. */
#ifndef TAP_STREAM_H
#define TAP_STREAM_H

#include "point.h"

/* It starts as all zeros, with the tree's source set, and serves one stream after another. */
typedef struct tap_stream {
    tap_tree tree;
    tap_point point;
    struct tap_traits {
        bool begun;    /* by anything but doubtful points */
        bool doubtful; /* the latest point was */
        bool untimed;  /* a point lacked the time that bats --timing appends */
        bool bailed;
    } traits;
    tc_buf loose;   /* text that waits for the point that it leads up to */
    bool in_loose;  /* the current line goes there, not to the latest point */
    tc_buf trouble; /* a line that says that the stream's process failed */
    tc_buf scratch;
} tap_stream;

static inline tap_plan *tap_stream_plan(tap_stream *stream) { return &stream->tree.levels[0].plan; }

/* Keeps a line, or a piece of one, as output. */
void tap_stream_keep(tap_stream *stream, tc_str text, bool ended);
/* Gives the loose text to a case or, with NULL, to the open subtest or the suite. */
void tap_stream_flush(tap_stream *stream, tc_case *test);
/* Notes the text if it says that the process failed. */
void tap_stream_watch(tap_stream *stream, tc_str text);

/* Whether the line looks like a test point, but is prose where it stands. */
bool tap_stream_is_prose(tap_stream *stream, const tap_line *line);
/* Comes before each line of TAP is read, and ends the stream if the line belongs to the next. */
void tap_stream_follow(tap_stream *stream, const tap_line *line);
void tap_stream_skip_all(tap_stream *stream, tc_str reason);
void tap_stream_bail_out(tap_stream *stream, tc_str reason);
/* Checks the plan and closes the suite. */
void tap_stream_end(tap_stream *stream);
void tap_stream_free(tap_stream *stream);

#endif
