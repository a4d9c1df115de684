/* The JUnit XML plugin. */
#include "junit.h"

TC_PLUGIN(TC_READERS(&junit_reader), TC_WRITERS(&junit_writer));
