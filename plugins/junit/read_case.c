/* Turns the elements of a <testcase> into a case with its attempts. */
#include "read_case.h"

#include "common/status.h"
#include "junit.h"
#include "read_message.h"

/* One thing to do for an attempt: write `string` and `text` or, with no channel, finish it. */
typedef struct step {
    attempt_turn turn;
    unsigned channel;
    tc_str string;
    text_span text;
    const outcome *result;
} step;

static const outcome passed = {
    .turn = TURN_DECIDING, .status = TC_PASS, .start = TC_UNSET, .duration = TC_UNSET};

static void add_step(case_draft *draft, step next) {
    tc_buf_append(&draft->steps, tc_str_make((const char *)&next, sizeof next));
}

static int gravity(const outcome *result) {
    static const int of_status[] = {[TC_PASS] = 0, [TC_SKIP] = 1, [TC_FAIL] = 2, [TC_ERROR] = 3};
    return result->expected ? of_status[TC_ERROR] + 1 : of_status[result->status];
}

/* gtest, CTest and others also say in an attribute what became of a test. */
static void read_status(case_draft *draft, tc_str word) {
    if (!word.len)
        return;
    outcome said = passed;
    if (!status_parse(word, &said.status))
        draft->odd_status = tc_arena_copy(&draft->strings, word);
    else if (gravity(&said) > gravity(&draft->verdict))
        draft->verdict.status = said.status;
}

/* Tools that write a relative path mean one in the repository. */
static bool is_rooted(tc_str file) {
    return !strchr("/\\", *file.ptr) && !memchr(file.ptr, ':', file.len) &&
           !tc_str_starts(file, TC_STR(".."));
}

static tc_location read_location(case_draft *draft, xml_in *in) {
    tc_location location = {.file = xml_in_attribute(in, "file")};
    if (location.file.len) {
        location.rooted = is_rooted(location.file);
        location.file = tc_arena_copy(&draft->strings, location.file);
        tc_parse_int(xml_in_attribute(in, "line"), &location.line);
    }
    return location;
}

static void read_times(outcome *result, xml_in *in) {
    result->start = tc_parse_time(xml_in_attribute(in, "timestamp"));
    result->duration = tc_parse_duration(tc_str_trim(xml_in_attribute(in, "time")), TC_SECOND);
}

void case_draft_begin(case_draft *draft, tc_suite *suite, tc_str name, xml_in *in) {
    static const char *const kept[] = {"type_param", "value_param"};
    draft->test = tc_case_add(suite, NULL, name);
    draft->shows_failure = false;
    draft->open = draft->verdict = passed;
    draft->location = read_location(draft, in);
    read_times(&draft->verdict, in);
    draft->odd_status = TC_STR("");
    read_status(draft, tc_str_trim(xml_in_attribute(in, "status")));
    read_status(draft, tc_str_trim(xml_in_attribute(in, "result")));

    tc_case_set_class(draft->test, xml_in_attribute(in, "classname"));
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        tc_str value = xml_in_attribute(in, kept[i]);
        if (value.len)
            tc_case_add_property(draft->test, tc_str_from(kept[i]), value);
    }
}

void case_draft_add_property(case_draft *draft, tc_str key, tc_str value) {
    unsigned flag = flag_from_property(case_flag_names, key, value) & JUNIT_CASE_FLAGS;
    if (flag)
        tc_case_add_flags(draft->test, flag);
    else
        tc_case_add_property(draft->test, key, value);
}

void case_draft_begin_outcome(case_draft *draft, attempt_turn turn, tc_status status, xml_in *in) {
    outcome *open = &draft->open;
    *open = (outcome){.turn = turn, .status = status};
    open->message = tc_arena_copy(&draft->strings, xml_in_attribute(in, "message"));
    open->type = tc_arena_copy(&draft->strings, xml_in_attribute(in, "type"));
    open->expected = status == TC_SKIP && tc_str_equal(open->type, TC_STR("todo")); /* node */
    read_times(open, in);
    draft->shows_failure |= tc_status_is_failure(status);
}

void case_draft_add_text(case_draft *draft, unsigned channel, text_span text) {
    if (!text.size)
        return;
    if (channel == TC_DETAIL && !draft->open.body.size)
        draft->open.body = text;
    add_step(draft, (step){.turn = draft->open.turn, .channel = channel, .text = text});
}

static tc_str body_head(case_draft *draft, const outcome *result) {
    text_span body = result->body;
    return text_store_read(draft->texts, &body);
}

/* Adds a message to the text, for when the model's one short line will not hold it. */
static void keep_message(case_draft *draft, const outcome *result) {
    if (!junit_message_is_in(result->message, body_head(draft, result)))
        add_step(draft,
                 (step){.turn = result->turn, .channel = TC_DETAIL, .string = result->message});
}

