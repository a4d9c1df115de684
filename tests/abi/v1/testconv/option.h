/* A format's options (-O FORMAT.KEY=VALUE). The core checks each value, stores it in a field of the
 * instance's state before the first callback, and builds --help from the declarations. */
#ifndef TESTCONV_OPTION_H
#define TESTCONV_OPTION_H

#include <testconv/base.h>

/* With the C type of the field. */
typedef enum tc_option_type {
    TC_OPTION_BOOL,   /* bool: "true" or "false" */
    TC_OPTION_INT,    /* int64_t, zero or more */
    TC_OPTION_STRING, /* tc_str, followed by a NUL; it outlives the instance */
    TC_OPTION_CHOICE  /* int, or an enum: the position in `choices` */
} tc_option_type;

/* Options come in a static array that ends with {0}. */
typedef struct tc_option {
    const char *key;
    tc_option_type type;
    size_t offset;       /* offsetof the field in the state */
    const char *initial; /* the default, as a user would write it */
    const char *help;    /* one line */
    const char *choices; /* for TC_OPTION_CHOICE: "full|relative|short"; otherwise NULL */
} tc_option;

#endif
