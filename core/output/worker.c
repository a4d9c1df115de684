/* A thread that works through a bounded queue, so that writing overlaps reading. */
#include "output/worker.h"

#include <signal.h>

/* Waking the thread costs as much as a small job, so it is woken for a batch. */
enum { BATCH_WEIGHT = 128 * 1024, FULL_WEIGHT = 3 * 1024 * 1024 };

static void *worker_main(void *argument) {
    struct worker *worker = argument;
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
    /* Signals must reach the reading thread, to end its wait for input. */
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    worker->started = pthread_create(&worker->thread, NULL, worker_main, worker) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    worker->never_start = true;
}

void worker_submit(struct worker *worker, struct job *job) {
    if (!worker->never_start && (worker->weight += job->weight) > BATCH_WEIGHT)
        worker_start(worker);
    if (!worker->started) {
        job->perform(worker->context, job);
        return;
    }
    pthread_mutex_lock(&worker->lock);
    job->next = NULL;
    *worker->last = job;
    worker->last = &job->next;
    worker->weight += job->weight;
    if (worker->weight > BATCH_WEIGHT)
        pthread_cond_signal(&worker->changed);
    while (worker->weight > FULL_WEIGHT)
        pthread_cond_wait(&worker->changed, &worker->lock);
    pthread_mutex_unlock(&worker->lock);
}

static void worker_raise(struct worker *worker, bool *flag) {
    pthread_mutex_lock(&worker->lock);
    *flag = true;
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

void worker_nudge(struct worker *worker) {
    if (worker->started)
        worker_raise(worker, &worker->nudged);
    else
        worker->idle(worker->context);
}

void worker_stop(struct worker *worker) {
    worker->never_start = true;
    if (!worker->started)
        return;
    worker_raise(worker, &worker->stopping);
    pthread_join(worker->thread, NULL);
    worker->started = false;
}
