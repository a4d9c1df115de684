/* Converts each log under some paths to reports of its own, on several threads. Workers take files
 * from one walk. When that is over, those still in an archive hand members to the others. */
#include <stdlib.h>

#include "base/fault.h"
#include "base/thread.h"
#include "batch/mirror.h"
#include "convert/context.h"
#include "convert/conversion.h"
#include "input/file.h"
#include "input/unpack.h"

/* A larger member is converted by the worker that unpacks it. */
enum { LARGEST_HANDED_OVER = 2 << 20 };

/* One log, and where its reports go. */
struct task {
    struct batch *batch;
    tc_buf name, stem;
    bool optional;
    tc_conversion *conversion;
    /* Once it is handed over. */
    struct supply contents;
    struct task *next;
};

struct batch {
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

/* One file, with all that is packed in it. */
struct reading {
    struct batch *batch;
    struct repeats repeats;
};

/* Reports a lack of memory or temporary space that no conversion has collected. */
static bool collect_fault(struct batch *batch) {
    const char *fault = fault_take();
    if (!fault)
        return false;
    context_report(batch->context, "%s", fault);
    pthread_mutex_lock(&batch->lock);
    batch->faulted = true;
    pthread_mutex_unlock(&batch->lock);
    return true;
}

static tc_conversion *start_conversion(void *data) {
    struct task *task = data;
    task->conversion = mirror_new_conversion(&task->batch->mirror, tc_buf_str(&task->stem));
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
    bool in_trouble = tc_conversion_finish(task->conversion, NULL) == TC_TROUBLE;
    return in_trouble && result != LOG_DAMAGED ? LOG_UNREPORTED : result;
}

static void free_task(struct task *task) {
    tc_buf_free(&task->name);
    tc_buf_free(&task->stem);
    supply_free(&task->contents);
    free(task);
}

static void run_task(struct task *task, struct supply *contents) {
    struct batch *batch = task->batch;
    struct log *log =
        log_open(batch->context, tc_buf_cstr(&task->name), task->optional, start_conversion, task);
    log_feed_all(log, contents);
    enum log_result result = end_conversion(task, log_close(log, supply_damage(contents)));
    tally_add_log(&batch->tally, collect_fault(batch) ? LOG_UNREPORTED : result);
    free_task(task);
}

static bool hand_over(struct task *task, struct supply *contents) {
    struct batch *batch = task->batch;
    pthread_mutex_lock(&batch->lock);
    bool wanted = batch->handed_count < 2 * batch->helpers;
    pthread_mutex_unlock(&batch->lock);
    if (!wanted)
        return false;
    tc_str whole = supply_peek(contents, LARGEST_HANDED_OVER);
    if (!contents->ended || supply_damage(contents) || !tc_buf_append(&task->contents.room, whole))
        return false;
    task->contents.ahead = tc_buf_str(&task->contents.room);
    task->contents.ended = true;

    pthread_mutex_lock(&batch->lock);
    task->next = batch->handed;
    batch->handed = task;
    batch->handed_count++;
    pthread_cond_signal(&batch->changed);
    pthread_mutex_unlock(&batch->lock);
    return true;
}

static bool take_log(void *data, const struct entry *entry, struct supply *contents) {
    struct reading *reading = data;
    struct batch *batch = reading->batch;
    struct task *task = tc_alloc(1, sizeof *task);
    if (!task)
        return false;
    task->batch = batch;
    task->optional = !entry_is_named(entry);
    if (!tc_buf_printf(&task->name, "%s", entry->name) ||
        !naming_stem(&batch->mirror.naming, entry, &reading->repeats, &task->stem)) {
        free_task(task);
        return false;
    }
    if (batch->context->skip_existing && !supply_damage(contents) &&
        mirror_has_reports(&batch->mirror, tc_buf_str(&task->stem))) {
        tally_add_existing(&batch->tally);
        free_task(task);
    } else if (!entry->archive || !hand_over(task, contents)) {
        run_task(task, contents);
    }
    return true;
}

static void read_file(struct batch *batch, const struct walk_file *found) {
    struct reading reading = {.batch = batch};
    struct unpacker unpacker = {batch->context, take_log, &reading};
    struct file file;
    file_open(&file, found, &batch->tally, NULL);
    unpack(&unpacker, &found->entry, &file.supply);
    file_close(&file);
    repeats_free(&reading.repeats);
    collect_fault(batch);
}

/* This and the next are called with the lock held, and let go of it while they work. */
static void read_files(struct batch *batch) {
    struct walk_file found = {0};
    while (walk_next(&batch->walk, &found)) {
        batch->unpacking++;
        pthread_mutex_unlock(&batch->lock);
        read_file(batch, &found);
        pthread_mutex_lock(&batch->lock);
        batch->unpacking--;
    }
    walk_file_free(&found);
}

static void help_others(struct batch *batch) {
    batch->helpers++;
    while (batch->handed || batch->unpacking) {
        struct task *task = batch->handed;
        if (!task) {
            pthread_cond_wait(&batch->changed, &batch->lock);
            continue;
        }
        batch->handed = task->next;
        batch->handed_count--;
        pthread_mutex_unlock(&batch->lock);
        run_task(task, &task->contents);
        pthread_mutex_lock(&batch->lock);
    }
    pthread_cond_broadcast(&batch->changed);
}

static void *work(void *data) {
    struct batch *batch = data;
    pthread_mutex_lock(&batch->lock);
    read_files(batch);
    help_others(batch);
    pthread_mutex_unlock(&batch->lock);
    collect_fault(batch);
    return NULL;
}

/* This thread is one of the workers, and the only one that takes signals. */
static void run_workers(struct batch *batch) {
    unsigned wanted = batch->context->jobs, started = 0;
    pthread_t *threads = tc_alloc(wanted, sizeof *threads);
    for (; threads && started + 1 < wanted && thread_start(&threads[started], work, batch);
         started++)
        thread_keep_apart(threads[started], &(int){-1});
    work(batch);
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
}

static bool run_batch(struct batch *batch) {
    const struct roots *roots = &batch->mirror.roots;
    batch->plan = (struct walk_plan){batch->context, roots->paths, roots->count, mirror_passes_over,
                                     &batch->mirror};
    batch->tally.plan = batch->walk.plan = &batch->plan;
    run_workers(batch);
    walk_free(&batch->walk);

    tc_buf message = {0};
    bool found = !tally_found_nothing(&batch->tally, &message);
    if (!found && roots->count)
        context_report(batch->context, "%s: %s", path_name(roots->paths[0]), tc_buf_cstr(&message));
    tc_buf_free(&message);
    tally_finish(&batch->tally);
    return found && !batch->tally.progress.damaged && !batch->tally.unreported;
}

tc_outcome tc_convert_each(const tc_context *context, const char *const *paths, size_t path_count,
                           const char *const *formats, size_t format_count, const char *folder) {
    struct batch batch = {
        .context = context,
        .mirror = {.context = context, .formats = formats, .naming.count = format_count},
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER};
    bool converted = mirror_open(&batch.mirror, paths, path_count, folder) &&
                     !collect_fault(&batch) && run_batch(&batch);
    collect_fault(&batch);
    mirror_free(&batch.mirror);
    pthread_cond_destroy(&batch.changed);
    pthread_mutex_destroy(&batch.lock);
    return converted && !batch.faulted ? TC_GREEN : TC_TROUBLE;
}
