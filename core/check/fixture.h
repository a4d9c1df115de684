/* The two formats through which a plugin is checked. */
#ifndef CORE_CHECK_FIXTURE_H
#define CORE_CHECK_FIXTURE_H

#include <testconv/plugin.h>

/* Reads the word "awkward" or "empty", and builds those results for a writer to cope with. */
#define FIXTURE_READER "check-results"
/* Writes all that a reader built, so that two readings can be compared. */
#define FIXTURE_WRITER "check-digest"
/* Part of the awkward output. It would retitle a terminal. */
#define FIXTURE_ESCAPE "\033]0;owned\a"

extern const tc_plugin fixture_plugin;

#endif
