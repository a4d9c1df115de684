/* Change-point detection: split the times where they differ most, test the split, and go on with
 * the later part. */
#include "rise.h"

#include <math.h>
#include <stdlib.h>

enum {
    LEAST_BEFORE = 3,
    LEAST_AFTER = 5,
    RECOVERY = 3,  /* this many fast runs at the end cancel a rise */
    COMPARED = 100 /* the most runs on each side of a split that test it */
};

/* The bars of the two tests, as surprise: minus the logarithm of a chance. The second grows with
 * the number of splits that there were to choose from. */
static const double gather_bar = 6.5, level_bar = 5.5;

struct scale {
    double ratio, step; /* the least rise: as a factor, and in nanoseconds */
    float tick;         /* added before taking logarithms, since a coarse clock gives zeros */
};
static const struct scale test_scale = {1.20, 25e6, 5e6F}, benchmark_scale = {1.05, 0, 1e-3F};

bool times_init(struct times *times, size_t capacity) {
    times->values = tc_alloc(capacity + 1, sizeof *times->values);
    times->logs = tc_alloc(capacity + 1, sizeof *times->logs);
    times->scratch = tc_alloc(capacity + 1, sizeof *times->scratch);
    times->sums = tc_alloc(capacity + 1, sizeof *times->sums);
    return times->values && times->logs && times->scratch && times->sums;
}

void times_free(struct times *times) {
    free(times->values);
    free(times->logs);
    free(times->scratch);
    free(times->sums);
}

/* Quickselect. It leaves the smaller values before position `rank`. */
static float select_rank(float *values, ptrdiff_t count, ptrdiff_t rank) {
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        float pivot = values[rank];
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (values[right] > pivot)
                right--;
            if (left <= right) {
                float moved = values[left];
                values[left++] = values[right];
                values[right--] = moved;
            }
        }
        low = right < rank ? left : low;
        high = rank < left ? right : high;
    }
    return values[rank];
}

static double median_of(const float *values, size_t count, float *scratch) {
    ptrdiff_t middle = (ptrdiff_t)count / 2;
    memcpy(scratch, values, count * sizeof *scratch);
    double upper = select_rank(scratch, (ptrdiff_t)count, middle);
    return count % 2 ? upper : (upper + select_rank(scratch, middle, middle - 1)) / 2;
}

double times_median(struct times *times, size_t from, size_t to) {
    return median_of(times->values + from, to - from, times->scratch);
}

static float middle_of(const float *three) {
    float low = three[0] < three[1] ? three[0] : three[1];
    float high = three[0] < three[1] ? three[1] : three[0];
    high = high < three[2] ? high : three[2];
    return low > high ? low : high;
}

/* The median of each logarithm and its neighbours removes spikes and keeps steps. */
static void smooth(struct times *times, float tick) {
    size_t count = times->count;
    for (size_t i = 0; i < count; i++)
        times->logs[i] = logf(times->values[i] + tick);
    for (size_t i = 0; i < count; i++) {
        size_t first = i == 0 ? 0 : i == count - 1 ? i - 2 : i - 1;
        times->sums[i + 1] = times->sums[i] + middle_of(times->logs + first);
    }
}

static double smooth_mean(const struct times *times, size_t from, size_t to) {
    return (times->sums[to] - times->sums[from]) / (double)(to - from);
}

/* The step that fits the smoothed times from `from` on best, by least squares. */
static size_t best_split(const struct times *times, size_t from) {
    size_t best = from + LEAST_BEFORE;
    double mean = smooth_mean(times, from, times->count), most = 0;
    for (size_t split = best; split + LEAST_AFTER <= times->count; split++) {
        double before = (double)(split - from), after = (double)(times->count - split);
        double excess = times->sums[split] - times->sums[from] - mean * before;
        if (excess * excess > most * before * after) {
            most = excess * excess / (before * after);
            best = split;
        }
    }
    return best;
}

/* Smoothing joins a spike to a step that follows closely. This undoes that: it moves the split
 * forward while the times fit the earlier level better, a spike fitting neither. */
static size_t settle_split(const struct times *times, size_t from, size_t split) {
    double before = smooth_mean(times, from, split);
    double after = smooth_mean(times, split, times->count);
    double gap = fabs(after - before), gain = 0, most = 0;
    size_t best = split;
    for (size_t i = split; i < split + 3 && i + LEAST_AFTER < times->count; i++) {
        gain += fmin(fabs(times->logs[i] - after), gap) - fmin(fabs(times->logs[i] - before), gap);
        if (gain > most) {
            most = gain;
            best = i + 1;
        }
    }
    return best;
}

