/* Understands what `prove -v` prints around each script's stream.
 *
 * Into a pipe it prints a script's name, TAP and verdict only once the script has ended. So all
 * that the script wrote to standard error comes first, just after the previous verdict. On a
 * terminal that text comes as it is written, and may start on the line of the name. */
#ifndef TAP_PROVE_H
#define TAP_PROVE_H

#include "stream.h"

/* Begins the stream that a TAP_SCRIPT line announces. */
void tap_prove_begin(tap_stream *stream, const tap_line *script);
/* Gives the latest point, which has failed, the diagnostics that came before the script's name. */
void tap_prove_explain(tap_stream *stream, tc_str name);
/* Takes the line if it is prove's verdict on the script or the run, or an early diagnostic. */
bool tap_prove_take(tap_stream *stream, const tap_line *line, const tc_line *raw);

#endif
