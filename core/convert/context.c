/* The context's life, and its messages to the user. */
#include "convert/context.h"

#include <stdio.h>

#include "base/buf.h"
#include "base/fault.h"
#include "base/filter.h"
#include "base/thread.h"
#include "plugins/registry.h"

const char *tc_version(void) { return VERSION; }

tc_context *tc_context_new(tc_message_fn *on_message, void *data) {
    tc_arena arena = {0};
    struct {
        tc_context context;
        pthread_mutex_t lock;
    } *both = tc_arena_alloc(&arena, sizeof *both);
    if (!both) {
        const char *fault = fault_take();
        if (on_message)
            on_message(data, fault);
        return NULL;
    }

    both->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    both->context = (tc_context){.arena = arena,
                                 .lock = &both->lock,
                                 .on_message = on_message,
                                 .message_data = data,
                                 .source_root = ".",
                                 .jobs = thread_count_processors()};
    return &both->context;
}

void tc_context_free(tc_context *context) {
    if (!context)
        return;
    if (context->strip_prefix)
        regfree(context->strip_prefix);
    tc_arena_free(&context->arena);
}

void tc_context_on_progress(tc_context *context, tc_progress_fn *fn, void *data) {
    context->on_progress = fn;
    context->progress_data = data;
}

void context_vreport(const tc_context *context, const char *format, va_list args) {
    char text[4096];
    vsnprintf(text, sizeof text, format, args);
    /* File names and quoted input must not drive the terminal. */
    tc_buf room = {0};
    bool repaired = false;
    const char *line =
        filter_line(tc_str_from(text), &room, &repaired).ptr == text ? text : tc_buf_cstr(&room);
    pthread_mutex_lock(context->lock);
    if (context->on_message)
        context->on_message(context->message_data, line);
    pthread_mutex_unlock(context->lock);
    tc_buf_free(&room);
}

bool context_report(const tc_context *context, const char *format, ...) {
    va_list args;
    va_start(args, format);
    context_vreport(context, format, args);
    va_end(args);
    return false;
}

bool context_check(tc_context *context) {
    const char *fault = fault_take();
    if (fault && !context->exhausted)
        context_report(context, "%s", fault);
    context->exhausted |= fault != NULL;
    return !context->exhausted;
}

const char *context_format(tc_context *context, const char *format, ...) {
    tc_buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    tc_str copy = tc_arena_copy(&context->arena, tc_buf_str(&text));
    tc_buf_free(&text);
    return copy.ptr;
}

static const tc_format *context_find(const tc_context *context, const char *name, bool reader) {
    const tc_format *format = tc_context_find_format(context, tc_str_from(name));
    if (format && (reader ? format->reader != NULL : format->writer != NULL))
        return format;
    tc_buf names = {0};
    registry_list(context, reader, &names);
    context_report(context, "no plugin %s \"%s\"; choose from %s, or load one with --plugin",
                   reader ? "reads" : "writes", name, tc_buf_cstr(&names));
    tc_buf_free(&names);
    return NULL;
}

const tc_reader *context_find_reader(const tc_context *context, const char *name) {
    const tc_format *format = context_find(context, name, true);
    return format ? format->reader : NULL;
}

const tc_writer *context_find_writer(const tc_context *context, const char *name) {
    const tc_format *format = context_find(context, name, false);
    return format ? format->writer : NULL;
}
