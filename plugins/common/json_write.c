/* The JSON writer, on yajl's generator. */
#include "json.h"
#include "json_heap.h"

#include <math.h>
#include <stdlib.h>
#include <yajl/yajl_gen.h>

struct json_writer {
    tc_chunk_fn *fn;
    void *context;
    yajl_gen yajl;
    yajl_gen escaper; /* yajl writes whole strings only, so this one writes the pieces of one */
    size_t depth;
    size_t used;
    char buffer[4096]; /* yajl prints each quote and comma by itself */
    json_heap heap;
};

static void flush(json_writer *writer) {
    if (writer->used > 0) {
        writer->fn(writer->context, tc_str_make(writer->buffer, writer->used));
        writer->used = 0;
    }
}

static void print(void *context, const char *bytes, size_t size) {
    json_writer *writer = context;
    if (size > sizeof writer->buffer - writer->used)
        flush(writer);
    if (size > sizeof writer->buffer) {
        writer->fn(writer->context, tc_str_make(bytes, size));
    } else if (size == 1) {
        writer->buffer[writer->used++] = *bytes;
    } else if (size > 0) {
        memcpy(writer->buffer + writer->used, bytes, size);
        writer->used += size;
    }
}

/* A quote within the text comes with its backslash, so a lone one is a delimiter. */
static void print_unquoted(void *writer, const char *bytes, size_t size) {
    if (size != 1 || *bytes != '"')
        print(writer, bytes, size);
}

static yajl_gen new_generator(json_writer *writer, yajl_print_t printer) {
    yajl_alloc_funcs functions = json_heap_functions(&writer->heap);
    yajl_gen generator = yajl_gen_alloc(&functions);
    yajl_gen_config(generator, yajl_gen_print_callback, printer, writer);
    return generator;
}

/* Generators that print through a callback allocate here and never again. */
static bool start_yajl(json_writer *writer) {
    if (setjmp(writer->heap.escape) != 0)
        return false;
    writer->yajl = new_generator(writer, print);
    writer->escaper = new_generator(writer, print_unquoted);
    return true;
}

json_writer *json_writer_new(tc_chunk_fn *fn, void *context) {
    json_writer *writer = tc_alloc(1, sizeof *writer);
    if (!writer || !start_yajl(writer)) {
        json_writer_free(writer);
        return NULL;
    }
    writer->fn = fn;
    writer->context = context;
    return writer;
}

json_writer *json_writer_for_sink(tc_sink *sink) {
    return json_writer_new(tc_sink_take_chunk, sink);
}

void json_writer_free(json_writer *writer) {
    if (writer)
        json_heap_clear(&writer->heap);
    free(writer);
}

static void generate_string(yajl_gen generator, tc_str text) {
    yajl_gen_string(generator, (const unsigned char *)(text.len ? text.ptr : ""), text.len);
}

void json_put_key(json_writer *writer, tc_str key) {
    if (writer)
        generate_string(writer->yajl, key);
}

/* False if there is no writer. */
static bool begin_value(json_writer *writer, const char *key) {
    if (key)
        json_put_key(writer, tc_str_from(key));
    return writer != NULL;
}

static void end_value(json_writer *writer) {
    if (writer->depth == 0) {
        yajl_gen_reset(writer->yajl, NULL);
        flush(writer);
    }
}

static void open_with(json_writer *writer, const char *key, yajl_gen_status (*open)(yajl_gen)) {
    if (begin_value(writer, key)) {
        open(writer->yajl);
        writer->depth++;
    }
}

static void close_with(json_writer *writer, yajl_gen_status (*close)(yajl_gen)) {
    if (writer) {
        close(writer->yajl);
        writer->depth--;
        end_value(writer);
    }
}

void json_open_object(json_writer *writer, const char *key) {
    open_with(writer, key, yajl_gen_map_open);
}

void json_close_object(json_writer *writer) { close_with(writer, yajl_gen_map_close); }

void json_open_array(json_writer *writer, const char *key) {
    open_with(writer, key, yajl_gen_array_open);
}

void json_close_array(json_writer *writer) { close_with(writer, yajl_gen_array_close); }

void json_put_string(json_writer *writer, const char *key, tc_str value) {
    if (begin_value(writer, key)) {
        generate_string(writer->yajl, value);
        end_value(writer);
    }
}

void json_put_nonempty(json_writer *writer, const char *key, tc_str value) {
    if (value.len > 0)
        json_put_string(writer, key, value);
}

/* yajl copies a number's text as it is, so any JSON may pass for one. */
static void put_raw(json_writer *writer, const char *key, tc_str json) {
    if (begin_value(writer, key)) {
        yajl_gen_number(writer->yajl, json.ptr, json.len);
        end_value(writer);
    }
}

void json_put_int(json_writer *writer, const char *key, int64_t value) {
    tc_digits room;
    put_raw(writer, key, tc_format_int(&room, value));
}

void json_put_number(json_writer *writer, const char *key, double value) {
    tc_digits room;
    put_raw(writer, key, isfinite(value) ? tc_format_number(&room, value) : TC_STR("null"));
}

void json_put_bool(json_writer *writer, const char *key, bool value) {
    put_raw(writer, key, value ? TC_STR("true") : TC_STR("false"));
}

void json_put_null(json_writer *writer, const char *key) { put_raw(writer, key, TC_STR("null")); }

void json_put_seconds(json_writer *writer, const char *key, tc_time duration) {
    if (duration == TC_UNSET)
        return;
    tc_digits room;
    tc_str digits = tc_format_seconds(&room, duration, 9);
    while (digits.ptr[digits.len - 1] == '0')
        digits.len--;
    put_raw(writer, key, tc_str_head(digits, digits.len - tc_str_ends(digits, TC_STR("."))));
}

void json_put_time(json_writer *writer, const char *key, tc_time time) {
    tc_digits room;
    json_put_nonempty(writer, key, tc_format_time(&room, time, 9));
}

void json_put_spool(json_writer *writer, const char *key, tc_sink *spool) {
    put_raw(writer, key, TC_STR(""));
    if (writer) {
        flush(writer);
        tc_spool_read(spool, 0, tc_sink_size(spool), writer->fn, writer->context);
    }
}

static void put_byte(json_writer *writer, char byte) {
    if (writer) {
        print(writer, &byte, 1);
        end_value(writer);
    }
}

void json_put_newline(json_writer *writer) { put_byte(writer, '\n'); }

void json_open_string(json_writer *writer, const char *key) { put_raw(writer, key, TC_STR("\"")); }

void json_append_string(void *context, tc_str piece) {
    json_writer *writer = context;
    if (writer) {
        generate_string(writer->escaper, piece);
        yajl_gen_reset(writer->escaper, NULL);
    }
}

void json_close_string(json_writer *writer) { put_byte(writer, '"'); }

void json_put_text(json_writer *writer, const char *key, tc_text text, tc_filter filter) {
    json_open_string(writer, key);
    tc_text_read(text, filter, json_append_string, writer);
    json_close_string(writer);
}
