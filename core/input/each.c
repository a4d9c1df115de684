/* Converts each log under some paths to reports of its own, on several threads. Workers take files
 * from one walk. When that is over, those still in an archive hand members to the others. */
#include <stdlib.h>

#include "base/fault.h"
#include "base/thread.h"
#include "convert/context.h"
#include "convert/conversion.h"
#include "input/file.h"
#include "input/mirror.h"
#include "input/unpack.h"

/* A larger member is converted by the worker that unpacks it. */
enum { LARGEST_HANDED_OVER = 2 << 20 };

/* One log, and where its reports go. */
struct task {
    struct job *job;
    tc_buf name, stem;
    bool optional;
    tc_conversion *conversion;
    /* Once it is handed over. */
    struct supply contents;
    struct task *next;
};

struct job {
    const tc_context *context;
    struct mirror mirror;
    struct walk_plan plan;
    struct tally tally;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    struct walk walk;
    bool faulted;
    unsigned unpacking; /* workers that are in a file */
    unsigned helpers;   /* workers that have found the walk over */
    struct task *handed;
    unsigned handed_count;
};

struct worker {
    struct job *job;
    struct repeats repeats;
};

/* Reports a lack of memory or temporary space that no conversion has collected. */
static bool collect_fault(struct job *job) {
    const char *fault = fault_take();
    if (!fault)
        return false;
    context_report(job->context, "%s", fault);
    pthread_mutex_lock(&job->lock);
    job->faulted = true;
    pthread_mutex_unlock(&job->lock);
    return true;
}

static tc_conversion *start_conversion(void *data) {
    struct task *task = data;
    task->conversion = mirror_new_conversion(&task->job->mirror, tc_buf_str(&task->stem));
    return task->conversion;
}

/* Returns what became of the log in the end. */
static enum log_result end_conversion(struct task *task, enum log_result result) {
    if (!task->conversion)
        return result;
    if (result == LOG_NOT_A_LOG && conversion_is_alive(task->conversion)) {
        tc_conversion_abandon(task->conversion);
        return result;
    }
    return tc_conversion_finish(task->conversion, NULL) == TC_TROUBLE ? LOG_DAMAGED : result;
}

static void free_task(struct task *task) {
    tc_buf_free(&task->name);
    tc_buf_free(&task->stem);
    supply_free(&task->contents);
    free(task);
}

static void run_task(struct task *task, struct supply *contents) {
    struct job *job = task->job;
    struct log *log =
        log_open(job->context, tc_buf_cstr(&task->name), task->optional, start_conversion, task);
    for (tc_str block; (block = supply_next(contents)).len && log_feed(log, block);) {
    }
    enum log_result result = end_conversion(task, log_close(log, supply_damage(contents)));
    tally_add_log(&job->tally, collect_fault(job) ? LOG_DAMAGED : result);
    free_task(task);
}

static bool hand_over(struct task *task, struct supply *contents) {
    struct job *job = task->job;
    pthread_mutex_lock(&job->lock);
    bool wanted = job->handed_count < 2 * job->helpers;
    pthread_mutex_unlock(&job->lock);
    if (!wanted)
        return false;
    tc_str whole = supply_peek(contents, LARGEST_HANDED_OVER);
    if (!contents->ended || supply_damage(contents) || !tc_buf_append(&task->contents.room, whole))
        return false;
    task->contents.ahead = tc_buf_str(&task->contents.room);
    task->contents.ended = true;

    pthread_mutex_lock(&job->lock);
    task->next = job->handed;
    job->handed = task;
    job->handed_count++;
    pthread_cond_signal(&job->changed);
    pthread_mutex_unlock(&job->lock);
    return true;
}

