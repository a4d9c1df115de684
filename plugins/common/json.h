/* Reading and writing JSON. The json_*.c files behind this header are the only users of yajl.
 *
 * Every function accepts the NULL that a _new function gives when memory runs out. */
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include <testconv/reader.h>
#include <testconv/sink.h>

/* Levels of objects and arrays that are read or written. */
#define JSON_DEPTH_LIMIT 120

typedef enum json_token {
    JSON_KEY,    /* the next token is its value */
    JSON_STRING, /* unescaped; it may hold NUL and bytes that are not UTF-8 */
    JSON_NUMBER, /* as it was written */
    JSON_BOOL,   /* "true" or "false" */
    JSON_NULL,
    JSON_OBJECT,
    JSON_ARRAY,
    JSON_END /* of the innermost object or array */
} json_token;

/* `text` is valid during the call. `depth` counts the objects and arrays around the token: 0 for
 * the outermost one and its JSON_END, 1 for its keys and values. Tokens arrive before an error
 * further on is found, so act on a record only once the parser has accepted it. */
typedef void json_token_fn(void *context, json_token token, tc_str text, size_t depth);

/* A push parser for any number of objects or arrays in a row. */
typedef struct json_parser json_parser;

json_parser *json_parser_new(json_token_fn *fn, void *context);
void json_parser_free(json_parser *parser);
/* Takes input in pieces of any size. False from the first error until json_parser_finish. */
bool json_parser_feed(json_parser *parser, tc_str bytes);
/* Ends the input: true if it held at least one value, and only whole ones. Either way the parser
 * is then ready for new input. */
bool json_parser_finish(json_parser *parser);
/* Feeds and finishes one line. */
bool json_parser_line(json_parser *parser, tc_str line);
/* For a reader whose whole input is JSON: feeds one line, and fails the source on an error. */
void json_parser_read(json_parser *parser, tc_source *source, const tc_line *line);

/* Writes compact JSON: any number of values in a row. Bytes are handed on, as whole characters,
 * at the latest when an outermost value is complete. */
typedef struct json_writer json_writer;

json_writer *json_writer_new(tc_chunk_fn *fn, void *context);
json_writer *json_writer_for_sink(tc_sink *sink);
void json_writer_free(json_writer *writer);

/* Below, `key` is the member's name: NULL in an array, at the top, and after json_put_key. */
void json_open_object(json_writer *writer, const char *key);
void json_close_object(json_writer *writer);
void json_open_array(json_writer *writer, const char *key);
void json_close_array(json_writer *writer);
void json_put_key(json_writer *writer, tc_str key);
/* Strings must be UTF-8, as the model's are. "<" is not escaped: a page must see to that. */
void json_put_string(json_writer *writer, const char *key, tc_str value);
/* Leaves out an empty string. */
void json_put_nonempty(json_writer *writer, const char *key, tc_str value);
void json_put_int(json_writer *writer, const char *key, int64_t value);
/* null unless it is finite. */
void json_put_number(json_writer *writer, const char *key, double value);
void json_put_bool(json_writer *writer, const char *key, bool value);
void json_put_null(json_writer *writer, const char *key);
/* An exact number of seconds, and an RFC 3339 string. Both leave out TC_UNSET. */
void json_put_seconds(json_writer *writer, const char *key, tc_time duration);
void json_put_time(json_writer *writer, const char *key, tc_time time);
/* The one whole value that another writer has put in a spool, in chunks cut anywhere. */
void json_put_spool(json_writer *writer, const char *key, tc_sink *spool);
/* Test output of any size as one string, in flat memory. */
void json_put_text(json_writer *writer, const char *key, tc_text text, tc_filter filter);
/* A line break: after a record, or between the items of a long array. */
void json_put_newline(json_writer *writer);

/* One string in pieces. json_append_string is a tc_chunk_fn, whose context is the writer. */
void json_open_string(json_writer *writer, const char *key);
void json_append_string(void *writer, tc_str piece);
void json_close_string(json_writer *writer);

#endif
