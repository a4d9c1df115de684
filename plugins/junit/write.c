/* The JUnit writer: flat suites, held in a spool until the totals that go before them are known. */
#include "junit.h"
#include "write_batch.h"
#include "write_case.h"
#include "write_names.h"
#include "xml_guard.h"

#define NAME_STYLES "full|relative|short"
typedef enum name_style { NAME_FULL, NAME_RELATIVE, NAME_SHORT } name_style;

typedef struct report {
    bool strict, hide_empty;
    name_style suite_style, class_style;
    tc_str module, name;

    xml_out out;
    tc_sink *body;
    case_batch batch;
    const tc_run *run;
    uint64_t run_count;
    tc_buf run_name; /* if there is only one run, and it has a name of its own */
} report;

static void write_count(xml_out *out, const char *name, uint64_t count) {
    tc_digits room;
    xml_out_attribute(out, name, tc_format_int(&room, (int64_t)count));
}

static void write_counts(xml_out *out, const tc_totals *totals) {
    write_count(out, "tests", totals->cases);
    write_count(out, "failures", totals->failed);
    write_count(out, "errors", totals->errors);
}

/* The root can hold no properties, so each suite has those of its run too. */
static void write_properties(report *self, const tc_suite *suite) {
    const tc_property *own = tc_suite_properties(suite);
    const tc_property *shared = tc_run_properties(self->run);
    unsigned flags = tc_suite_flags(suite) & JUNIT_SUITE_FLAGS;
    if (!own && !shared && !flags)
        return;
    xml_out_start(&self->out, "properties");
    for (const tc_property *each = own; each; each = each->next)
        junit_write_property(&self->out, self->strict, each->key, each->value);
    junit_write_flags(&self->out, suite_flag_names, flags, own);
    for (const tc_property *each = shared; each; each = each->next)
        if (!tc_property_find(own, each->key))
            junit_write_property(&self->out, self->strict, each->key, each->value);
    xml_out_end(&self->out);
}

/* A package's path in that style. `module` is what relative names start from; it may be empty. */
static tc_str name_restyle(tc_str name, name_style style, tc_str module) {
    tc_str rest = name;
    if (style == NAME_SHORT) {
        while (tc_str_cut(rest, TC_STR("/"), NULL, &rest) && rest.len)
            name = rest;
    } else if (style == NAME_RELATIVE && module.len && tc_str_eat(&rest, module)) {
        if (!rest.len)
            return TC_STR(".");
        if (tc_str_eat(&rest, TC_STR("/")) && rest.len)
            return rest;
    }
    return name;
}

static void write_cases(report *self, const tc_suite *suite, tc_str module) {
    enum { NAME_LIMIT = XML_ATTRIBUTE_LIMIT - 32 }; /* with room for a suffix */
    tc_str suite_class = name_restyle(tc_suite_name(suite), self->class_style, module);
    bool may_repeat = !(tc_suite_flags(suite) & TC_SUITE_GO); /* Go's repeats are attempts */
    name_set names = may_repeat ? name_set_make(tc_suite_totals(suite)->cases) : (name_set){0};
    for (const tc_case *test = tc_suite_first_result(suite); test;
         test = tc_case_next_result(test)) {
        tc_str own_class = name_restyle(tc_case_class(test), self->class_style, module);
        tc_str class_name = tc_str_clip(own_class.len ? own_class : suite_class, NAME_LIMIT);
        tc_str name = tc_str_clip(tc_case_name(test), NAME_LIMIT);
        case_batch_add(&self->batch, test, class_name, name_set_claim(&names, class_name, name));
    }
    case_batch_write(&self->batch);
    name_set_free(&names);
}

