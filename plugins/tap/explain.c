/* Finds what went wrong, and where, in the free-form diagnostics of a failed test. */
#include "explain.h"

#include "read_yaml.h"

/* A message is made of the first few lines that say something. */
enum { MESSAGE_LINES = 3 };

/* Lines that give a place as: before FILE between LINE after. */
static const struct place {
    const char *before, *between, *after;
    bool from_bats;
} places[] = {
    {"(in test file ", ", line ", ")", true},
    {"in test file ", ", line ", ")", true},
    {"at ", " line ", ".", false}, /* Perl */
    {"Failed test at ", " line ", ".", false},
    {"", ":", ": error: Failure!", false}, /* cmocka */
};

/* The starts of lines that tell nothing of the cause. */
static const char *const padding[] = {
    "Failed test",    "Looks like you ", "# Looks like you",       "(from function ",
    "from function ", "Bailout called.", "Dubious, test returned "};

static bool take_place(tc_str line, tap_explanation *found) {
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        tc_str rest = line, after = tc_str_from(places[i].after), number;
        tc_location location = {0};
        if (tc_str_eat(&rest, tc_str_from(places[i].before)) && tc_str_ends(rest, after) &&
            tc_str_cut(tc_str_head(rest, rest.len - after.len), tc_str_from(places[i].between),
                       &location.file, &number) &&
            tc_parse_int(number, &location.line)) {
            if (!found->location.file.len)
                found->location = location;
            found->from_bats |= places[i].from_bats;
            return true;
        }
    }
    return false;
}

static bool is_padding(tc_str line) {
    for (size_t i = 0; i < sizeof padding / sizeof *padding; i++)
        if (tc_str_starts(line, tc_str_from(padding[i])))
            return true;
    return !line.len;
}

/* pytest marks its errors with an E, and runtimes print "TypeError: what". */
static bool names_error(tc_str *line) {
    tc_str rest = *line, word = tc_str_word(&rest);
    if (!tc_str_eat(line, TC_STR("E  ")))
        return tc_str_ends(word, TC_STR("Error:")) || tc_str_ends(word, TC_STR("Exception:")) ||
               (tc_str_ends(word, TC_STR("Error")) && tc_str_starts(rest, TC_STR(" [")));
    *line = tc_str_trim(*line);
    return true;
}

tap_explanation tap_explain(tc_str text) {
    tap_explanation found = {0};
    bool has_error = false;
    for (int taken = 0; text.len;) {
        tc_str line, head;
        tc_str_cut(text, TC_STR("\n"), &line, &text);
        line = tc_str_trim(line);
        if (take_place(line, &found) || is_padding(line))
            continue;
        if (has_error) {
            /* pytest ends with "file:line: AssertionError". */
            if (!found.location.file.len && tc_str_cut(line, TC_STR(": "), &head, NULL))
                found.location = tap_location_parse(head);
        } else if (names_error(&line)) {
            has_error = true;
            found.message.len = 0;
            tc_buf_append(&found.message, line);
        } else if (taken++ < MESSAGE_LINES) {
            tc_buf_printf(&found.message, "%s%.*s", found.message.len ? " " : "", TC_ARG(line));
        }
    }
    return found;
}
