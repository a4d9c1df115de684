/* Starting a thread that works beside the caller. */
#include "base/thread.h"

#include <sched.h>
#include <signal.h>

bool thread_start(pthread_t *thread, void *(*fn)(void *argument), void *argument) {
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    bool started = pthread_create(thread, NULL, fn, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return started;
}

void thread_keep_apart(pthread_t thread, int *avoided) {
    cpu_set_t allowed;
    int here = sched_getcpu();
    if (here < 0 || here == *avoided || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    *avoided = here;
    CPU_CLR(here, &allowed);
    pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

unsigned thread_count_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}