static void write_suite(report *self, const tc_suite *suite) {
    xml_out *out = &self->out;
    const tc_property *known = tc_property_find(tc_suite_properties(suite), TC_STR("module"));
    tc_str module = known && !self->module.len ? known->value : self->module;
    tc_text none = tc_suite_text(suite, 0);
    unsigned owners = TC_ALL_TEXT & ~TC_CHANNELS;
    tc_digits room;

    xml_out_start(out, "testsuite");
    xml_out_attribute(out, "name", name_restyle(tc_suite_name(suite), self->suite_style, module));
    write_counts(out, tc_suite_totals(suite));
    write_count(out, "skipped", tc_suite_totals(suite)->skipped);
    junit_write_time(out, tc_suite_duration(suite));
    if (tc_suite_start(suite) != TC_UNSET)
        xml_out_attribute(out, "timestamp", tc_format_time(&room, tc_suite_start(suite), 0));
    write_properties(self, suite);
    write_cases(self, suite, module);
    junit_write_texts(out, "system-out", tc_suite_text(suite, TC_ALL_TEXT & ~TC_STDERR), none);
    junit_write_texts(out, "system-err", tc_suite_text(suite, owners | TC_STDERR), none);
    xml_out_end(out);
}

static void on_begin(void *state, tc_sink *sink) {
    report *self = state;
    xml_guard guard = xml_guard_enter();
    self->body = tc_spool_new();
    xml_out_open_within(&self->out, 1, self->body);
    self->batch = (case_batch){.out = &self->out, .strict = self->strict};
    xml_guard_leave(guard);
}

static void on_run(void *state, tc_sink *sink, const tc_run *run) {
    report *self = state;
    self->run = run;
    self->run_name.len = 0;
    if (++self->run_count == 1 && !tc_str_equal(tc_run_name(run), tc_run_origin(run)))
        tc_buf_append(&self->run_name, tc_run_name(run));
}

static void on_suite(void *state, tc_sink *sink, const tc_suite *suite) {
    report *self = state;
    if (self->hide_empty && !tc_suite_totals(suite)->cases)
        return;
    xml_guard guard = xml_guard_enter();
    write_suite(self, suite);
    xml_guard_leave(guard);
}

static void on_end(void *state, tc_sink *sink, const tc_totals *totals) {
    report *self = state;
    xml_out *out = &self->out;
    tc_str name = self->name.len ? self->name : tc_buf_str(&self->run_name);
    xml_guard guard = xml_guard_enter();
    xml_out_close(out);

    xml_out_open(out, sink);
    xml_out_start(out, "testsuites");
    if (name.len)
        xml_out_attribute(out, "name", name);
    write_counts(out, totals);
    if (!self->strict)
        write_count(out, "skipped", totals->skipped);
    junit_write_time(out, totals->duration);
    xml_out_divert(out, sink);
    xml_out_insert(out, self->body);
    xml_out_end(out);
    xml_out_close(out);
    xml_guard_leave(guard);
}

static void on_release(void *state) {
    report *self = state;
    xml_guard guard = xml_guard_enter();
    xml_out_close(&self->out);
    xml_guard_leave(guard);
    tc_spool_free(self->body);
    case_batch_free(&self->batch);
    tc_buf_free(&self->run_name);
}

static const tc_option options[] = {
    {"strict", TC_OPTION_BOOL, offsetof(report, strict), "false",
     "write only what the junit-10 schema allows: no file, line or properties in a case", NULL},
    {"suite-name", TC_OPTION_CHOICE, offsetof(report, suite_style), "full",
     "a suite's name: the package's whole path, its path in the module, or its last part",
     NAME_STYLES},
    {"class-name", TC_OPTION_CHOICE, offsetof(report, class_style), "full",
     "a case's classname, likewise", NAME_STYLES},
    {"module", TC_OPTION_STRING, offsetof(report, module), "",
     "the path that relative names start from, if not the module in go.mod", NULL},
    {"name", TC_OPTION_STRING, offsetof(report, name), "", "the name of the whole report", NULL},
    {"hide-empty", TC_OPTION_BOOL, offsetof(report, hide_empty), "false",
     "leave out suites that have no cases", NULL},
    {0}};

const tc_writer junit_writer = {
    .name = "junit",
    .summary = "JUnit XML, for CI servers",
    .extensions = "xml",
    .options = options,
    .state_size = sizeof(report),
    .begin = on_begin,
    .run = on_run,
    .suite = on_suite,
    .end = on_end,
    .release = on_release,
};
