/* Finds where each stream in the input begins and ends, and gives its text to the right owner. */
#ifndef TAP_STREAM_H
#define TAP_STREAM_H

#include "point.h"

/* Loose text beyond this goes to the suite. */
enum { TAP_LOOSE_LIMIT = 1 << 16 };

/* It starts as all zeros, with the tree's source set, and serves one stream after another. */
typedef struct tap_stream {
    tap_tree tree;
    tap_point point;
    struct tap_traits {
        bool begun;    /* by anything but doubtful points */
        bool doubtful; /* the latest point was */
        bool untimed;  /* a point lacked the time that bats --timing appends */
        bool bailed;
        bool scripted;  /* prove has announced it */
        bool judged;    /* and given its verdict */
        bool overtaken; /* the latest comments are about a point that is yet to come */
        bool closed;    /* its suite, though a late line of TAP may open another */
    } traits;
    tc_buf loose;     /* text that waits for the point that it leads up to */
    bool in_loose;    /* the current line goes there, not to the latest point */
    tc_buf trouble;   /* a line that says that the stream's process failed */
    tc_suite *prose;  /* a copy of the lines before the stream, in case their points are prose */
    tc_buf early;     /* standard error that came before the TAP that prove echoes */
    tc_str unclaimed; /* the rest of that, after the diagnostics of the latest failure */
    bool blamed;      /* prove has failed a script in its current run */
    tc_buf scratch;
} tap_stream;

static inline tap_plan *tap_stream_plan(tap_stream *stream) { return &stream->tree.levels[0].plan; }

/* No test is at hand, so that even a comment waits for what comes next. */
static inline bool tap_stream_is_between(const tap_stream *stream) {
    return stream->traits.judged || stream->traits.closed ||
           (!stream->traits.begun && !stream->point.test);
}

/* Keeps a line, or a piece of one, as output. */
void tap_stream_keep(tap_stream *stream, tc_str text, bool ended);
/* Gives the loose text to a case or, with NULL, to the open subtest or the suite. */
void tap_stream_flush(tap_stream *stream, tc_case *test);
/* Gives the loose text to the suite, and then this line. */
void tap_stream_write(tap_stream *stream, const tc_line *raw);
/* Comes after each line, and copies it while the stream has not begun. */
void tap_stream_copy(tap_stream *stream, const tc_line *raw);
/* Puts the early text that no test has claimed before the loose text. */
void tap_stream_recall(tap_stream *stream);
/* Notes the text, and returns true, if it says that the process failed. */
bool tap_stream_watch(tap_stream *stream, tc_str text);

/* Whether the line looks like a test point, but is prose where it stands. */
bool tap_stream_is_prose(tap_stream *stream, const tap_line *line);
/* Comes before each line of TAP is read, and ends the stream if the line belongs to the next. */
void tap_stream_follow(tap_stream *stream, const tap_line *line);
void tap_stream_skip_all(tap_stream *stream, tc_str reason);
void tap_stream_bail_out(tap_stream *stream, tc_str reason);
/* Ends the open tests and checks the plan. */
void tap_stream_check(tap_stream *stream);
/* Hands the suite over, with the loose text. */
void tap_stream_close(tap_stream *stream);
/* Does so if the stream is complete: the line that comes is no part of it. */
void tap_stream_leave(tap_stream *stream);
/* Checks and closes what is left of the stream. */
void tap_stream_end(tap_stream *stream);
void tap_stream_free(tap_stream *stream);

#endif
