/* The one place where text enters the model, and is cleaned. */
#include "model/model.h"

static tc_str host_clean(struct suite_host *host, tc_str text, tc_filter mode) {
    bool repaired = false;
    text = filter_string(text, mode, &host->room, &repaired);
    if (repaired)
        host->repaired(host);
    return text;
}

tc_str host_copy_line(struct suite_host *host, tc_arena *arena, tc_str text) {
    bool repaired = false;
    if (text.len > TC_NAME_LIMIT)
        host->refused(host, "a name is longer than the limit of 1 MiB");
    text = filter_line(tc_str_clip(text, TC_NAME_LIMIT), &host->room, &repaired);
    if (repaired)
        host->repaired(host);
    return tc_arena_copy(arena, text);
}

tc_str host_copy_value(struct suite_host *host, tc_arena *arena, tc_str text) {
    return tc_arena_copy(arena, host_clean(host, text, TC_PLAIN));
}

void host_write(struct suite_host *host, tc_suite *suite, struct text **list, unsigned channel,
                tc_str text) {
    if (channel != TC_DETAIL && channel != TC_STDERR)
        channel = TC_STDOUT;
    text_append(&suite->texts, list, channel, host_clean(host, text, TC_RAW));
}

void property_add(struct suite_host *host, tc_arena *arena, struct property_list *list, tc_str key,
                  tc_str value) {
    tc_property *property = tc_arena_alloc(arena, sizeof *property);
    if (!property)
        return;
    property->key = host_copy_line(host, arena, key);
    property->value = host_copy_value(host, arena, value);
    if (list->last)
        list->last->next = property;
    else
        list->first = property;
    list->last = property;
}

const tc_property *tc_property_find(const tc_property *list, tc_str key) {
    while (list && !tc_str_equal(list->key, key))
        list = list->next;
    return list;
}
