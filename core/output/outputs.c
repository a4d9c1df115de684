/* All the writers of one conversion. Live ones run on the reading thread, the rest on a worker. */
#include "output/outputs.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

#include "base/fault.h"
#include "convert/context.h"
#include "model/model.h"

struct output {
    const tc_writer *writer;
    void *state;
    struct target target;
    bool live;
    struct output *next;
    char name[];
};

/* A run or a suite on its way to the worker, in the arena of what it carries. */
struct delivery {
    struct job job;
    tc_run *run;
    tc_suite *suite;
};

void outputs_fail(struct outputs *outputs, const char *format, ...) {
    if (atomic_exchange(&outputs->failed, true))
        return;
    va_list args;
    va_start(args, format);
    context_vreport(outputs->context, format, args);
    va_end(args);
}

bool outputs_check(struct outputs *outputs) {
    const char *fault = fault_take();
    if (fault)
        outputs_fail(outputs, "%s", fault);
    return !outputs->failed;
}

static void output_fail(struct outputs *outputs, const struct output *output, int error) {
    const char *name = strcmp(output->name, "-") == 0 ? "standard output" : output->name;
    outputs_fail(outputs, "%s: cannot write: %s", name, strerror(error));
}

static bool output_check(struct outputs *outputs, const struct output *output) {
    const tc_sink *sink = &output->target.sink;
    /* When the viewer of a display goes away, the reports are still wanted. */
    bool display_closed = sink->error == EPIPE && output->live && outputs->first->next;
    outputs_check(outputs);
    if (sink->failure.len)
        outputs_fail(outputs, "%.*s", TC_ARG(tc_buf_str(&sink->failure)));
    else if (sink->error && !display_closed)
        output_fail(outputs, output, sink->error);
    return !outputs->failed;
}

static void outputs_flush_some(struct outputs *outputs, bool live) {
    for (struct output *output = outputs->first; output; output = output->next)
        if (output->live == live && !output->target.path.len && !outputs->failed) {
            sink_flush(&output->target.sink);
            output_check(outputs, output);
        }
}

static void outputs_idle(void *outputs) { outputs_flush_some(outputs, false); }

void outputs_flush(struct outputs *outputs) {
    outputs_flush_some(outputs, true);
    worker_nudge(&outputs->worker);
}

void outputs_init(struct outputs *outputs, const tc_context *context) {
    *outputs =
        (struct outputs){.context = context, .worker = {.context = outputs, .idle = outputs_idle}};
}

static bool output_open(struct outputs *outputs, struct output *output) {
    int error = target_open(&output->target, output->name);
    if (error && outputs_check(outputs))
        output_fail(outputs, output, error);
    for (struct output *other = outputs->first; other != output && !error; other = other->next)
        if (target_collides(&other->target, &output->target))
            outputs_fail(outputs, "%s: two outputs cannot share one target",
                         strcmp(output->name, "-") == 0 ? "standard output" : output->name);
    return !outputs->failed;
}

bool outputs_add(struct outputs *outputs, const tc_writer *writer, const char *path,
                 tc_chunk_fn *fn, void *data) {
    static const tc_writer no_writer = {.name = "tee"};
    size_t size = strlen(path) + 1;
    struct output *output = tc_alloc(1, sizeof *output + size), **last = &outputs->first;
    if (!output)
        return outputs_check(outputs);
    while (*last)
        last = &(*last)->next;
    *last = output;
    memcpy(output->name, path, size);
    output->live = !writer || writer->notice;
    output->writer = writer = writer ? writer : &no_writer;
    output->target.sink = (tc_sink){.fd = -1, .fn = fn, .data = data, .name = output->name};
    outputs->any_live |= writer->notice != NULL;
    if (writer == &no_writer)
        outputs->tee = output;
    if (!fn && !output_open(outputs, output))
        return false;
    output->state =
        context_new_state(outputs->context, writer->name, writer->options, writer->state_size);
    if (output->state && writer->begin)
        writer->begin(output->state, &output->target.sink);
    return output_check(outputs, output);
}