/* The logarithms on both sides of a split. */
struct comparison {
    const float *values;
    size_t split, count;
    float medians[2]; /* before the split, and after */
};

static double log_choose(size_t total, size_t chosen) {
    double sum = 0;
    for (size_t i = 0; i < chosen; i++)
        sum += log((double)(total - i) / (double)(i + 1));
    return sum;
}

/* Fisher's exact test: do the values that are nearer to the later level gather after the split?
 * It assumes nothing about the noise, so a few spikes in a row cannot pass it. A short history
 * has few orders, and a lower bar. */
static bool slow_times_gather(const struct comparison *sides) {
    size_t beyond[2] = {0};
    for (size_t i = 0; i < sides->count; i++) {
        /* 0 at the earlier level and 1 at the later. An early time far past that is only a spike.
         */
        float way =
            (sides->values[i] - sides->medians[0]) / (sides->medians[1] - sides->medians[0]);
        beyond[i >= sides->split] += way > 0.5F && (way < 2 || i >= sides->split);
    }
    double surprise = log_choose(sides->count, beyond[0] + beyond[1]) -
                      log_choose(sides->split, beyond[0]) -
                      log_choose(sides->count - sides->split, beyond[1]);
    return beyond[1] >= LEAST_AFTER && surprise >= fmin(gather_bar, (double)sides->count / 3);
}

/* The sum of the squared deviations from the mean. */
static double scatter(const float *values, size_t count) {
    double mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return squares;
}

/* A t-test: are the levels far apart, for the scatter around them? Spikes would pass for scatter,
 * so values are first capped at three median deviations above their level. */
static bool levels_differ(const struct comparison *sides, float *scratch) {
    float values[2 * COMPARED] = {0};
    size_t split = sides->split, count = sides->count;
    for (size_t i = 0; i < count; i++)
        values[i] = fabsf(sides->values[i] - sides->medians[i >= split]);
    float cap = 3 * (float)median_of(values, count, scratch);
    for (size_t i = 0; i < count; i++)
        values[i] = fminf(sides->values[i], sides->medians[i >= split] + cap);
    double within = scatter(values, split) + scatter(values + split, count - split);
    return ((double)count - 2) / 2 * log(scatter(values, count) / (within + 1e-9)) >=
           level_bar + log((double)count);
}

static bool is_beyond_noise(struct times *times, size_t from, size_t split) {
    size_t before = split - from < COMPARED ? split - from : COMPARED;
    size_t after = times->count - split < COMPARED ? times->count - split : COMPARED;
    struct comparison sides = {times->logs + split - before, before, before + after, {0}};
    sides.medians[0] = (float)median_of(sides.values, before, times->scratch);
    sides.medians[1] = (float)median_of(sides.values + before, after, times->scratch);
    return sides.medians[0] != sides.medians[1] && slow_times_gather(&sides) &&
           levels_differ(&sides, times->scratch);
}

static bool is_large(const struct scale *scale, double low, double high) {
    return high > low * scale->ratio && high - low >= scale->step;
}

/* Whether the last few times have all lost two thirds of the rise. */
static bool has_recovered(const struct times *times, const struct rise *rise) {
    double limit = rise->before + (rise->after - rise->before) / 3;
    for (size_t i = times->count - RECOVERY; i < times->count; i++)
        if (times->values[i] > limit)
            return false;
    return true;
}

bool times_find_rise(struct times *times, bool benchmark, size_t recent, struct rise *rise) {
    const struct scale *scale = benchmark ? &benchmark_scale : &test_scale;
    bool found = false;
    if (times->count < LEAST_BEFORE + LEAST_AFTER)
        return false;
    smooth(times, scale->tick);
    for (size_t level = 0, split = 0; times->count - split >= LEAST_BEFORE + LEAST_AFTER;) {
        split = settle_split(times, split, best_split(times, split));
        /* Means cost nothing here, and spare most splits the medians. */
        double shift = smooth_mean(times, split, times->count) - smooth_mean(times, level, split);
        if (fabs(shift) < log(scale->ratio) / 2 || !is_beyond_noise(times, level, split))
            continue;
        double before = times_median(times, level, split);
        double after = times_median(times, split, times->count);
        if (!is_large(scale, fmin(before, after), fmax(before, after)))
            continue;
        bool rose = after > before;
        if (rose && (!found || (rise->start < recent && split >= recent)))
            *rise = (struct rise){split, before, after};
        rise->after = after;
        found = (found || rose) && is_large(scale, rise->before, after);
        level = split;
    }
    return found && !has_recovered(times, rise);
}
