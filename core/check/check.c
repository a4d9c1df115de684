/* Runs each rule in a child process, where a crash, a hang, an exit or a print can be seen. */
#include "check/check.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check/fixture.h"
#include "check/rules.h"
#include "cli/status.h"

enum { PATIENCE_SECONDS = 60 };

/* Shared with the children. */
struct checker {
    struct trial trial;
    bool returned;
    enum verdict verdict;
    unsigned counts[VERDICT_FAIL + 1];
};

static void message_keep(void *data, const char *message) {
    struct trial *trial = data;
    snprintf(trial->message, sizeof trial->message, "%s", message);
}

static void child_apply(struct checker *checker, const struct rule *rule, int printed) {
    dup2(printed, STDOUT_FILENO);
    dup2(printed, STDERR_FILENO);
    alarm(PATIENCE_SECONDS);
    checker->verdict = rule->apply(&checker->trial);
    checker->returned = true;
    fflush(NULL);
    _exit(0);
}

/* What the process did wrong, or NULL. */
static const char *child_find_fault(const struct checker *checker, int status, bool printed) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return "it did not finish within a minute";
    if (WIFSIGNALED(status))
        return "it crashed; is `state_size` set? Build with -g and run under valgrind to see where";
    if (!checker->returned)
        return "it ended the process; call tc_source_fail or tc_sink_fail instead";
    return printed ? "it printed; use its sink, tc_source_warn or tc_source_fail instead" : NULL;
}

static void rule_run(struct checker *checker, const struct rule *rule, const char *subject) {
    static const char *const words[] = {"ok", "note", "FAIL"};
    checker->returned = false;
    checker->trial.advice[0] = '\0';
    fflush(NULL);
    int printed = memfd_create("printed", MFD_CLOEXEC), status = 0;
    pid_t child = printed < 0 ? -1 : fork();
    if (child == 0)
        child_apply(checker, rule, printed);
    const char *fault = child < 0 || waitpid(child, &status, 0) < 0
                            ? strerror(errno)
                            : child_find_fault(checker, status, lseek(printed, 0, SEEK_END) > 0);
    enum verdict verdict = fault ? VERDICT_FAIL : checker->verdict;
    checker->counts[verdict]++;
    printf("%-4s  %s %s\n", words[verdict], subject, rule->claim);
    if (fault || checker->trial.advice[0])
        printf("      %s\n", fault ? fault : checker->trial.advice);
    char text[400];
    ssize_t length = printed < 0 ? 0 : pread(printed, text, sizeof text, 0);
    if (length > 0)
        printf("%.*s\n", (int)length, text);
    if (printed >= 0)
        close(printed);
}

static void rules_run(struct checker *checker, enum subject subject, const char *name) {
    for (const struct rule *rule = rules; rule->claim; rule++)
        if (rule->subject == subject)
            rule_run(checker, rule, name);
}

static bool sample_check(struct checker *checker, const char *path) {
    FILE *file = fopen(path, "rbe");
    tc_buf sample = {0};
    char block[4096];
    for (size_t size; file && (size = fread(block, 1, sizeof block, file));)
        tc_buf_append(&sample, tc_str_make(block, size));
    bool whole = (file && !ferror(file)) || status_complain("%s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    checker->trial.sample = tc_buf_str(&sample);
    if (whole)
        rules_run(checker, OF_SAMPLE, path);
    tc_buf_free(&sample);
    return whole;
}

static bool loading_crashes(tc_context *context, const char *path) {
    int status = 0;
    pid_t child = fork();
    if (child == 0)
        _exit(!tc_context_load_plugin(context, path));
    return child > 0 && waitpid(child, &status, 0) > 0 && WIFSIGNALED(status);
}

static tc_outcome checker_run(struct checker *checker, const struct arguments *arguments) {
    tc_context *context = checker->trial.context;
    if (context && loading_crashes(context, arguments->check_plugin)) {
        status_complain("%s: loading it crashes; TC_PLUGIN takes readers and then writers, and "
                        "options end with {0}",
                        arguments->check_plugin);
        return TC_TROUBLE;
    }
    if (!context || !tc_context_load_plugin(context, arguments->check_plugin) ||
        !arguments_configure(arguments, context)) {
        status_complain("%s", checker->trial.message);
        return TC_TROUBLE;
    }
    tc_context_add_plugin(context, &fixture_plugin, "fixture");
    bool reads = false;
    for (const tc_format *format = tc_context_formats(context); format; format = format->next) {
        if (!strcmp(format->name, FIXTURE_READER) || !strcmp(format->name, FIXTURE_WRITER))
            continue;
        checker->trial.format = format;
        reads |= format->reader != NULL;
        rules_run(checker, OF_FORMAT, format->name);
        if (format->reader)
            rules_run(checker, OF_READER, format->name);
        if (format->writer)
            rules_run(checker, OF_WRITER, format->name);
    }
    for (size_t at = 0; reads && at < arguments->inputs.count; at++)
        if (!sample_check(checker, arguments->inputs.items[at]))
            return TC_TROUBLE;
    if (reads && !arguments->inputs.count)
        puts("No sample was named, so reading is barely checked.");
    const unsigned *counts = checker->counts;
    printf("%u ok, %u with a note, %u failed\n", counts[VERDICT_OK], counts[VERDICT_NOTE],
           counts[VERDICT_FAIL]);
    return counts[VERDICT_FAIL] ? TC_RED : TC_GREEN;
}

tc_outcome check_plugin(const struct arguments *arguments) {
    struct checker *checker =
        mmap(NULL, sizeof *checker, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (checker == MAP_FAILED) {
        status_complain("out of memory");
        return TC_TROUBLE;
    }
    checker->trial.context = tc_context_new(message_keep, &checker->trial);
    tc_outcome outcome = checker_run(checker, arguments);
    tc_context_free(checker->trial.context);
    munmap(checker, sizeof *checker);
    return outcome;
}
