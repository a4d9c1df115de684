/* Detection. Real framing is a sure sign, unless another format's file is quoting it. */
#include "log.h"

enum {
    BID_FAINT = 10, /* a word that other programs print too */
    BID_QUOTED = 30 /* below any bid of the format that seems to be quoting */
};

static bool starts_tap(tc_str line) {
    int64_t number;
    if (tc_str_starts(line, TC_STR("TAP version ")) || tc_str_starts(line, TC_STR("not ok")))
        return true;
    return (tc_str_eat(&line, TC_STR("ok ")) || tc_str_eat(&line, TC_STR("1.."))) &&
           !tc_str_starts(line, TC_STR(" ")) && tc_parse_int(tc_str_word(&line), &number);
}

/* A Go program's raw strings hold logs, as does XML. */
static bool is_other_file(const go_bidder *bidder, tc_str line) {
    if (!bidder->begun &&
        (tc_str_starts(line, TC_STR("<?xml")) || tc_str_starts(line, TC_STR("<testsuite")) ||
         tc_str_starts(line, TC_STR("<!"))))
        return true;
    return !bidder->begun && tc_str_eat(&line, TC_STR("package ")) &&
           !tc_str_cut(line, TC_STR("/"), NULL, NULL) && !tc_str_cut(line, TC_STR(" "), NULL, NULL);
}

static int bid(void *state, tc_str line, int score) {
    go_bidder *bidder = &((go_log *)state)->bidder;
    if (is_other_file(bidder, line))
        return TC_BID_NO;
    bidder->begun = bidder->begun || (line.len && !tc_str_starts(line, TC_STR("//")));
    bidder->foreign = bidder->foreign || starts_tap(line);
    if (bidder->foreign && score > BID_QUOTED)
        score = BID_QUOTED;
    if (score > bidder->score)
        bidder->score = score;
    return bidder->score;
}

static bool is_event(go_log *log, tc_str line) {
    const go_event *event =
        tc_str_starts(line, TC_STR("{")) ? go_event_parse(&log->parser, line) : NULL;
    return event && event->action != GO_ACTION_OTHER &&
           (event->field[GO_PACKAGE].len || event->field[GO_TEST].len ||
            event->field[GO_OUTPUT].len || event->field[GO_IMPORT_PATH].len);
}

int go_bid_json(void *state, tc_str line) {
    return bid(state, line, is_event(state, tc_str_trim(line)) ? TC_BID_SURE : TC_BID_MORE);
}

static int score_frame(const go_frame *frame) {
    bool of_test = go_name_is_test(frame->name);
    switch (frame->kind) {
    case GO_FRAME_RUN:
    case GO_FRAME_PAUSE:
    case GO_FRAME_CONT:
        return of_test || frame->marked ? TC_BID_SURE : TC_BID_MORE;
    case GO_FRAME_RESULT:
        return of_test && frame->level == 0 ? TC_BID_SURE : TC_BID_MORE;
    case GO_FRAME_SUMMARY:
        return TC_BID_SURE;
    case GO_FRAME_VERDICT:
        return BID_FAINT;
    default:
        return TC_BID_MORE;
    }
}

int go_bid_text(void *state, tc_str line) {
    go_bidder *bidder = &((go_log *)state)->bidder;
    go_frame frame;
    go_frame_parse(line, &frame);
    int score = score_frame(&frame);
    tc_location place;
    tc_str message;
    if (bidder->heading && go_split_location(line, &place, &message) &&
        tc_str_ends(place.file, TC_STR(".go")))
        score = TC_BID_MAYBE;
    /* A bare binary without -v may have only a crash to show. */
    if (tc_str_starts(line, TC_STR("testing.tRunner(")) ||
        tc_str_starts(line, TC_STR("panic: test timed out")))
        score = TC_BID_MAYBE;
    bidder->heading = bidder->heading || go_is_build_heading(line);
    return bid(state, line, score);
}

int go_bid_bench(void *state, tc_str line) {
    go_frame frame;
    go_frame_parse(line, &frame);
    if (frame.kind == GO_FRAME_BENCH_RESULT)
        return bid(state, line, TC_BID_SURE);
    return bid(state, line, frame.kind == GO_FRAME_BENCH_START ? BID_FAINT : TC_BID_MORE);
}
