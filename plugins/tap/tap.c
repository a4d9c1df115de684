/* The plugin for the Test Anything Protocol. */
#include "tap.h"

const tap_flag tap_suite_flags[] = {{"go", TC_SUITE_GO},
                                    {"cached", TC_SUITE_CACHED},
                                    {"failures_only", TC_SUITE_FAILURES_ONLY},
                                    {"crashed", TC_SUITE_CRASHED},
                                    {0}};

const tap_flag tap_case_flags[] = {{"flaky", TC_CASE_FLAKY},
                                   {"synthetic", TC_CASE_SYNTHETIC},
                                   {"interrupted", TC_CASE_INTERRUPTED},
                                   {0}};

TC_PLUGIN(TC_READERS(&tap_reader), TC_WRITERS(&tap_writer));
