/* The plugin for the Test Anything Protocol. */
#include "tap.h"

TC_PLUGIN(TC_READERS(&tap_reader), TC_WRITERS(&tap_writer));
