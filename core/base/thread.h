/* Starting a thread that works beside the caller. */
#ifndef CORE_BASE_THREAD_H
#define CORE_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* The thread gets no signals, which must end the reading thread's wait for input. */
bool thread_start(pthread_t *thread, void *(*fn)(void *argument), void *argument);
/* Keeps a thread that the caller wakes often off the caller's processor. Schedulers tend to put the
 * two together, where they would take turns. `*avoided` is that processor, at first -1. */
void thread_keep_apart(pthread_t thread, int *avoided);
/* How many processors this process may use. */
unsigned thread_count_processors(void);

#endif
