/* Runs the command after "--", and converts what it prints. */
#include "command.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "capture.h"
#include "signals.h"

/* How long a command has to obey a signal. CI systems kill us after about ten seconds. */
#define GRACE (5 * TC_SECOND)
/* How long, once it has ended, we read from children that it left holding the pipes. */
#define LINGER TC_SECOND
#define NEVER INT64_MAX

struct command {
    struct capture capture;
    pid_t pid;
    pid_t target; /* for kill() */
    int status;   /* from waitpid() */
};

static tc_time clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * TC_SECOND + now.tv_nsec;
}

/* Returns 0 or an errno. The command leads a process group, so that a signal reaches its children
 * too. At a terminal it stays in ours instead, where it can read keys and gets Ctrl-C and Ctrl-Z.
 */
static int command_spawn(struct command *command, char *const *argv) {
    bool at_terminal = tcgetpgrp(STDIN_FILENO) == getpgrp();
    sigset_t ignored;
    signals_ignored(&ignored);
    signal(SIGCHLD, SIG_DFL); /* were it ignored, the exit status would be thrown away */

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGDEF | (at_terminal ? 0 : POSIX_SPAWN_SETPGROUP));
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    int error = posix_spawn_file_actions_adddup2(&files, command->capture.out.theirs, 1);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&files, command->capture.err.theirs, 2);
    if (!error)
        error = posix_spawnp(&command->pid, argv[0], &files, &attributes, argv, environ);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    command->target = at_terminal ? command->pid : -command->pid;
    return error;
}

/* Reads until the command ends. One that is asked to stop and does not is killed. */
static void command_wait(struct command *command) {
    struct capture *capture = &command->capture;
    tc_time kill_at = NEVER;
    while (waitpid(command->pid, &command->status, WNOHANG) == 0) {
        if (kill_at == NEVER && (signals_received() || capture->refused)) {
            kill_at = clock_now() + GRACE;
            if (!signals_received())
                kill(command->target, SIGTERM);
        }
        if (clock_now() > kill_at)
            kill(command->target, SIGKILL);
        /* With both pipes closed, its end is usually a moment away. */
        capture_step(capture, capture_is_open(capture) ? 100 : 2);
    }
}

static void command_follow(struct command *command) {
    signals_forward(command->target);
    command_wait(command);
    signals_forward(0);
    tc_time until = clock_now() + LINGER;
    while (capture_is_open(&command->capture) && clock_now() < until)
        capture_step(&command->capture, 100);
    /* A run that was stopped leaves nothing of its group behind. */
    if (command->target < 0 && (signals_received() || command->capture.refused))
        kill(command->target, SIGKILL);
    capture_drain(&command->capture);
}

static void failure_describe(tc_buf *message, const char *name, int error, int status) {
    if (error)
        tc_buf_printf(message, "%s: cannot be run: %s", name, strerror(error));
    else if (WIFSIGNALED(status))
        tc_buf_printf(message, "%s was killed by signal %d (%s)", name, WTERMSIG(status),
                      strsignal(WTERMSIG(status)));
    else
        tc_buf_printf(message, "%s exited with status %d", name, WEXITSTATUS(status));
}

bool command_run(tc_conversion *conversion, char *const *argv) {
    struct command command = {0};
    int error = capture_open(&command.capture) ? command_spawn(&command, argv) : errno;
    if (!error) {
        capture_start(&command.capture, tc_input_open(conversion, argv[0]));
        command_follow(&command);
        tc_input_close(command.capture.input);
    }
    if (error == ENOMEM) {
        tc_out_of_memory();
    } else if (error || command.status) {
        tc_buf message = {0};
        failure_describe(&message, argv[0], error, command.status);
        if (error)
            fprintf(stderr, "testconv: %s; check its name and PATH\n", tc_buf_cstr(&message));
        tc_conversion_add_failure(conversion, TC_STR("[command failed]"), tc_buf_str(&message),
                                  capture_tail(&command.capture));
        tc_buf_free(&message);
    }
    capture_free(&command.capture);
    return !error;
}
