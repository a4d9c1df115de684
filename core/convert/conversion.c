/* A conversion: its outputs, its totals, and its outcome. */
#include "convert/conversion.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/fault.h"
#include "convert/context.h"
#include "convert/pipeline.h"
#include "convert/reruns.h"

tc_conversion *tc_conversion_new(const tc_context *context) {
    tc_conversion *conversion = tc_alloc(1, sizeof *conversion);
    if (!conversion) {
        context_report(context, "%s", fault_take());
        return NULL;
    }
    conversion->context = context;
    conversion->totals = TOTALS_NONE;
    outputs_init(&conversion->outputs, context);
    if (context->merge_reruns && (conversion->merged = source_open_merged(conversion)))
        conversion->reruns = reruns_new(conversion->merged);
    return conversion;
}

static bool conversion_add(tc_conversion *conversion, const char *format, const char *path,
                           tc_chunk_fn *fn, void *data) {
    const tc_writer *writer = context_find_writer(conversion->context, format);
    if (!writer)
        conversion->outputs.failed = true;
    return writer && outputs_add(&conversion->outputs, writer, path, fn, data);
}

bool tc_conversion_add_output(tc_conversion *conversion, const char *format, const char *path) {
    const tc_format *implied = format ? NULL : tc_context_format_for(conversion->context, path);
    if (format || implied)
        return conversion_add(conversion, format ? format : implied->name, path, NULL, NULL);
    conversion_stop(conversion,
                    "%s: its extension selects no format; write FORMAT:%s, with a "
                    "format from --list",
                    path, path);
    return false;
}

bool tc_conversion_add_callback(tc_conversion *conversion, const char *format, tc_chunk_fn *fn,
                                void *data) {
    return conversion_add(conversion, format, "", fn, data);
}

bool tc_conversion_tee(tc_conversion *conversion) {
    return outputs_add(&conversion->outputs, NULL, "-", NULL, NULL);
}

void tc_conversion_interrupt(tc_conversion *conversion) { conversion->interrupted = true; }

void tc_conversion_add_failure(tc_conversion *conversion, tc_str name, tc_str message,
                               tc_str output) {
    tc_arena *arena = &conversion->arena;
    if (!conversion->failure.name.ptr)
        conversion->failure =
            (struct late_failure){tc_arena_copy(arena, name), tc_arena_copy(arena, message),
                                  tc_arena_copy(arena, output)};
}

void conversion_take_run(tc_conversion *conversion, tc_run *run) {
    /* Reruns and shards are parts of one run. */
    if (conversion->context->merge_reruns && conversion->any_run)
        run_free(run);
    else
        outputs_send_run(&conversion->outputs, run);
    conversion->any_run = true;
}

void conversion_take_suite(tc_conversion *conversion, tc_suite *suite, bool is_merged) {
    if (!is_merged && conversion_is_alive(conversion))
        outputs_send_notice(&conversion->outputs, suite, NULL);
    if (conversion->reruns && !is_merged) {
        if (conversion_is_alive(conversion))
            reruns_add(conversion->reruns, suite);
        suite_free(suite);
        return;
    }
    suite->texts.limit = conversion->context->max_output;
    totals_add(&conversion->totals, &suite->totals);
    outputs_send_suite(&conversion->outputs, suite);
}

static void conversion_end_reruns(tc_conversion *conversion) {
    if (conversion->reruns && conversion_is_alive(conversion))
        reruns_finish(conversion->reruns);
    reruns_free(conversion->reruns);
    source_close(conversion->merged);
    conversion->reruns = NULL;
    conversion->merged = NULL;
}

void tc_conversion_abandon(tc_conversion *conversion) {
    if (!conversion)
        return;
    conversion->outputs.failed = true;
    conversion_end_reruns(conversion);
    outputs_release(&conversion->outputs);
    store_release(&conversion->store);
    tc_arena_free(&conversion->arena);
    free(conversion);
    fault_take();
}

tc_outcome tc_conversion_finish(tc_conversion *conversion, tc_totals *totals) {
    conversion_end_reruns(conversion);
    /* When the input was bad, the command's last output is what explains it. */
    const struct late_failure *failure = &conversion->failure;
    if (failure->name.ptr &&
        (!tc_totals_are_red(&conversion->totals) || conversion->input_failed)) {
        struct origin *origin = origin_open(conversion, "testconv");
        origin_join_run(origin);
        origin_add_error(origin, failure->name, failure->message, failure->output);
        origin_close(origin);
    }
    bool written = outputs_finish(&conversion->outputs, &conversion->totals);
    tc_outcome outcome = !written || conversion->input_failed     ? TC_TROUBLE
                         : tc_totals_are_red(&conversion->totals) ? TC_RED
                                                                  : TC_GREEN;
    if (totals)
        *totals = conversion->totals;
    tc_conversion_abandon(conversion);
    return outcome;
}

const tc_context *conversion_context(const tc_conversion *conversion) {
    return conversion->context;
}

void conversion_stay_on_thread(tc_conversion *conversion) {
    conversion->outputs.worker.never_start = true;
}

struct worker *conversion_worker(tc_conversion *conversion) {
    struct worker *worker = &conversion->outputs.worker;
    return worker->started || !worker->never_start ? worker : NULL;
}

void conversion_name_inputs(tc_conversion *conversion) { conversion->names_inputs = true; }

bool conversion_writes_to(const tc_conversion *conversion, const struct stat *file) {
    return outputs_write_to(&conversion->outputs, file);
}

bool conversion_replaces(const tc_conversion *conversion, const struct stat *file) {
    return outputs_replaces(&conversion->outputs, file);
}

void conversion_set_trial(tc_conversion *conversion, struct trial *trial) {
    conversion->trial = trial;
}

void conversion_tee(tc_conversion *conversion, tc_str bytes) {
    outputs_send_tee(&conversion->outputs, bytes);
}

void conversion_flush(tc_conversion *conversion) { outputs_flush(&conversion->outputs); }

void conversion_stop(tc_conversion *conversion, const char *format, ...) {
    char message[4096];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    outputs_fail(&conversion->outputs, "%s", message);
}

bool conversion_is_alive(tc_conversion *conversion) { return outputs_check(&conversion->outputs); }

bool conversion_is_interrupted(const tc_conversion *conversion) { return conversion->interrupted; }
