/* A thread that works through a bounded queue, so that writing overlaps reading. */
#ifndef CORE_OUTPUT_WORKER_H
#define CORE_OUTPUT_WORKER_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* Waking the thread costs as much as a small job, so it is woken for this much weight. */
enum { WORKER_BATCH = 128 * 1024 };

/* Embedded in whatever is queued. */
struct job {
    void (*perform)(void *context, struct job *job); /* may free the job */
    size_t weight;                                   /* the memory that it holds */
    struct job *next;
};

/* Starts as all zeros but for the first three fields. The thread starts only once enough work has
 * come to pay for it; until then jobs are performed at once. */
struct worker {
    void *context;
    void (*idle)(void *context); /* called after the jobs that came before a worker_nudge */
    bool never_start;

    bool started, stopping, nudged;
    size_t weight; /* of the unfinished jobs or, before the start, of all so far */
    struct job *first, **last;
    struct share *offered; /* by tc_share_work, to the thread that submits */
    pthread_t thread;
    int avoided; /* see thread_keep_apart */
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

/* Waits while the queue is full. Here and in worker_stop, the wait goes to any offered work. */
void worker_submit(struct worker *worker, struct job *job);
/* No more jobs will come for a while, so don't wait for a batch to fill. */
void worker_nudge(struct worker *worker);
/* Waits for all jobs and ends the thread. Later jobs are performed at once. */
void worker_stop(struct worker *worker);

#endif
