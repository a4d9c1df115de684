/* The JSON push parser, on yajl. */
#include "json.h"
#include "json_heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <yajl/yajl_parse.h>

/* yajl holds an unfinished string whole, and scans it anew for each piece. */
enum { STRING_LIMIT = 64 << 20 };

struct json_parser {
    json_token_fn *fn;
    void *context;
    yajl_handle yajl; /* made on demand: after an error it can only be thrown away */
    size_t depth;
    size_t value_end; /* where the last outermost value ended in the current piece */
    size_t unparsed;  /* bytes in the pieces since one last held a key or a scalar */
    bool has_value;
    bool failed;
    char error[128];
    json_heap heap;
};

static const char outside_error[] = "text outside any object or array";

/* Returns what makes a yajl callback stop the parse. */
static int fail(json_parser *parser, tc_str why) {
    if (!parser->failed)
        snprintf(parser->error, sizeof parser->error, "%.*s", TC_ARG(why));
    parser->failed = true;
    return 0;
}

static int pass_scalar(json_parser *parser, json_token token, const void *text, size_t size) {
    if (parser->depth == 0)
        return fail(parser, tc_str_from(outside_error));
    parser->unparsed = 0;
    parser->fn(parser->context, token, tc_str_make(text, size), parser->depth);
    return 1;
}

static int on_null(void *parser) { return pass_scalar(parser, JSON_NULL, NULL, 0); }

static int on_bool(void *parser, int value) {
    tc_str text = value ? TC_STR("true") : TC_STR("false");
    return pass_scalar(parser, JSON_BOOL, text.ptr, text.len);
}

static int on_number(void *parser, const char *text, size_t size) {
    return pass_scalar(parser, JSON_NUMBER, text, size);
}

static int on_string(void *parser, const unsigned char *text, size_t size) {
    return pass_scalar(parser, JSON_STRING, text, size);
}

static int on_key(void *parser, const unsigned char *text, size_t size) {
    return pass_scalar(parser, JSON_KEY, text, size);
}

static int descend(json_parser *parser, json_token token) {
    if (parser->depth == JSON_DEPTH_LIMIT)
        return fail(parser, TC_STR("objects and arrays are nested too deeply"));
    parser->fn(parser->context, token, (tc_str){0}, parser->depth++);
    return 1;
}

static int on_object(void *parser) { return descend(parser, JSON_OBJECT); }

static int on_array(void *parser) { return descend(parser, JSON_ARRAY); }

static int on_end(void *context) {
    json_parser *parser = context;
    if (--parser->depth == 0) {
        parser->value_end = yajl_get_bytes_consumed(parser->yajl);
        parser->has_value = true;
    }
    parser->fn(parser->context, JSON_END, (tc_str){0}, parser->depth);
    return 1;
}

static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_bool,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object,
    .yajl_map_key = on_key,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array,
    .yajl_end_array = on_end,
};

static void start_yajl(json_parser *parser) {
    yajl_alloc_funcs functions = json_heap_functions(&parser->heap);
    parser->yajl = yajl_alloc(&callbacks, &functions, parser);
    yajl_config(parser->yajl, yajl_allow_multiple_values, 1);
    /* yajl's check refuses a whole log for one stray byte. The model cleans text anyway. */
    yajl_config(parser->yajl, yajl_dont_validate_strings, 1);
}

/* yajl says "lexical error: invalid char in json text.\n". */
static void fail_as_yajl(json_parser *parser) {
    tc_str why = tc_str_trim(tc_str_from((char *)yajl_get_error(parser->yajl, 0, NULL, 0)));
    tc_str_cut(why, TC_STR(": "), NULL, &why);
    fail(parser, tc_str_head(why, why.len - tc_str_ends(why, TC_STR("."))));
}

static void parse(json_parser *parser, tc_str bytes) {
    if (!parser->yajl)
        start_yajl(parser);
    parser->value_end = 0;
    parser->unparsed += bytes.len;
    if (yajl_parse(parser->yajl, (const unsigned char *)bytes.ptr, bytes.len) != yajl_status_ok)
        fail_as_yajl(parser);
    if (parser->unparsed > STRING_LIMIT)
        fail(parser, TC_STR("a string is longer than the limit of 64 MiB"));
    /* yajl would keep half a word, and blame the input that follows. */
    if (parser->depth == 0 && parser->value_end < bytes.len &&
        tc_str_trim(tc_str_skip(bytes, parser->value_end)).len > 0)
        fail(parser, tc_str_from(outside_error));
}

json_parser *json_parser_new(json_token_fn *fn, void *context) {
    json_parser *parser = tc_alloc(1, sizeof *parser);
    if (parser) {
        parser->fn = fn;
        parser->context = context;
    }
    return parser;
}

void json_parser_free(json_parser *parser) {
    if (parser)
        json_heap_clear(&parser->heap);
    free(parser);
}

bool json_parser_feed(json_parser *parser, tc_str bytes) {
    if (!parser || parser->failed)
        return false;
    if (setjmp(parser->heap.escape) == 0)
        parse(parser, bytes);
    else
        fail(parser, TC_STR("out of memory"));
    return !parser->failed;
}

bool json_parser_finish(json_parser *parser) {
    if (!parser)
        return false;
    if (parser->depth > 0 || !parser->has_value)
        fail(parser, TC_STR("it ends too soon"));
    bool whole = !parser->failed;
    if (!whole) {
        json_heap_clear(&parser->heap);
        parser->yajl = NULL;
    }
    parser->depth = parser->unparsed = 0;
    parser->has_value = parser->failed = false;
    return whole;
}

bool json_parser_line(json_parser *parser, tc_str line) {
    json_parser_feed(parser, line);
    return json_parser_finish(parser);
}

void json_parser_read(json_parser *parser, tc_source *source, const tc_line *line) {
    json_parser_feed(parser, line->text);
    if (line->ended)
        json_parser_feed(parser, TC_STR("\n"));
    if (parser && parser->failed)
        tc_source_fail(source, 0, "malformed JSON: %s", parser->error);
}