bool outputs_write_to(const struct outputs *outputs, const struct stat *file) {
    for (const struct output *output = outputs->first; output; output = output->next)
        if (target_writes_to(&output->target, file))
            return true;
    return false;
}

bool outputs_replaces(const struct outputs *outputs, const struct stat *file) {
    for (const struct output *output = outputs->first; output; output = output->next) {
        const struct stat *old = &output->target.old;
        if (output->target.path.len && S_ISREG(old->st_mode) && old->st_dev == file->st_dev &&
            old->st_ino == file->st_ino)
            return true;
    }
    return false;
}

static void outputs_call(struct outputs *outputs, bool live, const struct delivery *delivery) {
    for (struct output *output = outputs->first; output; output = output->next) {
        if (output->live != live || !outputs_check(outputs))
            continue;
        if (delivery->run && output->writer->run)
            output->writer->run(output->state, &output->target.sink, delivery->run);
        if (delivery->suite && output->writer->suite)
            output->writer->suite(output->state, &output->target.sink, delivery->suite);
        output_check(outputs, output);
    }
}

static void delivery_perform(void *context, struct job *job) {
    struct outputs *outputs = context;
    struct delivery *delivery = (struct delivery *)job;
    outputs_call(outputs, false, delivery);
    if (delivery->run) {
        run_free(outputs->run);
        outputs->run = delivery->run;
    }
    suite_free(delivery->suite);
}

static void outputs_send(struct outputs *outputs, tc_arena *arena, struct delivery contents) {
    struct delivery *delivery = tc_arena_alloc(arena, sizeof *delivery);
    if (!delivery) {
        outputs_check(outputs);
        run_free(contents.run);
        suite_free(contents.suite);
        return;
    }
    *delivery = contents;
    delivery->job.perform = delivery_perform;
    outputs_call(outputs, true, delivery);
    worker_submit(&outputs->worker, &delivery->job);
}

void outputs_send_run(struct outputs *outputs, tc_run *run) {
    outputs_send(outputs, &run->arena,
                 (struct delivery){.job.weight = run->arena.size, .run = run});
}

void outputs_send_suite(struct outputs *outputs, tc_suite *suite) {
    size_t weight = suite->arena.size + suite->texts.resident_size;
    outputs_send(outputs, &suite->arena, (struct delivery){.job.weight = weight, .suite = suite});
}

void outputs_send_notice(struct outputs *outputs, const tc_suite *suite, const tc_case *test) {
    if (!outputs->any_live || outputs->failed)
        return;
    for (struct output *output = outputs->first; output; output = output->next)
        if (output->writer->notice)
            output->writer->notice(output->state, &output->target.sink, suite, test);
}

void outputs_send_tee(struct outputs *outputs, tc_str bytes) {
    if (outputs->tee)
        tc_sink_write(&outputs->tee->target.sink, bytes);
}

bool outputs_finish(struct outputs *outputs, const tc_totals *totals) {
    worker_stop(&outputs->worker);
    for (struct output *output = outputs->first; output && outputs_check(outputs);
         output = output->next) {
        if (output->writer->end)
            output->writer->end(output->state, &output->target.sink, totals);
        if (output_check(outputs, output))
            sink_flush(&output->target.sink);
        output_check(outputs, output);
    }
    for (struct output *output = outputs->first; output && !outputs->failed;
         output = output->next) {
        int error = target_commit(&output->target);
        if (error && outputs_check(outputs))
            output_fail(outputs, output, error);
    }
    return outputs_check(outputs);
}

void outputs_release(struct outputs *outputs) {
    outputs->failed = true;
    worker_stop(&outputs->worker);
    for (struct output *output = outputs->first, *next; output; output = next) {
        next = output->next;
        if (output->state && output->writer->release)
            output->writer->release(output->state);
        free(output->state);
        target_close(&output->target);
        free(output);
    }
    run_free(outputs->run);
}
