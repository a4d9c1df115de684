/* Finds a lasting rise in a series of times. docs/history.md gives the method. */
#ifndef HISTORY_RISE_H
#define HISTORY_RISE_H

#include <testconv/base.h>

struct rise {
    size_t start;         /* the position of the first slow time */
    double before, after; /* the medians before it, and now */
};

/* The times of one test, oldest first, and room to work on them. */
struct times {
    float *values;
    size_t count;
    float *logs, *scratch;
    double *sums; /* of the first N smoothed logarithms */
};

/* False if memory runs out. Free it in any case. */
bool times_init(struct times *times, size_t capacity);
void times_free(struct times *times);
/* Of the values in [from, to), which is not empty. */
double times_median(struct times *times, size_t from, size_t to);
/* Of several rises it gives the main one, but one from position `recent` on beats an older one. */
bool times_find_rise(struct times *times, bool benchmark, size_t recent, struct rise *rise);

#endif
