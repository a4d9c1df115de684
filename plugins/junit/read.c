/* The JUnit reader: says what each element means where it stands. */
#include "detect.h"
#include "junit.h"
#include "read_case.h"
#include "read_suite.h"

typedef enum role {
    ROLE_OTHER, /* no meaning of its own: what it holds counts as its parent's */
    ROLE_LIST,
    ROLE_SUITE,
    ROLE_CASE,
    ROLE_OUTCOME,
    ROLE_SUITE_OUTCOME, /* a failure outside any case */
    ROLE_OUTPUT,
    ROLE_PROPERTY
} role;

typedef struct element {
    const char *name;
    role role;
    unsigned channel; /* where its text goes */
    tc_status status;
    attempt_turn turn;
} element;

static const element elements[] = {
    {.name = "testcase", .role = ROLE_CASE},
    {.name = "system-out", .role = ROLE_OUTPUT, .channel = TC_STDOUT},
    {.name = "system-err", .role = ROLE_OUTPUT, .channel = TC_STDERR},
    {.name = "property", .role = ROLE_PROPERTY, .channel = TC_DETAIL},
    {.name = "testsuite", .role = ROLE_SUITE},
    {.name = "testsuites", .role = ROLE_LIST},
    {"skipped", ROLE_OUTCOME, TC_DETAIL, TC_SKIP, TURN_DECIDING},
    {"failure", ROLE_OUTCOME, TC_DETAIL, TC_FAIL, TURN_DECIDING},
    {"error", ROLE_OUTCOME, TC_DETAIL, TC_ERROR, TURN_DECIDING},
    {"flakyFailure", ROLE_OUTCOME, TC_DETAIL, TC_FAIL, TURN_EARLIER},
    {"flakyError", ROLE_OUTCOME, TC_DETAIL, TC_ERROR, TURN_EARLIER},
    {"rerunFailure", ROLE_OUTCOME, TC_DETAIL, TC_FAIL, TURN_LATER},
    {"rerunError", ROLE_OUTCOME, TC_DETAIL, TC_ERROR, TURN_LATER},
    {.role = ROLE_OTHER}};

/* What holds within an open element. */
typedef struct level {
    role role;
    role context; /* that of the nearest element with a meaning, which may be this one */
    unsigned channel;
    bool in_case;
} level;

typedef struct reader {
    xml_in in;
    level levels[XML_DEPTH_LIMIT + 1];
    suite_frame frames[XML_DEPTH_LIMIT + 1];
    size_t top; /* the innermost of `frames` */
    case_draft draft;
    text_store texts;
    tc_buf key, value; /* of the open property */
} reader;

static const element *find_element(tc_str name) {
    const element *each = elements;
    while (each->name && !tc_str_equal(name, tc_str_from(each->name)))
        each++;
    return each;
}

static suite_frame *top_frame(reader *self) { return &self->frames[self->top]; }

/* Hands on the text read so far within `at`. */
static void flush_text(reader *self, const level *at) {
    if (!at->channel)
        return;
    text_span text = text_store_take(&self->texts);
    if (at->context == ROLE_PROPERTY) {
        if (text.size)
            self->value.len = 0;
        while (text.size)
            tc_buf_append(&self->value, text_store_read(&self->texts, &text));
    } else if (at->in_case) {
        case_draft_add_text(&self->draft, at->channel, text);
    } else {
        while (text.size)
            tc_suite_write(top_frame(self)->suite, at->channel,
                           text_store_read(&self->texts, &text));
    }
    if (!at->in_case)
        text_store_clear(&self->texts);
}

/* An element has its meaning only where the format puts it; elsewhere it is part of a text. */
static role role_within(const element *what, const level *parent) {
    if (parent->channel)
        return what->role == ROLE_OUTPUT && parent->context == ROLE_OUTCOME ? ROLE_OUTPUT
                                                                            : ROLE_OTHER;
    if (what->role != ROLE_OUTCOME || parent->in_case)
        return what->role;
    bool is_failure = tc_status_is_failure(what->status) && what->turn == TURN_DECIDING;
    return is_failure ? ROLE_SUITE_OUTCOME : ROLE_OTHER;
}

/* Why the element shows that this is some other format, or NULL. */
static const char *misplacement(role found, const level *parent, const char *name) {
    bool is_suite = found == ROLE_LIST || found == ROLE_SUITE;
    if (parent->context == ROLE_OTHER && !is_suite)
        return "is not the root of a JUnit report, which is <testsuites> or <testsuite>";
    if (parent->in_case && (is_suite || found == ROLE_CASE))
        return "cannot stand inside a <testcase>";
    /* Check and others use JUnit's root, and passing over their tests would give a green report. */
    if (!parent->channel && (strcmp(name, "suite") == 0 || strcmp(name, "test") == 0))
        return parent->in_case ? NULL : "belongs to some other format than JUnit";
    return NULL;
}

