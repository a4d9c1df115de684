/* A log on its way into a conversion, and the reader instances that work on it. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "convert/context.h"
#include "convert/conversion.h"
#include "convert/names.h"
#include "convert/pipeline.h"

enum { MESSAGE_SIZE = 1024, MANY_SUITES = 32 };

struct origin {
    tc_conversion *conversion;
    tc_run *run; /* until its first suite closes, and it goes to the writers */
    bool in_run, has_suites, is_optional, warned_of_encoding, is_red;
    struct names logged; /* of the suites that did not come from a printed report */
    const char *format;  /* of the last reader */
    char failure[MESSAGE_SIZE];
    char name[];
};

struct tc_source {
    struct suite_host host;
    tc_conversion *conversion;
    struct origin *origin; /* NULL for merged suites */
    const tc_reader *reader;
    void *state;
    uint64_t line;
    tc_time time;
    uint64_t suites; /* that it has closed */
    bool failed, names_failures_only, is_printed, line_claimed;
    tc_buf label;
};

struct origin *origin_open(tc_conversion *conversion, const char *name) {
    size_t size = strlen(name) + 1;
    struct origin *origin = tc_alloc(1, sizeof *origin + size);
    if (origin) {
        origin->conversion = conversion;
        memcpy(origin->name, name, size);
    }
    return origin;
}

static void origin_say(const struct origin *origin, uint64_t line, char message[MESSAGE_SIZE],
                       const char *format, va_list args) __attribute__((format(printf, 4, 0)));
static void origin_say(const struct origin *origin, uint64_t line, char message[MESSAGE_SIZE],
                       const char *format, va_list args) {
    char place[32] = "", what[MESSAGE_SIZE / 2];
    if (line)
        snprintf(place, sizeof place, ":%" PRIu64, line);
    vsnprintf(what, sizeof what, format, args);
    tc_str name = tc_str_clip(tc_str_from(origin->name), MESSAGE_SIZE / 2 - sizeof place - 3);
    snprintf(message, MESSAGE_SIZE, "%.*s%s: %s", TC_ARG(name), place, what);
    if (!origin->conversion->trial && outputs_check(&origin->conversion->outputs))
        context_report(origin->conversion->context, "%s%s: %s", origin->name, place, what);
}

void origin_fail(struct origin *origin, uint64_t line, const char *format, ...) {
    if (!origin || origin_has_failed(origin))
        return;
    va_list args;
    va_start(args, format);
    origin_say(origin, line, origin->failure, format, args);
    va_end(args);
}

bool origin_has_failed(const struct origin *origin) { return origin && origin->failure[0]; }
bool origin_has_suites(const struct origin *origin) { return origin && origin->has_suites; }

void origin_set_optional(struct origin *origin) {
    if (origin)
        origin->is_optional = true;
}

void origin_join_run(struct origin *origin) {
    if (origin)
        origin->in_run = origin->conversion->any_run;
}

void origin_add_error(struct origin *origin, tc_str name, tc_str message, tc_str output) {
    tc_source *source = source_open(origin, NULL, TC_STR(""));
    if (!source)
        return;
    origin->warned_of_encoding = true;
    tc_suite *suite = tc_suite_open(source, TC_STR(""));
    tc_suite_add_flags(suite, TC_SUITE_CRASHED);
    tc_suite_write(suite, TC_STDOUT, output);
    tc_suite_fail(suite, name, message);
    tc_suite_close(suite);
    source_close(source);
}

void origin_close(struct origin *origin) {
    if (!origin)
        return;
    if (origin->format && !origin->has_suites && !origin->is_optional)
        origin_fail(origin, 0, "it holds no test results when read as %s", origin->format);
    if (origin_has_failed(origin) && !origin->conversion->trial) {
        origin->conversion->input_failed = true;
        origin_add_error(origin, TC_STR("[bad input]"), tc_str_from(origin->failure), TC_STR(""));
    }
    names_free(&origin->logged);
    run_free(origin->run);
    free(origin);
}

void tc_source_fail(tc_source *source, uint64_t line, const char *format, ...) {
    source->failed = true;
    if (!source->origin || source->is_printed || origin_has_failed(source->origin))
        return;
    va_list args;
    va_start(args, format);
    origin_say(source->origin, line ? line : source->line, source->origin->failure, format, args);
    va_end(args);
}

