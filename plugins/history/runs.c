/* Gathers inputs into runs, and orders those. */
#include "runs.h"

#include <stdlib.h>

/* A run on its way to its position. */
struct group {
    struct run run;
    tc_time order; /* its start, or else that of the run that came in before it */
    size_t arrival;
};

/* With the final slash; empty if there is none. */
static tc_str folder_of(tc_str path) {
    while (path.len && path.ptr[path.len - 1] != '/')
        path.len--;
    return path;
}

static tc_str narrow_folder(tc_str folder, tc_str path) {
    while (!tc_str_starts(path, folder))
        folder = folder_of(tc_str_head(folder, folder.len - 1));
    return folder;
}

static tc_str shared_folder(const struct input *inputs, size_t count) {
    tc_str folder = folder_of(inputs[0].origin);
    for (size_t i = 1; i < count; i++)
        folder = narrow_folder(folder, inputs[i].origin);
    return folder;
}

static tc_str run_name(tc_str origin, tc_str shared, enum grouping grouping) {
    tc_str folder = folder_of(origin), entry;
    if (grouping == GROUP_FOLDER)
        return folder.len > 1 ? tc_str_head(folder, folder.len - 1) : TC_STR(".");
    if (grouping == GROUP_INPUT)
        return origin;
    tc_str_cut(tc_str_skip(origin, shared.len), TC_STR("/"), &entry, NULL);
    return tc_str_head(origin, shared.len + entry.len);
}

static void run_absorb(struct run *run, const struct input *input) {
    if (input->start != TC_UNSET && (run->start == TC_UNSET || input->start < run->start))
        run->start = input->start;
    if (!run->commit.len)
        run->commit = input->commit;
}

/* Sets the count of runs, and for each input the arrival of its group. */
static void gather(struct runs *runs, struct group *groups, const struct store *store,
                   enum grouping grouping) {
    const struct input *inputs = ITEMS(store->inputs, struct input);
    size_t count = ITEM_COUNT(store->inputs, struct input);
    tc_str shared = shared_folder(inputs, count);
    tc_map named = {0};
    for (size_t i = 0; i < count; i++) {
        tc_str name = run_name(inputs[i].origin, shared, grouping);
        struct group *group = tc_map_get(&named, name);
        if (!group) {
            group = &groups[runs->count];
            *group = (struct group){{.name = name, .start = TC_UNSET}, .arrival = runs->count++};
            if (grouping != GROUP_INPUT)
                tc_map_put(&named, name, group);
        }
        run_absorb(&group->run, &inputs[i]);
        runs->of_input[i] = (uint32_t)group->arrival;
    }
    tc_map_free(&named);
}

static int group_compare(const void *left, const void *right) {
    const struct group *a = left, *b = right;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return a->arrival < b->arrival ? -1 : a->arrival > b->arrival;
}

/* Fills `positions`, by arrival. */
static void place(struct runs *runs, struct group *groups, uint32_t *positions) {
    tc_str shared = folder_of(groups[0].run.name);
    tc_time order = TC_UNSET;
    for (size_t i = 0; i < runs->count; i++) {
        groups[i].order = order = groups[i].run.start == TC_UNSET ? order : groups[i].run.start;
        shared = narrow_folder(shared, groups[i].run.name);
    }
    qsort(groups, runs->count, sizeof *groups, group_compare);
    for (size_t i = 0; i < runs->count; i++) {
        runs->items[i] = groups[i].run;
        runs->items[i].short_name = tc_str_skip(groups[i].run.name, shared.len);
        positions[groups[i].arrival] = (uint32_t)i;
    }
}

bool runs_arrange(struct runs *runs, const struct store *store, enum grouping grouping) {
    size_t count = ITEM_COUNT(store->inputs, struct input);
    if (!count)
        return true;
    struct group *groups = tc_alloc(count, sizeof *groups);
    uint32_t *positions = tc_alloc(count, sizeof *positions);
    runs->items = tc_alloc(count, sizeof *runs->items);
    runs->of_input = tc_alloc(count, sizeof *runs->of_input);
    bool allocated = groups && positions && runs->items && runs->of_input;
    if (allocated) {
        gather(runs, groups, store, grouping);
        place(runs, groups, positions);
        for (size_t i = 0; i < count; i++) {
            runs->of_input[i] = positions[runs->of_input[i]];
            runs->items[runs->of_input[i]].damaged |= ITEMS(store->inputs, struct input)[i].damaged;
        }
    }
    free(groups);
    free(positions);
    return allocated;
}

void runs_free(struct runs *runs) {
    free(runs->items);
    free(runs->of_input);
}
