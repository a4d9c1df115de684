/* The jsonl plugin, and the format's names for the model's bits. */
#include "jsonl.h"

const jsonl_bit jsonl_channels[] = {
    {"detail", TC_DETAIL}, {"stdout", TC_STDOUT}, {"stderr", TC_STDERR}, {0}};

const jsonl_bit jsonl_suite_flags[] = {{"go", TC_SUITE_GO},
                                       {"cached", TC_SUITE_CACHED},
                                       {"failures_only", TC_SUITE_FAILURES_ONLY},
                                       {"crashed", TC_SUITE_CRASHED},
                                       {0}};

const jsonl_bit jsonl_case_flags[] = {{"flaky", TC_CASE_FLAKY},
                                      {"synthetic", TC_CASE_SYNTHETIC},
                                      {"interrupted", TC_CASE_INTERRUPTED},
                                      {0}};

TC_PLUGIN(TC_READERS(&jsonl_reader), TC_WRITERS(&jsonl_writer));
