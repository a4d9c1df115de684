/* Checking and storing the options that formats declare. */
#include "plugins/options.h"

#include "convert/context.h"

union value {
    bool flag;
    int64_t number;
    tc_str string;
    int choice;
};

static const size_t field_sizes[] = {[TC_OPTION_BOOL] = sizeof(bool),
                                     [TC_OPTION_INT] = sizeof(int64_t),
                                     [TC_OPTION_STRING] = sizeof(tc_str),
                                     [TC_OPTION_CHOICE] = sizeof(int)};

int choice_find(const char *choices, tc_str word) {
    tc_str rest = tc_str_from(choices), choice;
    for (int position = 0; rest.len; position++) {
        tc_str_cut(rest, TC_STR("|"), &choice, &rest);
        if (tc_str_equal(choice, word))
            return position;
    }
    return -1;
}

static const char *option_choices(const tc_option *option) {
    return option->type == TC_OPTION_BOOL ? "false|true" : option->choices;
}

static bool value_parse(const tc_option *option, tc_str text, union value *value) {
    if (option->type == TC_OPTION_STRING) {
        value->string = text;
        return true;
    }
    if (option->type == TC_OPTION_INT)
        return tc_parse_int(text, &value->number) && value->number >= 0;
    int position = choice_find(option_choices(option), text);
    if (option->type == TC_OPTION_BOOL)
        value->flag = position == 1;
    else
        value->choice = position;
    return position >= 0;
}

static tc_str option_initial(const tc_option *option) {
    return tc_str_from(option->initial ? option->initial : "");
}

const char *option_find_flaw(const tc_option *option, size_t state_size) {
    union value value;
    if ((unsigned)option->type > TC_OPTION_CHOICE)
        return "has an unknown type; does the array end with {0}?";
    if (option->offset > state_size || field_sizes[option->type] > state_size - option->offset)
        return "lies outside the state; set `state_size`";
    if (value_parse(option, option_initial(option), &value))
        return NULL;
    return option->type == TC_OPTION_CHOICE
               ? "has a default that is not among its choices, which \"|\" separates"
               : "has no valid default";
}

struct assignment {
    tc_str format, key, value;
};

static bool assignment_parse(const char *text, struct assignment *parts) {
    tc_str name;
    bool has_value = tc_str_cut(tc_str_from(text), TC_STR("="), &name, &parts->value);
    return tc_str_cut(name, TC_STR("."), &parts->format, &parts->key) && has_value;
}

static bool value_check(const tc_context *context, const tc_option *option,
                        const struct assignment *parts) {
    union value value;
    return value_parse(option, parts->value, &value) ||
           context_report(context, "%.*s.%s cannot be \"%.*s\"; give %s", TC_ARG(parts->format),
                          option->key, TC_ARG(parts->value),
                          option->type == TC_OPTION_INT ? "a whole number, zero or more"
                                                        : option_choices(option));
}

bool option_check(const tc_context *context, const char *assignment) {
    struct assignment parts;
    if (!assignment_parse(assignment, &parts))
        return context_report(context, "option \"%s\" is not FORMAT.KEY=VALUE", assignment);
    const tc_format *format = tc_context_find_format(context, parts.format);
    if (!format)
        return context_report(context, "option \"%s\" names an unknown format; see --list",
                              assignment);
    const tc_option *lists[] = {format->reader ? format->reader->options : NULL,
                                format->writer ? format->writer->options : NULL};
    tc_buf keys = {0};
    bool known = false, valid = true;
    for (size_t side = 0; side < 2; side++)
        for (const tc_option *option = lists[side]; option && option->key; option++) {
            tc_buf_printf(&keys, "%s%s", keys.len ? ", " : "", option->key);
            if (tc_str_equal(tc_str_from(option->key), parts.key)) {
                known = true;
                valid = valid && value_check(context, option, &parts);
            }
        }
    if (!known)
        context_report(context, "%s has no option \"%.*s\"; it has %s", format->name,
                       TC_ARG(parts.key), keys.len ? tc_buf_cstr(&keys) : "none");
    tc_buf_free(&keys);
    return known && valid;
}

void *context_new_state(const tc_context *context, const char *format, const tc_option *options,
                        size_t size) {
    char *state = tc_alloc(1, size);
    for (const tc_option *option = options; state && option && option->key; option++) {
        tc_str text = option_initial(option);
        struct assignment parts;
        for (const struct setting *given = context->options; given; given = given->next)
            if (assignment_parse(given->value, &parts) &&
                tc_str_equal(parts.format, tc_str_from(format)) &&
                tc_str_equal(parts.key, tc_str_from(option->key)))
                text = parts.value.len ? parts.value : TC_STR("");
        union value value;
        if (value_parse(option, text, &value))
            memcpy(state + option->offset, &value, field_sizes[option->type]);
    }
    return state;
}
