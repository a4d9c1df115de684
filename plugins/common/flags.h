/* The names that the model's flags go by, in formats that keep them. */
#ifndef COMMON_FLAGS_H
#define COMMON_FLAGS_H

typedef struct flag_name {
    const char *name;
    unsigned flag;
} flag_name;

/* Each list ends with {0}. */
extern const flag_name suite_flag_names[], case_flag_names[];

#endif
