/* Joins a command's standard output and error into one input, a whole line at a time. */
#ifndef CORE_CLI_CAPTURE_H
#define CORE_CLI_CAPTURE_H

#include <testconv/convert.h>

struct capture_pipe {
    int ours, theirs; /* the two ends; -1 once closed */
    tc_sink *partial; /* a spool with the line that has not ended yet */
};

struct capture {
    struct capture_pipe out, err;
    int epoll;
    tc_input *input;
    bool refused; /* the conversion takes no more */
    bool mid_line;
    tc_buf tail;
};

/* Makes the pipes. False with errno set; call capture_free either way. */
bool capture_open(struct capture *capture);
/* The command holds its ends now. What comes through goes to `input`. */
void capture_start(struct capture *capture, tc_input *input);
/* False once both pipes have reached their end. */
bool capture_is_open(const struct capture *capture);
/* Waits that long at most, and passes on one block of what has come. */
void capture_step(struct capture *capture, int milliseconds);
/* Passes on what the pipes hold now and the unfinished lines, without waiting. */
void capture_drain(struct capture *capture);
/* The last few kilobytes that were passed on. */
tc_str capture_tail(const struct capture *capture);
void capture_free(struct capture *capture);

#endif
