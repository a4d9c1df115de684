/* A sample reader, for the log of an invented hardware test rig (see rig.log):
 *
 *     RIG power-supply              opens a suite
 *     STEP ripple under load        starts a test; the lines after it are its output
 *     BAD 1250 ripple is 61 mV      ends it: GOOD, BAD or OMIT, milliseconds, a message
 *     DONE                          closes the suite
 *
 * To start your own, copy this file, rename the format, and rewrite rig_bid and rig_line. */
#include <testconv/plugin.h>

/* One for each log. The core allocates it zeroed, and fills in the options. */
struct rig {
    bool strict;
    tc_suite *suite;
    tc_case *step;
};

static const struct {
    const char *word;
    tc_status status;
} verdicts[] = {{"GOOD", TC_PASS}, {"BAD", TC_FAIL}, {"OMIT", TC_SKIP}};

/* Is offered each line until some reader is sure, so the log may follow other chatter. */
static int rig_bid(void *state, tc_str line) {
    return tc_str_starts(line, TC_STR("RIG ")) ? TC_BID_SURE : TC_BID_MORE;
}

static void rig_finish_step(struct rig *rig, tc_source *source, tc_status status, tc_str rest) {
    tc_str millis = tc_str_word(&rest);
    tc_time duration = tc_parse_duration(millis, TC_MILLISECOND);
    if (duration == TC_UNSET) {
        tc_source_fail(source, 0, "\"%.*s\" is not a number of milliseconds", TC_ARG(millis));
        return;
    }
    tc_case_set_duration(rig->step, duration);
    tc_case_set_message(rig->step, rest);
    tc_case_finish(rig->step, rig->strict && status == TC_SKIP ? TC_FAIL : status);
    rig->step = NULL;
}

/* No output is lost: it goes to the running step, or else to the suite. */
static void rig_keep(struct rig *rig, tc_str text) {
    if (rig->step)
        tc_case_write(rig->step, TC_STDOUT, text);
    else
        tc_suite_write(rig->suite, TC_STDOUT, text);
}

/* The core has already dealt with archives, encodings, CRLF, colours and CI timestamps. The
 * building functions copy their strings and accept NULL, so there is nothing to check. */
static void rig_line(void *state, tc_source *source, const tc_line *line) {
    struct rig *rig = state;
    tc_str rest = line->plain, word = tc_str_word(&rest);

    for (size_t at = 0; rig->step && at < sizeof verdicts / sizeof *verdicts; at++)
        if (tc_str_equal(word, tc_str_from(verdicts[at].word))) {
            rig_finish_step(rig, source, verdicts[at].status, rest);
            return;
        }
    if (tc_str_equal(word, TC_STR("RIG"))) {
        rig->step = NULL;
        rig->suite = tc_suite_open(source, tc_str_trim(rest));
    } else if (tc_str_equal(word, TC_STR("STEP"))) {
        rig->step = tc_case_add(rig->suite, NULL, tc_str_trim(rest));
    } else if (tc_str_equal(word, TC_STR("DONE"))) {
        /* A suite that is never closed fails, so a log that stops short does not look green. */
        tc_suite_close(rig->suite);
        rig->suite = NULL;
        rig->step = NULL;
    } else {
        rig_keep(rig, line->text);
        rig_keep(rig, TC_STR("\n"));
    }
}

static const tc_option rig_options[] = {
    {"strict", TC_OPTION_BOOL, offsetof(struct rig, strict), "false",
     "an omitted step is a failure", NULL},
    {0},
};

static const tc_reader rig_reader = {
    .name = "rig",
    .summary = "the log of the hardware test rig",
    .options = rig_options,
    .state_size = sizeof(struct rig),
    .bid = rig_bid,
    .line = rig_line,
};

TC_PLUGIN(TC_READERS(&rig_reader), NULL);
