/* --check-plugin: holds a plugin against the contract, and explains what fails. */
#ifndef CORE_CHECK_CHECK_H
#define CORE_CHECK_CHECK_H

#include "cli/arguments.h"

/* TC_RED if a check failed, and TC_TROUBLE if the plugin or a sample cannot be loaded. */
tc_outcome check_plugin(const struct arguments *arguments);

#endif
