/* Recognises TAP among other text. */
#include "detect.h"

#include "syntax.h"

/* For the stump of a stream, which is TAP only if it is nothing else. */
enum { LAST_RESORT = 5 };

/* prove's count, when every script has skipped or died before it printed any TAP. */
static bool proves_nothing(tc_str text) {
    return tc_str_starts(text, TC_STR("Files=")) &&
           tc_str_cut(text, TC_STR(", Tests=0, "), NULL, NULL);
}

int tap_detect(tap_evidence *seen, tc_str text) {
    tap_line line = tap_line_parse(text);
    /* Indented TAP may be something that another kind of log quotes. */
    if (line.indent)
        return TC_BID_MORE;
    if (line.kind == TAP_VERSION)
        return TC_BID_SURE;
    if (line.kind == TAP_POINT) {
        if ((line.number == 1 && line.dashed) || (line.number == 2 && seen->first))
            return TC_BID_SURE;
        seen->first |= line.number == 1;
        seen->point |= line.dashed || (!line.name.len && !tap_line_is_doubtful(&line));
    } else if (line.kind == TAP_PLAN) {
        seen->plan = true;
    } else {
        return line.kind == TAP_BAIL_OUT || proves_nothing(line.body) ? LAST_RESORT : TC_BID_MORE;
    }
    if (seen->plan && (seen->point || seen->first))
        return TC_BID_SURE;
    return seen->plan || seen->point ? LAST_RESORT : TC_BID_MORE;
}
