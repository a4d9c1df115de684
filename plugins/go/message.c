/* Ranks the lines of a text, and keeps the best one with its place in the source. */
#include "message.h"

#include "frame.h"

enum {
    DETAIL_LINES = 3,       /* joined to a line that only introduces them */
    EXAMPLE_LIMIT = 8192,   /* bytes of an example's output that are compared */
    SEARCH_LIMIT = 16 << 20 /* bytes of a text's head and tail that are searched */
};

/* What the lines that follow are part of. */
typedef enum section { PLAIN, ENTRY, TESTIFY, GOT, WANT } section;

typedef struct search {
    go_question question;
    tc_str test;
    tc_location marked;
    go_message best;
    int joinable; /* lines that may still be added to the best one */

    section section;
    size_t entry_indent;
    go_message entry; /* the place of the entry that is being read */
    bool testify_won;
    tc_buf got;
    size_t got_compared;

    tc_buf crash;     /* a crash's first line, which counts once a stack follows */
    go_message frame; /* the best frame of any stack, ranked by `frame_score` */
    int frame_score, function_score;
} search;

static void assign(tc_buf *buf, tc_str text) {
    buf->len = 0;
    tc_buf_append(buf, text);
}

static void set_place(go_message *message, tc_str file, int64_t line) {
    assign(&message->file, file);
    message->line = line;
}

static bool contains(tc_str text, tc_str part) { return tc_str_cut(text, part, NULL, NULL); }

/* Whether a word of the text starts with one of `words`, in either case. */
static bool mentions(tc_str text, const char *const *words) {
    uint32_t initials = 0;
    for (const char *const *word = words; *word; word++)
        initials |= 1u << (**word & 31);
    for (size_t at = 0; at < text.len; at++) {
        if (!(initials >> (text.ptr[at] & 31) & 1))
            continue;
        if (at > 0 && (text.ptr[at - 1] | 0x20) >= 'a' && (text.ptr[at - 1] | 0x20) <= 'z')
            continue;
        for (const char *const *word = words; *word; word++) {
            size_t i = 0;
            while ((*word)[i] && at + i < text.len && (text.ptr[at + i] | 0x20) == (*word)[i])
                i++;
            if (!(*word)[i])
                return true;
        }
    }
    return false;
}

static const char *const comparing[] = {"want",   "expected", "unexpected", "mismatch",
                                        "differ", "assert",   "!=",         NULL};
static const char *const complaining[] = {"error",  "fail",      "fatal",         "panic",
                                          "cannot", "could not", "unable",        "invalid",
                                          "should", "data race", "race detected", NULL};

/* Takes "file.ext:12" off the start of `*text`. */
static bool eat_location(tc_str *text, tc_location *location) {
    /* The first colon may follow a Windows drive. */
    tc_str rest;
    if (!tc_str_cut(tc_str_skip(*text, 2), TC_STR(":"), NULL, &rest))
        return false;
    tc_str file = tc_str_head(*text, text->len - rest.len - 1);
    size_t digits = 0;
    while (digits < rest.len && rest.ptr[digits] >= '0' && rest.ptr[digits] <= '9')
        digits++;
    bool absolute = file.ptr[0] == '/' || file.ptr[1] == ':';
    if (!contains(file, TC_STR(".")) || (!absolute && contains(file, TC_STR(" "))) ||
        !tc_parse_int(tc_str_head(rest, digits), &location->line))
        return false;
    location->file = file;
    location->rooted = false;
    *text = tc_str_skip(rest, digits);
    return true;
}

bool go_split_location(tc_str line, tc_location *location, tc_str *rest) {
    line = tc_str_trim(line);
    /* Early releases of Go 1.14 put the test's name first. */
    tc_str after = line, word = tc_str_word(&after);
    if (tc_str_ends(word, TC_STR(":")) && go_name_is_test(word) && !contains(word, TC_STR(".go:")))
        line = tc_str_trim(after);
    if (!eat_location(&line, location) || !tc_str_eat(&line, TC_STR(":")))
        return false;
    tc_str column;
    int64_t number;
    if (tc_str_cut(line, TC_STR(":"), &column, &after) && !tc_str_starts(column, TC_STR(" ")) &&
        tc_parse_int(column, &number))
        line = after;
    *rest = tc_str_trim(line);
    return true;
}

bool go_is_crash(tc_str line) {
    return tc_str_starts(line, TC_STR("panic: ")) || tc_str_starts(line, TC_STR("fatal error: ")) ||
           (tc_str_starts(line, TC_STR("SIG")) && contains(tc_str_head(line, 10), TC_STR(": ")));
}

bool go_is_stack(tc_str line) {
    return tc_str_starts(line, TC_STR("goroutine ")) && tc_str_ends(line, TC_STR("]:"));
}

bool go_is_want(tc_str line) {
    return tc_str_equal(line, TC_STR("want:")) || tc_str_equal(line, TC_STR("want (unordered):"));
}