static bool fits_a_line(tc_str message) {
    return message.len <= TC_MESSAGE_LIMIT && !tc_str_cut(message, TC_STR("\n"), NULL, NULL);
}

/* Of several outcomes the gravest decides, and of equals the first that has something to say. */
static void weigh_outcome(case_draft *draft, outcome next) {
    outcome *verdict = &draft->verdict;
    int graver = gravity(&next) - gravity(verdict);
    if (graver > 0 || (graver == 0 && !verdict->message.len && !verdict->body.size)) {
        outcome loser = *verdict;
        next.start = loser.start;
        next.duration = loser.duration;
        *verdict = next;
        next = loser;
    }
    if (fits_a_line(next.message))
        keep_message(draft, &next);
}

void case_draft_end_outcome(case_draft *draft) {
    if (!fits_a_line(draft->open.message))
        keep_message(draft, &draft->open);
    if (draft->open.turn == TURN_DECIDING) {
        weigh_outcome(draft, draft->open);
    } else {
        outcome *result = tc_arena_alloc(&draft->strings, sizeof *result);
        if (result) {
            *result = draft->open;
            add_step(draft, (step){.turn = result->turn, .result = result});
        }
    }
    draft->open = passed;
}

static void describe_attempt(case_draft *draft, const outcome *result) {
    tc_case_set_start(draft->test, result->start);
    tc_case_set_duration(draft->test, result->duration);
    if (result->status == TC_PASS)
        return;
    tc_str body = body_head(draft, result);
    tc_str message = junit_message_choose(result->message, body, tc_case_name(draft->test));
    if (!message.len)
        message = junit_message_choose(result->type, TC_STR(""), TC_STR(""));
    tc_case_set_message(draft->test, message);
    if (result == &draft->verdict && !junit_message_is_in(result->type, message) &&
        !junit_message_is_in(result->type, body))
        tc_case_add_property(draft->test, TC_STR("type"), result->type);
}

/* `unended` has the channels whose last line lacks its LF. */
static void write_step(case_draft *draft, step next, unsigned *unended) {
    if (*unended & next.channel)
        tc_case_write(draft->test, next.channel, TC_STR("\n"));
    tc_str text = next.string;
    tc_case_write(draft->test, next.channel, text);
    while (next.text.size) {
        text = text_store_read(draft->texts, &next.text);
        tc_case_write(draft->test, next.channel, text);
    }
    *unended = tc_str_ends(text, TC_STR("\n")) ? *unended & ~next.channel : *unended | next.channel;
}

static void play_turn(case_draft *draft, attempt_turn turn) {
    const step *steps = (const step *)draft->steps.ptr;
    unsigned unended = 0;
    for (size_t i = 0; i < draft->steps.len / sizeof *steps; i++) {
        if (steps[i].turn != turn)
            continue;
        if (!tc_case_is_running(draft->test))
            tc_case_retry(draft->test);
        if (steps[i].channel) {
            write_step(draft, steps[i], &unended);
        } else {
            describe_attempt(draft, steps[i].result);
            tc_case_finish(draft->test, steps[i].result->status);
            unended = 0;
        }
    }
}

static void finish_case(case_draft *draft, bool whole) {
    tc_case *test = draft->test;
    tc_status status = draft->verdict.status;
    tc_str name = tc_case_name(test);
    if (status == TC_ERROR && tc_str_starts(name, TC_STR("[")) && tc_str_ends(name, TC_STR("]")))
        tc_case_add_flags(test, TC_CASE_SYNTHETIC);

    play_turn(draft, TURN_EARLIER);
    if (!tc_case_is_running(test))
        tc_case_retry(test);
    play_turn(draft, TURN_DECIDING);
    describe_attempt(draft, &draft->verdict);
    tc_case_set_location(test, draft->location);
    tc_case_decide(test);
    if (!whole && status == TC_PASS)
        return;
    tc_case_finish(test, status);
    play_turn(draft, TURN_LATER);
}

void case_draft_end(case_draft *draft, bool whole) {
    if (draft->open.status != TC_PASS)
        case_draft_end_outcome(draft);
    if (draft->verdict.status == TC_PASS && draft->odd_status.len) {
        draft->verdict.status = TC_ERROR;
        draft->verdict.message = draft->odd_status;
    }
    if (draft->test)
        finish_case(draft, whole);
    draft->shows_failure |= tc_status_is_failure(draft->verdict.status);
    draft->test = NULL;
    draft->steps.len = 0;
    tc_arena_free(&draft->strings);
    text_store_clear(draft->texts);
}

void case_draft_free(case_draft *draft) {
    tc_buf_free(&draft->steps);
    tc_arena_free(&draft->strings);
}
