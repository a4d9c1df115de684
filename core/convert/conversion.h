/* What the input layer needs from a conversion. */
#ifndef CORE_CONVERT_CONVERSION_H
#define CORE_CONVERT_CONVERSION_H

#include <sys/stat.h>
#include <testconv/convert.h>

const tc_context *conversion_context(const tc_conversion *conversion);
/* Does all work on the reading thread, for when other conversions keep the processors busy. */
void conversion_stay_on_thread(tc_conversion *conversion);
/* The writers' thread, for other work too; NULL if there is to be none. */
struct worker *conversion_worker(tc_conversion *conversion);
/* From now on, each suite says in its "input" property which log it came from. */
void conversion_name_inputs(tc_conversion *conversion);
/* Whether this file is one of the conversion's targets, or the temporary file of one. */
bool conversion_writes_to(const tc_conversion *conversion, const struct stat *file);
/* Whether a report will take the place of this file. */
bool conversion_replaces(const tc_conversion *conversion, const struct stat *file);
/* What some input holds. */
struct trial {
    bool has_results;
    bool names_inputs; /* a suite has the "input" property, as in a report of several logs */
};
/* Until it is set to NULL, input only fills in `trial`: it reaches no report and no message. */
void conversion_set_trial(tc_conversion *conversion, struct trial *trial);
/* Passes input on to tc_conversion_tee's target, if there is one. */
void conversion_tee(tc_conversion *conversion, tc_str bytes);
/* Flushes live outputs. Call it before waiting for input. */
void conversion_flush(tc_conversion *conversion);
/* Gives up with a message: the outcome is TC_TROUBLE and existing reports stay as they were. */
void conversion_stop(tc_conversion *conversion, const char *format, ...) TC_PRINTF(2);
/* False once it has given up, for that reason, a failed write or a fault (base/fault.h). */
bool conversion_is_alive(tc_conversion *conversion);
bool conversion_is_interrupted(const tc_conversion *conversion);

#endif