void go_crash_describe(tc_str line, tc_buf *message) {
    tc_str_cut(line, TC_STR(" [recovered"), &line, NULL);
    if (tc_str_starts(line, TC_STR("panic: test timed out after "))) {
        line = tc_str_skip(line, sizeof "panic: test");
        if (tc_str_ends(line, TC_STR("m0s")))
            line.len -= 2;
        if (tc_str_ends(line, TC_STR("h0m")))
            line.len -= 2;
    }
    tc_buf_append(message, line);
}

tc_str go_stack_test(tc_str line) {
    tc_str function = tc_str_trim(line), part;
    tc_str_eat(&function, TC_STR("created by "));
    function = tc_str_word(&function);
    function = tc_str_skip(function, go_name_above(function).len);
    tc_str_cut(function, TC_STR("."), NULL, &function);
    tc_str_cut(function, TC_STR("."), &part, NULL);
    tc_str_cut(part, TC_STR("("), &part, NULL);
    return go_name_is_test(part) ? part : TC_STR("");
}

/* The frames that tc_case_cause passes over too. */
static bool is_machinery(tc_str function) {
    return tc_str_starts(function, TC_STR("runtime.")) ||
           tc_str_starts(function, TC_STR("runtime/")) ||
           tc_str_starts(function, TC_STR("testing.")) ||
           tc_str_starts(function, TC_STR("internal/")) ||
           tc_str_starts(function, TC_STR("time.")) || tc_str_starts(function, TC_STR("panic(")) ||
           tc_str_starts(function, TC_STR("main.main("));
}

/* A stack names a function on one line, and its file on the next. The test's own frame is best,
 * then any in a test file, then any outside Go's own machinery. */
static void read_stack(search *s, tc_str line) {
    tc_location place;
    tc_str rest = line;
    if (!eat_location(&rest, &place) || (rest.len && !tc_str_starts(rest, TC_STR(" +0x")) &&
                                         !tc_str_starts(rest, TC_STR(" fp=")))) {
        tc_str_eat(&line, TC_STR("created by "));
        s->function_score = !is_machinery(line);
        if (s->test.len && tc_str_equal(go_stack_test(line), s->test))
            s->function_score = 3;
        return;
    }
    int score = s->function_score;
    if (score == 1 && tc_str_ends(place.file, TC_STR("_test.go")))
        score = 2;
    if (score > s->frame_score) {
        s->frame_score = score;
        set_place(&s->frame, place.file, place.line);
    }
}

/* Among equals, the first complaint is the cause of the others; but of lines that say nothing of
 * the kind, the last is nearest to the end. */
static bool offer(search *s, go_rank rank, tc_str text, bool in_entry) {
    bool last_wins =
        rank == GO_RANK_LOG || (rank == GO_RANK_PRINT && s->question != GO_WHY_NOT_BUILT);
    s->joinable = 0;
    if (rank < s->best.rank || (rank == s->best.rank && !last_wins))
        return false;
    s->best.rank = rank;
    assign(&s->best.text, text);
    set_place(&s->best, in_entry ? tc_buf_str(&s->entry.file) : TC_STR(""),
              in_entry ? s->entry.line : 0);
    if (text.len == 0 || tc_str_ends(text, TC_STR(":")))
        s->joinable = DETAIL_LINES;
    return true;
}

static void join(search *s, tc_str text) {
    if (s->joinable == 0)
        return;
    if (text.len == 0 && s->best.text.len) {
        s->joinable = 0;
    } else if (text.len) {
        s->joinable--;
        tc_buf_printf(&s->best.text, "%s%.*s", s->best.text.len ? " " : "", TC_ARG(text));
    }
}

static go_rank rank_entry(const search *s, tc_location place, tc_str text) {
    if (s->question == GO_WHY_STOPPED)
        return GO_RANK_PRINT;
    if (s->question == GO_WHY_SKIPPED)
        return GO_RANK_LOG;
    if (s->question == GO_WHY_NOT_BUILT)
        return tc_str_starts(text, TC_STR("warning")) ? GO_RANK_PRINT : GO_RANK_ASSERTION;
    if (place.line == s->marked.line && tc_str_equal(place.file, s->marked.file))
        return GO_RANK_MARKED;
    if (mentions(text, comparing))
        return GO_RANK_ASSERTION;
    return mentions(text, complaining) ? GO_RANK_ERROR : GO_RANK_LOG;
}

/* A line indented below an entry. There testify prints fields: "Error Trace:", "Error:" and so on.
 */
static void read_detail(search *s, tc_str text) {
    bool testify = s->section == TESTIFY;
    if (tc_str_starts(text, TC_STR("Error Trace:"))) {
        /* The entry itself has no text, so it has won only if Go marked it. */
        s->section = TESTIFY;
        s->testify_won = s->joinable > 0 && s->best.rank == GO_RANK_MARKED;
        s->joinable = 0;
    } else if (testify && tc_str_eat(&text, TC_STR("Error:"))) {
        if (s->testify_won)
            s->best.rank = GO_RANK_NONE;
        s->testify_won = offer(s, GO_RANK_MARKED, tc_str_trim(text), true);
    } else if (testify &&
               (tc_str_starts(text, TC_STR("Test:")) || tc_str_starts(text, TC_STR("Diff:")))) {
        s->joinable = 0;
    } else if (testify && s->testify_won && tc_str_eat(&text, TC_STR("Messages:"))) {
        s->joinable = 0;
        tc_buf_printf(&s->best.text, " (%.*s)", TC_ARG(tc_str_trim(text)));
    } else {
        join(s, text);
    }
}

