/* Turns a request to stop into an early end of input, so that the reports are still written. */
#include "signals.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>

static const int stopping[] = {SIGINT, SIGTERM, SIGHUP, 0};
static const int ignored[] = {SIGPIPE, SIGXFSZ, 0};

/* A handler has no other way to reach its state. */
static _Atomic(tc_conversion *) watched;
static _Atomic pid_t forward_to;
static atomic_int received;

static void signal_handle(int number, siginfo_t *info, void *unused) {
    int saved = errno;
    received = number;
    pid_t target = forward_to;
    /* A child that shares our process group has had the terminal's Ctrl-C already. */
    bool typed = number == SIGINT && info->si_code == SI_KERNEL;
    if (target < 0 || (target > 0 && !typed))
        kill(target, number);
    tc_conversion *conversion = watched;
    if (conversion)
        tc_conversion_interrupt(conversion);
    errno = saved;
}

void signals_watch(tc_conversion *conversion) {
    watched = conversion;
    /* No SA_RESTART: a read that is waiting for input must return. */
    struct sigaction action = {.sa_sigaction = signal_handle, .sa_flags = SA_SIGINFO};
    sigemptyset(&action.sa_mask);
    for (const int *number = stopping; *number; number++) {
        struct sigaction before;
        sigaction(*number, NULL, &before);
        bool under_nohup = *number == SIGHUP && before.sa_handler == SIG_IGN;
        if (!under_nohup)
            sigaction(*number, &action, NULL);
    }
    for (const int *number = ignored; *number; number++)
        signal(*number, SIG_IGN);
}

void signals_finish(tc_conversion *conversion) {
    watched = NULL;
    int number = received;
    if (!number)
        return;
    char message[128];
    snprintf(message, sizeof message, "the run was cut short by signal %d (%s)", number,
             strsignal(number));
    tc_conversion_add_failure(conversion, TC_STR("[interrupted]"), tc_str_from(message),
                              TC_STR(""));
}

int signals_received(void) { return received; }

void signals_forward(pid_t target) {
    forward_to = target;
    if (target && received)
        kill(target, received);
}

void signals_ignored(sigset_t *set) {
    sigemptyset(set);
    for (const int *number = ignored; *number; number++)
        sigaddset(set, *number);
}
