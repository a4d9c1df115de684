/* The plugins and settings that conversions share. */
#ifndef CORE_CONVERT_CONTEXT_H
#define CORE_CONVERT_CONTEXT_H

#include <pthread.h>
#include <regex.h>
#include <testconv/convert.h>

#include "plugins/registry.h"

/* The values of a repeatable setting, in the order given. */
struct setting {
    const char *value;
    struct setting *next;
};

struct tc_context {
    tc_arena arena;
    struct registry registry;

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
/* A zeroed state for the format's reader or writer, with its options stored. free() it. */
void *context_new_state(const tc_context *context, const char *format, const tc_option *options,
                        size_t size);
/* The named writer, or NULL after a message that lists the valid names. */
const tc_writer *context_find_writer(const tc_context *context, const char *name);

#endif