static bool take_log(void *data, const struct entry *entry, struct supply *contents) {
    struct worker *worker = data;
    struct job *job = worker->job;
    struct task *task = tc_alloc(1, sizeof *task);
    if (!task)
        return false;
    task->job = job;
    task->optional = !entry_is_named(entry);
    if (!tc_buf_printf(&task->name, "%s", entry->name) ||
        !naming_stem(&job->mirror.naming, entry, &worker->repeats, &task->stem)) {
        free_task(task);
        return false;
    }
    if (job->context->skip_existing && !supply_damage(contents) &&
        mirror_has_reports(&job->mirror, tc_buf_str(&task->stem))) {
        tally_add_existing(&job->tally);
        free_task(task);
    } else if (!entry->archive || !hand_over(task, contents)) {
        run_task(task, contents);
    }
    return true;
}

static void read_file(struct job *job, const struct walk_file *found) {
    struct worker worker = {.job = job};
    struct unpacker unpacker = {job->context, take_log, &worker};
    struct file file;
    file_open(&file, found, &job->tally, NULL);
    unpack(&unpacker, &found->entry, &file.supply);
    file_close(&file);
    repeats_free(&worker.repeats);
    collect_fault(job);
}

/* This and the next are called with the lock held, and let go of it while they work. */
static void read_files(struct job *job) {
    struct walk_file found = {0};
    while (walk_next(&job->walk, &found)) {
        job->unpacking++;
        pthread_mutex_unlock(&job->lock);
        read_file(job, &found);
        pthread_mutex_lock(&job->lock);
        job->unpacking--;
    }
    walk_file_free(&found);
}

static void help_others(struct job *job) {
    job->helpers++;
    while (job->handed || job->unpacking) {
        struct task *task = job->handed;
        if (!task) {
            pthread_cond_wait(&job->changed, &job->lock);
            continue;
        }
        job->handed = task->next;
        job->handed_count--;
        pthread_mutex_unlock(&job->lock);
        run_task(task, &task->contents);
        pthread_mutex_lock(&job->lock);
    }
    pthread_cond_broadcast(&job->changed);
}

static void *work(void *data) {
    struct job *job = data;
    pthread_mutex_lock(&job->lock);
    read_files(job);
    help_others(job);
    pthread_mutex_unlock(&job->lock);
    collect_fault(job);
    return NULL;
}

/* This thread is one of the workers, and the only one that takes signals. */
static void run_workers(struct job *job) {
    unsigned wanted = job->context->jobs, started = 0;
    pthread_t *threads = tc_alloc(wanted, sizeof *threads);
    for (; threads && started + 1 < wanted && thread_start(&threads[started], work, job); started++)
        thread_keep_apart(threads[started], &(int){-1});
    work(job);
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
}

static bool run_job(struct job *job) {
    const struct roots *roots = &job->mirror.roots;
    job->plan = (struct walk_plan){job->context, roots->paths, roots->count, mirror_passes_over,
                                   &job->mirror};
    job->tally.plan = job->walk.plan = &job->plan;
    run_workers(job);
    walk_free(&job->walk);

    tc_buf message = {0};
    bool found = !tally_found_nothing(&job->tally, &message);
    if (!found && roots->count)
        context_report(job->context, "%s: %s", path_name(roots->paths[0]), tc_buf_cstr(&message));
    tc_buf_free(&message);
    tally_finish(&job->tally);
    return found && !job->tally.progress.damaged;
}

tc_outcome tc_convert_each(const tc_context *context, const char *const *paths, size_t path_count,
                           const char *const *formats, size_t format_count, const char *folder) {
    struct job job = {
        .context = context,
        .mirror = {.context = context, .formats = formats, .naming.count = format_count},
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER};
    bool converted = mirror_open(&job.mirror, paths, path_count, folder) && !collect_fault(&job) &&
                     run_job(&job);
    collect_fault(&job);
    mirror_free(&job.mirror);
    pthread_cond_destroy(&job.changed);
    pthread_mutex_destroy(&job.lock);
    return converted && !job.faulted ? TC_GREEN : TC_TROUBLE;
}
