/* Where bytes go: a writer's target, or a scratch spool. Writes are buffered and return nothing:
 * the core reports a failed one and keeps the old report. A NULL sink takes nothing. */
#ifndef TESTCONV_SINK_H
#define TESTCONV_SINK_H

#include <testconv/text.h>

typedef struct tc_sink tc_sink;

TC_API void tc_sink_write(tc_sink *sink, tc_str bytes);
/* The same, as a tc_chunk_fn. */
TC_API void tc_sink_take_chunk(void *sink, tc_str chunk);
TC_API void tc_sink_puts(tc_sink *sink, const char *text);
/* "%f" follows the locale of a program that embeds us: use tc_format_seconds and its kin. */
TC_API void tc_sink_printf(tc_sink *sink, const char *format, ...) TC_PRINTF(2);
/* Writes test output with `prefix` before each line, and a LF after the last. */
TC_API void tc_sink_write_text(tc_sink *sink, tc_text text, tc_filter filter, tc_str prefix);
/* Bytes written so far. */
TC_API uint64_t tc_sink_size(const tc_sink *sink);

/* The target's path as the user gave it; "-" for standard output. */
TC_API const char *tc_sink_name(const tc_sink *sink);
TC_API bool tc_sink_is_terminal(const tc_sink *sink);
/* The report cannot be written, or an option is unusable. The user sees the message, the exit
 * status is 2, and existing reports stay as they were. */
TC_API void tc_sink_fail(tc_sink *sink, const char *format, ...) TC_PRINTF(2);

/* A spool holds bytes for later, such as a body that must follow the totals: in memory while they
 * are few, then in an unlinked file. It is yours until tc_spool_free, which accepts NULL. */
TC_API tc_sink *tc_spool_new(void);
TC_API void tc_spool_free(tc_sink *spool);
/* Appends all that the spool holds to `sink`. */
TC_API void tc_spool_copy(tc_sink *spool, tc_sink *sink);
/* Hands over `size` bytes from `offset`, or as many as there are, in chunks cut anywhere. */
TC_API void tc_spool_read(tc_sink *spool, uint64_t offset, uint64_t size, tc_chunk_fn *fn,
                          void *context);
/* Empties it for reuse. */
TC_API void tc_spool_clear(tc_sink *spool);

#endif
