/* Strings, memory, numbers and times: the vocabulary of the other headers.
 *
 * Rules for the whole API, unless a comment says otherwise:
 *   - A pointer or tc_str that you pass in stays yours, and is needed only during the call.
 *   - A pointer or tc_str that you get back belongs to the object you asked, and lives as long.
 *   - One thread at a time uses an object. Different objects may be used side by side.
 *   - When memory or temporary space runs out, a function does nothing and returns NULL or false.
 *     The core notices, and ends the conversion as soon as your callback returns. So a plugin has
 *     nothing to report: it need only avoid following the NULL. */
#ifndef TESTCONV_BASE_H
#define TESTCONV_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
#define TC_API extern "C" __attribute__((visibility("default")))
#else
#define TC_API extern __attribute__((visibility("default")))
#endif
#define TC_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Borrowed bytes, with no terminating NUL. All zeros is the empty string. */
typedef struct tc_str {
    const char *ptr;
    size_t len;
} tc_str;

/* A string literal as a tc_str. */
#define TC_STR(literal) tc_str_make("" literal, sizeof(literal) - 1)
/* The two arguments that "%.*s" takes. */
#define TC_ARG(str) (int)(str).len, ((str).ptr ? (str).ptr : "")

static inline tc_str tc_str_make(const char *ptr, size_t len) {
    tc_str str = {ptr, len};
    return str;
}

/* NULL gives the empty string. */
static inline tc_str tc_str_from(const char *text) {
    return tc_str_make(text, text ? strlen(text) : 0);
}

/* The first `count` bytes, or all if there are fewer. */
static inline tc_str tc_str_head(tc_str str, size_t count) {
    return count < str.len ? tc_str_make(str.ptr, count) : str;
}

/* What follows the first `count` bytes. */
static inline tc_str tc_str_skip(tc_str str, size_t count) {
    count = count < str.len ? count : str.len;
    return count ? tc_str_make(str.ptr + count, str.len - count) : str;
}

static inline bool tc_str_starts(tc_str str, tc_str prefix) {
    return prefix.len == 0 ||
           (str.len >= prefix.len && memcmp(str.ptr, prefix.ptr, prefix.len) == 0);
}

static inline bool tc_str_equal(tc_str a, tc_str b) {
    return a.len == b.len && tc_str_starts(a, b);
}

static inline bool tc_str_ends(tc_str str, tc_str suffix) {
    return str.len >= suffix.len && tc_str_starts(tc_str_skip(str, str.len - suffix.len), suffix);
}

/* Takes `prefix` off `*str` if it is there, and says whether it was. */
static inline bool tc_str_eat(tc_str *str, tc_str prefix) {
    bool found = tc_str_starts(*str, prefix);
    if (found)
        *str = tc_str_skip(*str, prefix.len);
    return found;
}

/* Splits at the first `separator`. Without one it returns false, `*before` is all of `str` and
 * `*after` is empty. Either pointer may be NULL. */
TC_API bool tc_str_cut(tc_str str, tc_str separator, tc_str *before, tc_str *after);
/* Takes the next word (a run of anything but ASCII white space) off `*str`; empty at the end. */
TC_API tc_str tc_str_word(tc_str *str);
/* Without the ASCII white space at both ends. */
TC_API tc_str tc_str_trim(tc_str str);
/* At most `count` bytes, never ending inside a UTF-8 character. */
TC_API tc_str tc_str_clip(tc_str str, size_t count);
/* Byte order, as for strcmp. */
TC_API int tc_str_compare(tc_str a, tc_str b);

/* Zeroed memory for `count` items, or `memory` resized for them. Yours, until you free() it. */
TC_API void *tc_alloc(size_t count, size_t size);
TC_API void *tc_realloc(void *memory, size_t count, size_t size);
/* Tells the core that an allocation made elsewhere, say in a library, has failed. */
TC_API void tc_out_of_memory(void);

/* A duration, or a time since 1970 UTC, in nanoseconds. */
typedef int64_t tc_time;
#define TC_UNSET INT64_MIN
#define TC_MILLISECOND INT64_C(1000000)
#define TC_SECOND INT64_C(1000000000)

/* The parsers take the whole string or nothing. No parser or formatter depends on the locale. */
TC_API bool tc_parse_int(tc_str text, int64_t *value);
/* A finite decimal number. */
TC_API bool tc_parse_number(tc_str text, double *value);
/* A count of `unit`, such as TC_SECOND: "1.5", "1,5", "1,234.5", "1e-3". Else TC_UNSET. */
TC_API tc_time tc_parse_duration(tc_str text, tc_time unit);
/* ISO 8601, such as "2026-03-01T10:00:01.5+01:00"; UTC if it names no zone. Else TC_UNSET. */
TC_API tc_time tc_parse_time(tc_str text);

/* Room for one formatted value. The formatters return a string within it, followed by a NUL.
 * TC_UNSET gives the empty string. */
typedef struct tc_digits {
    char text[48];
} tc_digits;

TC_API tc_str tc_format_int(tc_digits *room, int64_t value);
/* The shortest text that reads back as the same double. */
TC_API tc_str tc_format_number(tc_digits *room, double value);
/* Seconds, rounded to 0 to 9 decimals: "1.250". */
TC_API tc_str tc_format_seconds(tc_digits *room, tc_time duration, int decimals);
/* For people: "12ms", "1.25s", "3m07s". */
TC_API tc_str tc_format_duration(tc_digits *room, tc_time duration);
/* RFC 3339 in UTC, cut to 0 to 9 decimals: "2026-03-01T10:00:01Z". */
TC_API tc_str tc_format_time(tc_digits *room, tc_time time, int decimals);

#endif