/* A failed example prints "got:", its output, "want:" and the output that it should have had. */
static bool read_example(search *s, tc_str line) {
    if (tc_str_equal(line, TC_STR("got:")) && go_name_is_example(s->test)) {
        s->section = GOT;
    } else if (s->section == GOT && go_is_want(line)) {
        s->section = WANT;
    } else if (s->section == GOT) {
        if (s->got.len < EXAMPLE_LIMIT)
            tc_buf_printf(&s->got, "%.*s\n", TC_ARG(line));
    } else if (s->section == WANT) {
        tc_str got;
        tc_str_cut(tc_str_skip(tc_buf_str(&s->got), s->got_compared), TC_STR("\n"), &got, NULL);
        s->got_compared += got.len + 1;
        if (!tc_str_equal(got, line) && offer(s, GO_RANK_ASSERTION, TC_STR(""), false))
            tc_buf_printf(&s->best.text, "got \"%.*s\", want \"%.*s\"", TC_ARG(got), TC_ARG(line));
    }
    return s->section == GOT || s->section == WANT;
}

static void read_print(search *s, tc_str line, tc_str text, size_t indent) {
    if (indent > 0 && s->joinable) {
        join(s, text);
    } else if (tc_str_starts(line, TC_STR("exit status "))) {
        offer(s, GO_RANK_EXIT, text, false);
    } else if (tc_str_starts(line, TC_STR("Usage of "))) {
        /* Package flag has said what is wrong, and goes on to list every flag. */
        s->section = ENTRY;
        s->entry_indent = 0;
        s->joinable = 0;
    } else if (text.len && !tc_str_starts(line, TC_STR("ok  \t")) &&
               !(s->question == GO_WHY_NOT_BUILT && text.ptr[0] == '#')) {
        bool complains = s->question == GO_WHY_FAILED &&
                         (mentions(text, complaining) || mentions(text, comparing));
        /* The loader spreads one sentence over several lines. */
        if (offer(s, complains ? GO_RANK_COMPLAINT : GO_RANK_PRINT, text, false) &&
            s->question == GO_WHY_NOT_BUILT)
            s->joinable = DETAIL_LINES;
    }
}

static void read_line(void *context, tc_str line) {
    search *s = context;
    tc_str text = tc_str_trim(line), rest;
    size_t indent = text.len ? (size_t)(text.ptr - line.ptr) : line.len;
    if (s->question != GO_WHY_SKIPPED && go_is_crash(line)) {
        s->crash.len = 0;
        s->frame_score = 0;
        go_crash_describe(line, &s->crash);
    } else if (s->crash.len && go_is_stack(line)) {
        offer(s, GO_RANK_CRASH, tc_buf_str(&s->crash), false);
    }
    read_stack(s, text);
    if (read_example(s, line))
        return;
    if (s->section != PLAIN && indent > s->entry_indent) {
        read_detail(s, text);
        return;
    }
    tc_location place;
    bool may_be_entry = indent > 0 || s->question == GO_WHY_NOT_BUILT;
    if (s->question == GO_WHY_NOT_BUILT)
        tc_str_eat(&text, TC_STR("vet: "));
    if (may_be_entry && go_split_location(text, &place, &rest)) {
        s->section = ENTRY;
        s->entry_indent = indent;
        set_place(&s->entry, place.file, place.line);
        offer(s, rank_entry(s, place, rest), rest, true);
    } else {
        s->joinable = s->section == PLAIN ? s->joinable : 0;
        s->section = PLAIN;
        read_print(s, line, text, indent);
    }
}

go_message go_message_find(tc_text text, go_question question, tc_str test, tc_location marked) {
    search s = {.question = question, .test = go_name_top(test), .marked = marked};
    tc_text_scan(tc_text_limit(text, SEARCH_LIMIT), read_line, &s);
    /* Package testing logs races, and panics while fuzzing, under its own name. */
    bool from_testing = tc_str_equal(tc_buf_str(&s.best.file), TC_STR("testing.go"));
    bool from_testify = tc_str_starts(tc_buf_str(&s.best.text), TC_STR("test panicked: "));
    if (s.frame_score && (s.best.rank == GO_RANK_CRASH || from_testing || from_testify))
        set_place(&s.best, tc_buf_str(&s.frame.file), s.frame.line);
    go_message_free(&s.entry);
    go_message_free(&s.frame);
    tc_buf_free(&s.got);
    tc_buf_free(&s.crash);
    return s.best;
}

void go_message_free(go_message *message) {
    tc_buf_free(&message->text);
    tc_buf_free(&message->file);
}
