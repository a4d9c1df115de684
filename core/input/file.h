/* The bytes of a file, a pipe or standard input. */
#ifndef CORE_INPUT_FILE_H
#define CORE_INPUT_FILE_H

#include "input/supply.h"
#include "input/tally.h"

struct file {
    struct supply supply;
    int fd;
    bool may_block;
    char *block;
    struct tally *tally;
    tc_conversion *conversion;
};

/* Failure shows as the supply's damage. A `conversion` that is not NULL is flushed before each
 * wait, and ends the supply when it is interrupted. */
void file_open(struct file *file, const struct walk_file *found, struct tally *tally,
               tc_conversion *conversion);
void file_close(struct file *file);

#endif
