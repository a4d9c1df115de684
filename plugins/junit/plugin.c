/* The JUnit XML plugin. */
#include "junit.h"

TC_PLUGIN(NULL, TC_WRITERS(&junit_writer));
