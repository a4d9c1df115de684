/* Writes the index. Cases are many, so each is an array, with what few of them have at its end. */
#include "index.h"

#include "common/page.h"

void index_begin(page_index *self, outputs *texts) {
    self->suite_spool = tc_spool_new();
    self->run_spool = tc_spool_new();
    self->json = json_writer_for_sink(self->suite_spool);
    self->run_json = json_writer_for_sink(self->run_spool);
    self->outputs = texts;
    json_open_array(self->json, NULL);
    json_open_array(self->run_json, NULL);
}

/* In microseconds, which a double holds exactly. */
static void put_time(json_writer *json, const char *key, tc_time time) {
    if (time == TC_UNSET)
        json_put_null(json, key);
    else
        json_put_int(json, key, time / (TC_MILLISECOND / 1000));
}

static void put_properties(json_writer *json, const tc_property *property) {
    if (!property)
        return;
    json_open_array(json, "properties");
    for (; property; property = property->next) {
        json_open_array(json, NULL);
        json_put_string(json, NULL, property->key);
        json_put_string(json, NULL, property->value);
        json_close_array(json);
    }
    json_close_array(json);
}

/* Adds the text of each channel of a suite or else an attempt, and returns those that had any. */
static unsigned add_texts(page_index *self, const tc_suite *suite, const tc_attempt *attempt) {
    unsigned found = 0;
    for (unsigned channel = TC_DETAIL; channel <= TC_STDERR; channel <<= 1) {
        tc_text text =
            suite ? tc_suite_text(suite, TC_OWN | channel) : tc_attempt_text(attempt, channel);
        if (!tc_text_size(text))
            continue;
        outputs_add(self->outputs, text);
        found |= channel;
    }
    return found;
}

void index_add_run(page_index *self, const tc_run *run) {
    json_open_object(self->run_json, NULL);
    json_put_string(self->run_json, "name", tc_run_name(run));
    put_time(self->run_json, "start", tc_run_start(run));
    put_properties(self->run_json, tc_run_properties(run));
    json_close_object(self->run_json);
    self->runs++;
}

void index_open_suite(page_index *self, const tc_suite *suite) {
    json_open_object(self->json, NULL);
    json_put_string(self->json, "name", tc_suite_name(suite));
    put_time(self->json, "start", tc_suite_start(suite));
    put_properties(self->json, tc_suite_properties(suite));
    json_put_int(self->json, "run", (int64_t)self->runs - 1);
    put_time(self->json, "time", tc_suite_duration(suite));
    json_put_int(self->json, "flags", tc_suite_flags(suite));
    json_put_int(self->json, "channels", add_texts(self, suite, NULL));
    json_open_array(self->json, "cases");
}

void index_close_suite(page_index *self) {
    json_close_array(self->json);
    json_close_object(self->json);
}

static void put_attempt(page_index *self, const tc_attempt *attempt) {
    json_writer *json = self->json;
    tc_location location = tc_attempt_location(attempt);
    json_open_array(json, NULL);
    json_put_int(json, NULL, tc_attempt_status(attempt));
    put_time(json, NULL, tc_attempt_duration(attempt));
    json_put_int(json, NULL, add_texts(self, NULL, attempt));
    if (tc_attempt_message(attempt).len || location.file.len) {
        json_put_string(json, NULL, tc_attempt_message(attempt));
        json_put_string(json, NULL, location.file);
        json_put_int(json, NULL, location.line);
    }
    json_close_array(json);
}

/* Returns the position of the deciding one. */
static int64_t put_attempts(page_index *self, const tc_case *test) {
    int64_t position = 0, deciding = 0;
    json_open_array(self->json, NULL);
    for (const tc_attempt *attempt = tc_case_first_attempt(test); attempt;
         attempt = tc_attempt_next(attempt), position++) {
        put_attempt(self, attempt);
        if (attempt == tc_case_deciding_attempt(test))
            deciding = position;
    }
    json_close_array(self->json);
    return deciding;
}

static void put_samples(json_writer *json, const tc_sample *sample) {
    if (!sample)
        return;
    json_open_array(json, "samples");
    for (; sample; sample = sample->next) {
        json_open_object(json, NULL);
        json_put_int(json, "iterations", sample->iterations);
        json_open_array(json, "metrics");
        for (const tc_metric *metric = sample->metrics; metric; metric = metric->next) {
            json_open_array(json, NULL);
            json_put_string(json, NULL, metric->unit);
            json_put_number(json, NULL, metric->value);
            json_close_array(json);
        }
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
}

/* What stands between the parent's name and the short name, if the name has that shape. */
static tc_str name_joint(const tc_case *test) {
    tc_str name = tc_case_name(test), short_name = tc_case_short_name(test);
    tc_str prefix = tc_str_head(name, name.len - short_name.len);
    return prefix.len ? tc_str_skip(prefix, tc_case_name(tc_case_parent(test)).len) : prefix;
}

void index_add_case(page_index *self, const tc_case *test, size_t cause) {
    json_writer *json = self->json;
    json_open_array(json, NULL);
    json_put_int(json, NULL, (int64_t)tc_case_depth(test));
    json_put_int(json, NULL, tc_case_counts(test));
    json_put_string(json, NULL, name_joint(test));
    json_put_string(json, NULL, tc_case_short_name(test));
    int64_t deciding = put_attempts(self, test);
    if (deciding || cause || tc_case_flags(test) || tc_case_class(test).len ||
        tc_case_properties(test) || tc_case_samples(test)) {
        json_open_object(json, NULL);
        json_put_int(json, "deciding", deciding);
        json_put_int(json, "cause", (int64_t)cause);
        json_put_int(json, "flags", tc_case_flags(test));
        json_put_nonempty(json, "class", tc_case_class(test));
        put_properties(json, tc_case_properties(test));
        put_samples(json, tc_case_samples(test));
        json_close_object(json);
    }
    json_close_array(json);
    self->cases++;
}

void index_write(page_index *self, tc_sink *sink) {
    json_close_array(self->json);
    json_close_array(self->run_json);
    page_data(sink, "suite-index", self->suite_spool);
    /* A lone run is no level of the tree, and its name may be no more than the input's path. */
    if (self->runs > 1)
        page_data(sink, "run-index", self->run_spool);
}

void index_release(page_index *self) {
    json_writer_free(self->json);
    json_writer_free(self->run_json);
    tc_spool_free(self->suite_spool);
    tc_spool_free(self->run_spool);
}
