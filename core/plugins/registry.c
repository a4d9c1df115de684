/* The formats that loaded plugins offer. */
#include "plugins/registry.h"

#include "convert/context.h"
#include "plugins/options.h"

/* Fields are only ever appended, so an older struct is the start of today's. */
static void struct_upgrade(void *ours, size_t our_size, const void *theirs, size_t their_size) {
    memset(ours, 0, our_size);
    memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
}

static const char *options_upgrade(tc_context *context, const tc_option **options, size_t stride,
                                   size_t state_size) {
    const char *theirs = (const char *)*options;
    size_t count = 0;
    while (theirs && ((const tc_option *)(theirs + count * stride))->key)
        count++;
    tc_option *ours = tc_arena_alloc(&context->arena, (count + 1) * sizeof *ours);
    if (!ours)
        return "out of memory";
    *options = ours;
    for (size_t at = 0; at < count; at++) {
        struct_upgrade(&ours[at], sizeof *ours, theirs + at * stride, stride);
        const char *flaw = option_find_flaw(&ours[at], state_size);
        if (flaw)
            return context_format(context, "its option \"%s\" %s", ours[at].key, flaw);
    }
    return NULL;
}

static const char *name_find_flaw(const char *name) {
    if (name && *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_")])
        return NULL;
    return "a format's name must consist of lower-case letters, digits, \"-\" and \"_\"";
}

/* Adds `format` to the list, or else fills what the one of that name lacks. */
static void formats_insert(const tc_format **list, tc_format *format) {
    while (*list && strcmp((*list)->name, format->name) < 0)
        list = &((tc_format *)*list)->next;
    tc_format *known = (tc_format *)*list;
    if (!known || strcmp(known->name, format->name) != 0) {
        format->next = known;
        *list = format;
        return;
    }
    if (!known->reader) {
        known->reader = format->reader;
        known->reader_path = format->reader_path;
    }
    if (!known->writer) {
        known->writer = format->writer;
        known->writer_path = format->writer_path;
    }
}

struct offer {
    tc_format format;
    tc_reader reader;
    tc_writer writer;
};

static const char *reader_offer(tc_context *context, const tc_plugin *plugin, size_t at,
                                struct offer *offer) {
    tc_reader *reader = &offer->reader;
    struct_upgrade(reader, sizeof *reader, plugin->readers[at], plugin->reader_size);
    offer->format.name = reader->name;
    offer->format.reader = reader;
    if (!reader->line == !reader->block)
        return "a reader must have either a `line` or a `block` callback";
    return options_upgrade(context, &reader->options, plugin->option_size, reader->state_size);
}

static const char *writer_offer(tc_context *context, const tc_plugin *plugin, size_t at,
                                struct offer *offer) {
    tc_writer *writer = &offer->writer;
    struct_upgrade(writer, sizeof *writer, plugin->writers[at], plugin->writer_size);
    offer->format.name = writer->name;
    offer->format.writer = writer;
    if (writer->extensions && strpbrk(writer->extensions, "., "))
        return "a writer's extensions must have no dots, and \"|\" between them";
    return options_upgrade(context, &writer->options, plugin->option_size, writer->state_size);
}

const char *registry_add(tc_context *context, const tc_plugin *exported, const char *path) {
    if (exported->abi_version != TC_ABI_VERSION)
        return context_format(context,
                              "it was built for plugin ABI %u, and this testconv has ABI %d; "
                              "rebuild it against this version's headers",
                              exported->abi_version, TC_ABI_VERSION);
    tc_plugin plugin;
    struct_upgrade(&plugin, sizeof plugin, exported, exported->plugin_size);
    size_t readers = 0, writers = 0;
    while (plugin.readers && plugin.readers[readers])
        readers++;
    while (plugin.writers && plugin.writers[writers])
        writers++;
    if (!readers && !writers)
        return "it offers no reader and no writer";
    struct offer *offers = tc_arena_alloc(&context->arena, (readers + writers) * sizeof *offers);
    path = context_format(context, "%s", path);
    if (!offers)
        return "out of memory";
    for (size_t at = 0; at < readers + writers; at++) {
        const char *flaw = at < readers ? reader_offer(context, &plugin, at, &offers[at])
                                        : writer_offer(context, &plugin, at - readers, &offers[at]);
        if (flaw || (flaw = name_find_flaw(offers[at].format.name)))
            return flaw;
        *(at < readers ? &offers[at].format.reader_path : &offers[at].format.writer_path) = path;
    }
    for (size_t at = 0; at < readers + writers; at++)
        formats_insert(&context->formats, &offers[at].format);
    return NULL;
}

void registry_list(const tc_context *context, bool readers, tc_buf *names) {
    const char *separator = "";
    for (const tc_format *format = context->formats; format; format = format->next)
        if (readers ? format->reader != NULL : format->writer != NULL) {
            tc_buf_printf(names, "%s%s", separator, format->name);
            separator = ", ";
        }
}

const tc_format *tc_context_formats(const tc_context *context) { return context->formats; }

const tc_format *tc_context_find_format(const tc_context *context, tc_str name) {
    const tc_format *format = context->formats;
    while (format && !tc_str_equal(tc_str_from(format->name), name))
        format = format->next;
    return format;
}

const tc_format *tc_context_format_for(const tc_context *context, const char *path) {
    const char *dot = strrchr(path, '.');
    char extension[32];
    size_t length = dot ? strlen(++dot) : 0;
    if (!length || length > sizeof extension)
        return NULL;
    for (size_t at = 0; at < length; at++)
        extension[at] = (char)(dot[at] >= 'A' && dot[at] <= 'Z' ? dot[at] - 'A' + 'a' : dot[at]);
    for (const tc_format *format = context->formats; format; format = format->next)
        if (format->writer &&
            choice_find(format->writer->extensions, tc_str_make(extension, length)) >= 0)
            return format;
    return NULL;
}
