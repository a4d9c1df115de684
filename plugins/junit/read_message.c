/* Chooses a message where a tool gives none, or one that says nothing. */
#include "read_message.h"

#include <strings.h>

static bool says_nothing(tc_str message) {
    static const char *const words[] = {"failed",  "failure", "error",       "skip",
                                        "skipped", "true",    "build error", "runtime error"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (message.len == strlen(words[i]) && strncasecmp(message.ptr, words[i], message.len) == 0)
            return true;
    return !message.len;
}

/* What the Go tools, bats, Jest and PHPUnit put before the reason. */
static bool is_heading(tc_str line, tc_str test_name) {
    static const char *const frames[] = {
        "=== RUN ",        "=== PAUSE ",    "=== CONT ",          "=== NAME ",
        "--- FAIL:",       "--- SKIP:",     "--- PASS:",          "(in test file ",
        "(from function ", "in test file ", "● Test suite failed"};
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++)
        if (tc_str_starts(line, tc_str_from(frames[i])))
            return true;
    tc_str class_name, method;
    return test_name.len && tc_str_cut(line, TC_STR("::"), &class_name, &method) &&
           tc_str_starts(method, test_name) && !tc_str_cut(class_name, TC_STR(" "), NULL, NULL);
}

/* Python's tracebacks give the cause last. */
static bool is_traceback(tc_str text) { return tc_str_starts(text, TC_STR("Traceback (most")); }

static tc_str telling_line(tc_str text, tc_str test_name) {
    tc_str line, found = {0};
    bool want_last = false;
    while (text.len && (want_last || !found.len)) {
        tc_str_cut(text, TC_STR("\n"), &line, &text);
        bool is_frame = want_last && tc_str_starts(line, TC_STR(" "));
        line = tc_str_trim(line);
        if (line.len && !is_frame && !is_heading(line, test_name)) {
            found = line;
            want_last = is_traceback(line);
        }
    }
    return found;
}

tc_str junit_message_choose(tc_str message, tc_str body, tc_str test_name) {
    message = tc_str_trim(message);
    /* gotestsum and others put a whole log in the attribute. */
    if (is_traceback(message) || tc_str_starts(message, TC_STR("=== RUN ")))
        return telling_line(message, test_name);
    return says_nothing(message) ? telling_line(tc_str_trim(body), test_name) : message;
}

bool junit_message_is_in(tc_str message, tc_str body) {
    message = tc_str_trim(message);
    if (says_nothing(message))
        return true;
    /* Line by line, since pytest puts a mark before each. */
    for (tc_str line; message.len;) {
        tc_str_cut(message, TC_STR("\n"), &line, &message);
        line = tc_str_trim(line);
        if (line.len && !tc_str_cut(body, line, NULL, &body))
            return false;
    }
    return true;
}
