/* The names that the model's flags go by, in formats that keep them. */
#include "flags.h"

#include <testconv/model.h>

const flag_name suite_flag_names[] = {{"go", TC_SUITE_GO},
                                      {"cached", TC_SUITE_CACHED},
                                      {"failures_only", TC_SUITE_FAILURES_ONLY},
                                      {"crashed", TC_SUITE_CRASHED},
                                      {0}};

const flag_name case_flag_names[] = {{"flaky", TC_CASE_FLAKY},
                                     {"synthetic", TC_CASE_SYNTHETIC},
                                     {"interrupted", TC_CASE_INTERRUPTED},
                                     {0}};
