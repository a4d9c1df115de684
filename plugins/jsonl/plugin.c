/* The jsonl plugin, and the format's names for the channels. */
#include "jsonl.h"

const flag_name jsonl_channels[] = {
    {"detail", TC_DETAIL}, {"stdout", TC_STDOUT}, {"stderr", TC_STDERR}, {0}};

TC_PLUGIN(TC_READERS(&jsonl_reader), TC_WRITERS(&jsonl_writer));
