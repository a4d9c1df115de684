/* Reads files, folders and archives into one conversion. */
#include "convert/conversion.h"
#include "convert/source.h"
#include "input/file.h"
#include "input/unpack.h"

struct reading {
    tc_conversion *conversion;
    struct tally tally;
};

static tc_conversion *conversion_of(void *data) { return ((struct reading *)data)->conversion; }

static bool may_go_on(struct reading *reading) {
    return conversion_is_alive(reading->conversion) &&
           !conversion_is_interrupted(reading->conversion);
}

static bool is_output(const tc_conversion *conversion, const struct stat *status) {
    return S_ISREG(status->st_mode) && conversion_writes_to(conversion, status);
}

static bool is_being_written(void *conversion, const struct entry *entry,
                             const struct stat *status) {
    return is_output(conversion, status) && !conversion_replaces(conversion, status);
}

static void refuse(tc_conversion *conversion, const char *name) {
    conversion_stop(conversion, "%s: is both an input and an output; write to another file", name);
}

static void refuse_outputs(tc_conversion *conversion, const char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        struct stat status;
        if (!path_stat(paths[i], &status) && is_output(conversion, &status)) {
            refuse(conversion, path_name(paths[i]));
            return;
        }
    }
}

static bool read_log(void *data, const struct entry *entry, struct supply *contents) {
    struct reading *reading = data;
    tc_conversion *conversion = reading->conversion;
    bool optional = !entry_is_named(entry);
    if (optional)
        conversion_name_inputs(conversion);
    struct log *log =
        log_open(conversion_context(conversion), entry->name, optional, conversion_of, reading);
    for (tc_str block; (block = supply_next(contents)).len;) {
        conversion_tee(conversion, block);
        if (!log_feed(log, block))
            break;
    }
    tally_add_log(&reading->tally, log_close(log, supply_damage(contents)));
    return may_go_on(reading);
}

/* A target that lies in an input folder is read only to see that no log would be lost with it. */
static bool check_old_target(void *data, const struct entry *entry, struct supply *contents) {
    struct reading *reading = data;
    const tc_context *context = conversion_context(reading->conversion);
    const tc_format *named = tc_context_format_for(context, entry->name);
    if (named && !named->reader) /* a page, which may quote logs */
        return true;
    struct trial trial = {0};
    conversion_set_trial(reading->conversion, &trial);
    struct log *log = log_open(context, entry->name, false, conversion_of, reading);
    log_feed_all(log, contents);
    log_close(log, NULL);
    conversion_set_trial(reading->conversion, NULL);
    if (supply_damage(contents) || (trial.has_results && (entry->archive || !trial.names_inputs)))
        refuse(reading->conversion, entry->name);
    return may_go_on(reading);
}

static void fail_if_nothing_found(struct reading *reading, const char *path) {
    tc_buf message = {0};
    struct origin *origin = NULL;
    if (conversion_is_alive(reading->conversion) && tally_found_nothing(&reading->tally, &message))
        origin = origin_open(reading->conversion, path_name(path));
    if (origin) {
        conversion_name_inputs(reading->conversion);
        origin_fail(origin, 0, "%s", tc_buf_cstr(&message));
        origin_close(origin);
    }
    tc_buf_free(&message);
}

void tc_conversion_read(tc_conversion *conversion, const char *const *paths, size_t count) {
    const tc_context *context = conversion_context(conversion);
    struct walk_plan plan = {context, paths, count, is_being_written, conversion};
    struct reading reading = {.conversion = conversion, .tally.plan = &plan};
    if (count > 1)
        conversion_name_inputs(conversion);
    refuse_outputs(conversion, paths, count);

    struct walk walk = {.plan = &plan};
    struct walk_file found = {0};
    while (may_go_on(&reading) && walk_next(&walk, &found)) {
        bool is_target = conversion_replaces(conversion, &found.status);
        struct unpacker unpacker = {context, is_target ? check_old_target : read_log, &reading};
        struct file file;
        file_open(&file, &found, &reading.tally, conversion);
        unpack(&unpacker, &found.entry, &file.supply);
        file_close(&file);
    }
    walk_file_free(&found);
    walk_free(&walk);
    if (count)
        fail_if_nothing_found(&reading, paths[0]);
    tally_finish(&reading.tally);
}
