/* The plugins and settings that conversions share. */
#ifndef CORE_CONVERT_CONTEXT_H
#define CORE_CONVERT_CONTEXT_H

#include <pthread.h>
#include <regex.h>
#include <stdarg.h>
#include <testconv/convert.h>

/* The values of a repeatable setting, in the order given. */
struct setting {
    const char *value;
    struct setting *next;
};

struct tc_context {
    tc_arena arena;
    const tc_format *formats;
    bool exhausted; /* memory ran out while it was being set up */

    pthread_mutex_t *lock; /* held while on_message or on_progress runs */
    tc_message_fn *on_message;
    void *message_data;
    tc_progress_fn *on_progress; /* may be NULL */
    void *progress_data;

    const tc_reader *from; /* NULL: detect */
    struct setting *options, *properties, *includes, *excludes;
    const char *source_root;
    const char *encoding;  /* NULL, or a name that iconv knows */
    regex_t *strip_prefix; /* NULL, or an extended expression */
    uint64_t max_output;   /* 0: keep all */
    unsigned jobs;         /* the number of processors, unless set */
    bool keep_prefix, merge_reruns, skip_existing;
};

/* Sends the user one line, cleaned of control characters. Returns false, for `return` lines. */
bool context_report(const tc_context *context, const char *format, ...) TC_PRINTF(2);
void context_vreport(const tc_context *context, const char *format, va_list args)
    __attribute__((format(printf, 2, 0)));
/* While setting up: reports this thread's fault, if any. False if there has ever been one. */
bool context_check(tc_context *context);
/* While setting up: a string that lasts as long as the context. Never NULL. */
const char *context_format(tc_context *context, const char *format, ...) TC_PRINTF(2);
/* A zeroed state for the format's reader or writer, with its options stored. free() it. */
void *context_new_state(const tc_context *context, const char *format, const tc_option *options,
                        size_t size);
/* The named reader or writer, or NULL after a message that lists the valid names. */
const tc_reader *context_find_reader(const tc_context *context, const char *name);
const tc_writer *context_find_writer(const tc_context *context, const char *name);

#endif
