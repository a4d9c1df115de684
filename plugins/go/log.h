/* A whole log, which may mix JSON events, text and chatter. It is the state of all three readers,
 * which differ only in what they bid on. */
#ifndef GO_LOG_H
#define GO_LOG_H

#include "package.h"

/* What a bidder has seen so far. */
typedef struct go_bidder {
    int score;
    bool begun;   /* a line that is not blank */
    bool heading; /* of a build */
    bool foreign; /* a line of another test format, which may be quoting Go */
} go_bidder;

typedef struct go_log {
    go_session session;
    go_package *text; /* the package that text goes to; its name comes last */

    bool cut; /* the last line of text stopped within something that matters */

    go_event_parser parser;
    tc_map packages;    /* those that JSON has open, by name */
    go_package *oldest; /* the same, in order */
    go_package *newest;
    go_package *latest; /* the one that the last event was for, if it is open */

    unsigned rereads; /* of the lines that the text package holds */
    bool has_events;
    go_quote strays; /* from the first event on, while a test may have printed it */

    go_bidder bidder;
} go_log;

/* Whether a test is printing in text, and so any event is only its output. */
static inline bool go_log_is_in_test(const go_log *log) {
    const go_package *text = log->text;
    return text && (text->busy || text->example.stage >= GO_EXAMPLE_GOT) && !log->newest;
}

/* log_text.c */
go_package *go_log_text_package(go_log *log);
/* Opens a package, which takes over any chatter that stands before it. */
go_package *go_log_open_with_chatter(go_log *log);
void go_log_read_text(go_log *log, const tc_line *line);
/* Reads what is still in doubt as what it seems to be. */
void go_log_settle_text(go_log *log);
void go_log_close_text(go_log *log);

/* log_json.c */
/* Whether a run of `go test -json` could start with this line. */
bool go_log_starts_events(go_log *log, tc_str line);
/* False if the line is no event. */
bool go_log_read_json(go_log *log, const tc_line *line);
void go_log_close_json(go_log *log);

/* strays.c */
/* Offers a line of a log that has had no events, and says whether it is held. */
bool go_strays_hold(go_log *log, const tc_line *line);
void go_strays_believe(go_log *log);

/* log.c: the readers' callbacks */
void go_log_line(void *state, tc_source *source, const tc_line *line);
void go_log_end(void *state, tc_source *source);
void go_log_release(void *state);
void go_log_prepare(void *state, tc_str text, tc_buf *prepared);

/* bid.c */
int go_bid_json(void *state, tc_str line);
int go_bid_text(void *state, tc_str line);
int go_bid_bench(void *state, tc_str line);

#endif