static void open_element(reader *self, role found, const element *what) {
    xml_in *in = &self->in;
    suite_frame *frame = top_frame(self);
    if (found == ROLE_LIST || found == ROLE_SUITE) {
        self->frames[++self->top] = suite_frame_open(frame, found == ROLE_LIST, in);
    } else if (found == ROLE_CASE) {
        case_draft_begin(&self->draft, frame->suite, xml_in_attribute(in, "name"), in);
    } else if (found == ROLE_SUITE_OUTCOME) {
        case_draft_begin(&self->draft, frame->suite, TC_STR(JUNIT_SUITE_FAILED), in);
        case_draft_begin_outcome(&self->draft, TURN_DECIDING, TC_ERROR, in);
    } else if (found == ROLE_OUTCOME) {
        case_draft_begin_outcome(&self->draft, what->turn, what->status, in);
    } else if (found == ROLE_PROPERTY) {
        self->key.len = self->value.len = 0;
        tc_buf_append(&self->key, xml_in_attribute(in, "name"));
        tc_buf_append(&self->value, xml_in_attribute(in, "value"));
    }
}

static void on_start(void *state, const char *name) {
    reader *self = state;
    level *at = &self->levels[self->in.depth];
    const level *parent = at - 1;
    const element *what = find_element(tc_str_from(name));
    role found = role_within(what, parent);
    const char *problem = misplacement(found, parent, name);
    *at = *parent;
    at->role = ROLE_OTHER;
    if (problem) {
        xml_in_refuse(&self->in, name, problem);
        return;
    }
    /* The indentation before <stackTrace> is no part of it. */
    if (found != ROLE_OTHER || strcmp(name, "stackTrace") == 0)
        flush_text(self, parent);
    if (found != ROLE_OTHER) {
        bool in_case = parent->in_case || found == ROLE_CASE || found == ROLE_SUITE_OUTCOME;
        *at = (level){found, found, what->channel, in_case};
        open_element(self, found, what);
    }
}

static void close_element(reader *self, const level *at, bool whole) {
    suite_frame *frame = top_frame(self);
    flush_text(self, at);
    if (at->role == ROLE_LIST || at->role == ROLE_SUITE) {
        self->top--;
        frame->claims_failure &= whole; /* the case that shows it may be in the missing part */
        suite_frame_close(frame, top_frame(self));
    } else if (at->role == ROLE_CASE || at->role == ROLE_SUITE_OUTCOME) {
        case_draft_end(&self->draft, whole);
        frame->shows_failure |= self->draft.shows_failure;
    } else if (at->role == ROLE_OUTCOME) {
        case_draft_end_outcome(&self->draft);
    } else if (at->role == ROLE_PROPERTY && at->in_case) {
        case_draft_add_property(&self->draft, tc_buf_str(&self->key), tc_buf_str(&self->value));
    } else if (at->role == ROLE_PROPERTY) {
        suite_frame_add_property(frame, self->in.source, tc_buf_str(&self->key),
                                 tc_buf_str(&self->value));
    }
}

static void on_end(void *state) {
    reader *self = state;
    const level *at = &self->levels[self->in.depth];
    if (at->role != ROLE_OTHER || at->context == ROLE_OUTCOME)
        close_element(self, at, true);
}

static void on_text(void *state, tc_str text) {
    reader *self = state;
    if (self->levels[self->in.depth].channel)
        text_store_add(&self->texts, text);
}

static void on_comment(void *state, tc_str text) {
    suite_frame_read_comment(top_frame(state), text);
}

static void begin(void *state, tc_source *source) {
    static const xml_handlers handlers = {on_start, on_end, on_text, on_comment};
    reader *self = state;
    self->in = (xml_in){.source = source, .handlers = &handlers, .context = self};
    self->draft.texts = &self->texts;
}

static void block(void *state, tc_source *source, tc_str bytes) {
    xml_in_feed(&((reader *)state)->in, bytes);
}

static void end(void *state, tc_source *source) {
    reader *self = state;
    xml_in_finish(&self->in);
    for (size_t depth = self->in.depth; depth > 0; depth--)
        close_element(self, &self->levels[depth], false);
    if (self->levels[1].context == ROLE_OTHER)
        tc_source_fail(source, 1, "no <testsuites> or <testsuite>: this is not a JUnit report");
}

static void release(void *state) {
    reader *self = state;
    xml_in_free(&self->in);
    case_draft_free(&self->draft);
    text_store_free(&self->texts);
    tc_buf_free(&self->key);
    tc_buf_free(&self->value);
}

const tc_reader junit_reader = {
    .name = "junit",
    .summary = "JUnit XML, from pytest, Surefire, Jest, PHPUnit, gtest and others",
    .state_size = sizeof(reader),
    .bid = junit_detect,
    .begin = begin,
    .block = block,
    .end = end,
    .release = release,
};
