/* The CTRF plugin, and CTRF's names for a run's properties. */
#include "ctrf.h"

const ctrf_field ctrf_environment[] = {
    {"commit", "commit"}, {"branchName", "branch"}, {"buildUrl", "url"}, {0}};

TC_PLUGIN(TC_READERS(&ctrf_reader), TC_WRITERS(&ctrf_writer));