void tc_source_warn(tc_source *source, uint64_t line, const char *format, ...) {
    if (source->is_printed)
        return;
    char message[MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    origin_say(source->origin, line ? line : source->line, message, format, args);
    va_end(args);
}

void tc_source_claim_line(tc_source *source) { source->line_claimed = true; }

const char *tc_source_root(const tc_source *source) {
    return source->conversion->context->source_root;
}

static void host_finished(struct suite_host *host, const tc_suite *suite, const tc_case *test) {
    tc_source *source = (tc_source *)host;
    if (source->origin && !source->is_printed && !source->conversion->trial)
        outputs_send_notice(&source->conversion->outputs, suite, test);
}

static void host_repaired(struct suite_host *host) {
    tc_source *source = (tc_source *)host;
    if (!source->origin || source->origin->warned_of_encoding)
        return;
    source->origin->warned_of_encoding = true;
    tc_source_warn(source, 0,
                   "bytes that are not UTF-8 became U+FFFD; if the log is in another "
                   "encoding, name it with --encoding");
}

static void host_refused(struct suite_host *host, const char *reason) {
    tc_source_fail((tc_source *)host, 0, "%s", reason);
}

tc_source *source_open_merged(tc_conversion *conversion) {
    tc_source *source = tc_alloc(1, sizeof *source);
    if (source)
        *source = (tc_source){
            .host = {.finished = host_finished, .repaired = host_repaired, .refused = host_refused},
            .conversion = conversion,
            .time = TC_UNSET};
    return source;
}

tc_source *source_open(struct origin *origin, const tc_reader *reader, tc_str label) {
    tc_source *source = origin ? source_open_merged(origin->conversion) : NULL;
    if (!source)
        return NULL;
    source->origin = origin;
    tc_buf_append(&source->label, label);
    if (!reader)
        return source;
    origin->format = reader->name;
    source->state = context_new_state(origin->conversion->context, reader->name, reader->options,
                                      reader->state_size);
    source->reader = source->state ? reader : NULL;
    source->failed = !source->state;
    if (source->state && reader->begin)
        reader->begin(source->state, source);
    return source;
}

tc_source *source_open_printed(const tc_source *log, const tc_reader *reader) {
    tc_source *source = source_open(log->origin, reader, tc_buf_str(&log->label));
    if (source)
        source->is_printed = true;
    return source;
}

bool source_has_failed(const tc_source *source) { return source->failed; }

void source_read_line(tc_source *source, const tc_line *line) {
    if (!source || source->failed)
        return;
    source->line = line->number;
    source->time = line->time;
    source->line_claimed = false;
    source->reader->line(source->state, source, line);
}

void source_read_block(tc_source *source, tc_str bytes) {
    if (source && !source->failed)
        source->reader->block(source->state, source, bytes);
}

bool source_is_busy(const tc_source *source) {
    unsigned count = 0;
    for (const tc_suite *suite = source ? source->host.first : NULL; suite; suite = suite->next)
        if (suite->first_case || ++count == MANY_SUITES)
            return true;
    return false;
}

bool source_owns_line(const tc_source *source) {
    return source && (source->line_claimed || source_is_busy(source));
}

uint64_t source_count_suites(const tc_source *source) { return source->suites; }
bool source_names_failures_only(const tc_source *source) { return source->names_failures_only; }

/* A missing verdict is not a pass. After a failure, that is the error case to show. */
static void source_close_suites(tc_source *source) {
    for (tc_suite *suite; (suite = source->host.first);) {
        tc_suite_add_flags(suite, TC_SUITE_CRASHED);
        if (!source->failed)
            tc_suite_fail(suite, TC_STR("[cut short]"),
                          TC_STR("the input ends before this suite does"));
        tc_suite_close(suite);
    }
}

void source_close(tc_source *source) {
    if (!source)
        return;
    if (source->reader && source->reader->end)
        source->reader->end(source->state, source);
    source_close_suites(source);
    if (source->reader && source->reader->release)
        source->reader->release(source->state);
    free(source->state);
    tc_buf_free(&source->host.room);
    tc_buf_free(&source->label);
    free(source);
}

void tc_run_begin(tc_source *source, tc_str origin) {
    source_close_suites(source);
    if (source->is_printed)
        return;
    run_free(source->origin->run);
    source->origin->in_run = true;
    source->origin->run =
        run_new(&source->host, origin.len ? origin : tc_str_from(source->origin->name));
}

/* The current run, or NULL once the writers have it. */
static tc_run *source_run(tc_source *source) {
    struct origin *origin = source->origin;
    if (!origin->in_run)
        origin->run = run_new(&source->host, tc_str_from(origin->name));
    origin->in_run = true;
    return origin->run;
}

void tc_run_set_name(tc_source *source, tc_str name) {
    tc_run *run = source_run(source);
    if (run && name.len)
        run->name = host_copy_line(&source->host, &run->arena, name);
}

void tc_run_set_start(tc_source *source, tc_time start) {
    tc_run *run = source_run(source);
    if (run)
        run->start = start;
}

void tc_run_add_property(tc_source *source, tc_str key, tc_str value) {
    tc_run *run = source_run(source);
    if (run)
        property_add(&source->host, &run->arena, &run->properties, key, value);
}

tc_suite *tc_suite_open(tc_source *source, tc_str name) {
    tc_suite *suite = source ? suite_new(&source->host, &source->conversion->store) : NULL;
    tc_suite_set_name(suite, name);
    tc_suite_set_start(suite, source ? source->time : TC_UNSET);
    return suite;
}

/* Adds what the reader cannot know. */
static void source_complete(tc_source *source, tc_suite *suite) {
    tc_str input = tc_str_from(source->origin->name), key, value;
    if (!suite->name.len)
        tc_suite_set_name(suite, input);
    if (source->conversion->names_inputs &&
        !tc_property_find(suite->properties.first, TC_STR("input")))
        tc_suite_add_property(suite, TC_STR("input"), input);
    if (source->label.len)
        tc_suite_set_property(suite, TC_STR("stream"), tc_buf_str(&source->label));
    for (struct setting *given = source->conversion->context->properties; given;
         given = given->next) {
        tc_str_cut(tc_str_from(given->value), TC_STR("="), &key, &value);
        tc_suite_set_property(suite, key, value);
    }
}

/* A printed report's suite that the log has had is a copy, unless it shows the first failure. */
static bool source_repeats(const tc_source *source, const tc_suite *suite) {
    struct origin *origin = source->origin;
    bool is_news = !origin->is_red && !source->failed && tc_totals_are_red(&suite->totals);
    return (source->failed && !suite->totals.cases) ||
           (!is_news && names_have(&origin->logged, suite->name));
}

/* Settles a suite of an origin, and says whether it goes to the writers. */
static bool source_admits(tc_source *source, tc_suite *suite) {
    struct origin *origin = source->origin;
    struct trial *trial = source->conversion->trial;
    if (trial) {
        trial->has_results = true;
        trial->names_inputs |=
            !source->is_printed && tc_property_find(suite->properties.first, TC_STR("input"));
        return false;
    }
    source_complete(source, suite);
    suite_settle(suite);
    if (!source->is_printed)
        names_add(&origin->logged, suite->name);
    else if (source_repeats(source, suite))
        return false;
    tc_run *run = source_run(source);
    if (run) {
        run->start = run->start == TC_UNSET ? suite->start : run->start;
        conversion_take_run(source->conversion, run);
    }
    origin->run = NULL;
    origin->has_suites = true;
    origin->is_red |= tc_totals_are_red(&suite->totals);
    source->suites++;
    source->names_failures_only |= (suite->flags & TC_SUITE_FAILURES_ONLY) != 0;
    return true;
}

void tc_suite_close(tc_suite *suite) {
    if (!suite)
        return;
    tc_source *source = (tc_source *)suite->host;
    if (!source->origin) {
        suite_settle(suite);
    } else if (!source_admits(source, suite)) {
        suite_free(suite);
        return;
    }
    suite_detach(suite);
    conversion_take_suite(source->conversion, suite, !source->origin);
}
