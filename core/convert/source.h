/* One log on its way into a conversion (an origin), and the reader instances that work on it (its
 * sources): one for each labelled stream in the log. */
#ifndef CORE_CONVERT_SOURCE_H
#define CORE_CONVERT_SOURCE_H

#include <testconv/convert.h>

struct origin;

/* One at a time. An origin that gets no source and no failure leaves no trace in the report. */
struct origin *origin_open(tc_conversion *conversion, const char *name);
/* The log is unreadable, empty, unrecognised or damaged: the user sees "NAME:LINE: message" (no
 * line for 0), the outcome is TC_TROUBLE and the report gains an error case. The first call counts.
 */
void origin_fail(struct origin *origin, uint64_t line, const char *format, ...) TC_PRINTF(3);
/* Whether origin_fail or tc_source_fail has been called. */
bool origin_has_failed(const struct origin *origin);
/* For a file met in a folder or an archive: it is no failure if no source gives a suite. */
void origin_set_optional(struct origin *origin);
bool origin_has_suites(const struct origin *origin);
/* Close its sources first. */
void origin_close(struct origin *origin);

/* Starts the reader. A `label` that is not empty becomes each suite's "stream" property. */
tc_source *source_open(struct origin *origin, const tc_reader *reader, tc_str label);
/* For a report that is printed in `log`. Its failure only means that the report is over, and its
 * suites are left out if they repeat the log's. */
tc_source *source_open_printed(const tc_source *log, const tc_reader *reader);
bool source_has_failed(const tc_source *source);
/* These do nothing once the reader has called tc_source_fail. */
void source_read_line(tc_source *source, const tc_line *line);
void source_read_block(tc_source *source, tc_str bytes);
/* Whether one of its open suites has a case, or many are open. Takes constant time. */
bool source_is_busy(const tc_source *source);
/* Whether it is busy, or has claimed the last line. */
bool source_owns_line(const tc_source *source);
/* How many suites it has closed, and whether any of them had TC_SUITE_FAILURES_ONLY. */
uint64_t source_count_suites(const tc_source *source);
bool source_names_failures_only(const tc_source *source);
/* Ends the reader, closes the suites that it left open and frees the source. A source that gave no
 * suite at all fails its origin, unless another source of that origin gave one. */
void source_close(tc_source *source);

#endif
