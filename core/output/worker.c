/* A thread that works through a bounded queue, so that writing overlaps reading. */
#include "output/worker.h"

#include <testconv/writer.h>

#include "base/thread.h"

enum { FULL_WEIGHT = 2 * 1024 * 1024 };

struct share {
    void (*fn)(void *part);
    void *part;
    bool done;
};

/* The one whose thread this is. */
static _Thread_local struct worker *this_worker;

/* This and the next are called with the lock held. */
static void worker_do_offered(struct worker *worker) {
    struct share *share = worker->offered;
    worker->offered = NULL;
    pthread_mutex_unlock(&worker->lock);
    share->fn(share->part);
    pthread_mutex_lock(&worker->lock);
    share->done = true;
    pthread_cond_signal(&worker->changed);
}

static void worker_wait(struct worker *worker) {
    if (worker->offered)
        worker_do_offered(worker);
    else
        pthread_cond_wait(&worker->changed, &worker->lock);
}

void tc_share_work(void (*fn)(void *part), void *first, void *second) {
    struct worker *worker = this_worker;
    if (!worker) {
        fn(first);
        fn(second);
        return;
    }
    struct share share = {fn, second, false};
    this_worker = NULL; /* one offer at a time */
    pthread_mutex_lock(&worker->lock);
    worker->offered = &share;
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
    fn(first);
    pthread_mutex_lock(&worker->lock);
    while (!share.done)
        worker_wait(worker);
    pthread_mutex_unlock(&worker->lock);
    this_worker = worker;
}

static void *worker_main(void *argument) {
    struct worker *worker = this_worker = argument;
    pthread_mutex_lock(&worker->lock);
    while (worker->first || !worker->stopping) {
        struct job *job = worker->first;
        bool nudged = worker->nudged;
        if (!job && !nudged) {
            pthread_cond_wait(&worker->changed, &worker->lock);
            continue;
        }
        worker->first = NULL;
        worker->last = &worker->first;
        worker->nudged = false;
        pthread_mutex_unlock(&worker->lock);
        size_t done = 0;
        for (struct job *next; job; job = next) {
            next = job->next;
            done += job->weight;
            job->perform(worker->context, job);
        }
        if (nudged)
            worker->idle(worker->context);
        pthread_mutex_lock(&worker->lock);
        worker->weight -= done;
        pthread_cond_signal(&worker->changed);
    }
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

static void worker_start(struct worker *worker) {
    worker->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    worker->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    worker->last = &worker->first;
    worker->weight = 0;
    worker->started =
        thread_count_processors() > 1 && thread_start(&worker->thread, worker_main, worker);
    worker->avoided = -1;
    if (worker->started)
        thread_keep_apart(worker->thread, &worker->avoided);
    worker->never_start = true;
}

void worker_submit(struct worker *worker, struct job *job) {
    if (!worker->never_start && (worker->weight += job->weight) >= WORKER_BATCH)
        worker_start(worker);
    if (!worker->started) {
        job->perform(worker->context, job);
        return;
    }
    if (job->weight >= WORKER_BATCH)
        thread_keep_apart(worker->thread, &worker->avoided);
    pthread_mutex_lock(&worker->lock);
    while (worker->weight > FULL_WEIGHT)
        worker_wait(worker);
    job->next = NULL;
    *worker->last = job;
    worker->last = &job->next;
    worker->weight += job->weight;
    if (worker->weight >= WORKER_BATCH)
        pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

void worker_nudge(struct worker *worker) {
    if (!worker->started) {
        worker->idle(worker->context);
        return;
    }
    pthread_mutex_lock(&worker->lock);
    worker->nudged = true;
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

void worker_stop(struct worker *worker) {
    worker->never_start = true;
    if (!worker->started)
        return;
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_cond_signal(&worker->changed);
    while (worker->weight)
        worker_wait(worker);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, NULL);
    worker->started = false;
}
