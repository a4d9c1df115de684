/* The "key: value" lines that describe the benchmarks after them, each until it is overwritten. */
#include "package.h"

/* Any program prints lines of this shape, so their number and size are bounded. */
enum { SETTING_LIMIT = 64, VALUE_LIMIT = 4096 };

static bool is_among(tc_str key, tc_str words) {
    for (tc_str word; (word = tc_str_word(&words)).len;)
        if (tc_str_equal(word, key))
            return true;
    return false;
}

static size_t count(const go_session *session) { return session->config.len / sizeof(go_setting); }

static go_setting *setting_for(go_session *session, tc_str key, bool standard) {
    go_setting *list = (go_setting *)session->config.ptr;
    for (size_t i = 0; i < count(session); i++)
        if (tc_str_equal(tc_buf_str(&list[i].key), key))
            return &list[i];
    go_setting *added = standard || count(session) < SETTING_LIMIT
                            ? tc_buf_extend(&session->config, sizeof *added)
                            : NULL;
    if (added) {
        *added = (go_setting){0};
        tc_buf_append(&added->key, key);
    }
    return added;
}

void go_config_read(go_package *package, const tc_line *line, const go_frame *frame) {
    go_benchmarks *benchmarks = &package->benchmarks;
    bool standard = is_among(frame->key, TC_STR("goos goarch pkg cpu"));
    benchmarks->has_header = benchmarks->has_header || standard;
    if (!standard) {
        go_machine_print(package, line);
        /* These are messages, and so is whatever a benchmark prints while it runs. */
        if (is_among(frame->key, TC_STR("go panic testing signal warning error exit")) ||
            package->newest || package->crash.held.len || line->plain.len > VALUE_LIMIT)
            return;
    }
    go_setting *setting = setting_for(package->session, frame->key, standard);
    if (!setting || tc_str_equal(tc_buf_str(&setting->value), frame->value))
        return;
    if (benchmarks->newest && tc_property_find(tc_suite_properties(package->suite), frame->key))
        benchmarks->reconfigured = true;
    benchmarks->configured = false;
    setting->value.len = 0;
    tc_buf_append(&setting->value, frame->value);
}

void go_config_apply(go_package *package) {
    if (package->benchmarks.configured)
        return;
    package->benchmarks.configured = true;
    const go_setting *list = (const go_setting *)package->session->config.ptr;
    for (size_t i = 0; i < count(package->session); i++)
        if (list[i].value.len)
            tc_suite_set_property(package->suite, tc_buf_str(&list[i].key),
                                  tc_buf_str(&list[i].value));
}

void go_config_free(go_session *session) {
    go_setting *list = (go_setting *)session->config.ptr;
    for (size_t i = 0; i < count(session); i++) {
        tc_buf_free(&list[i].key);
        tc_buf_free(&list[i].value);
    }
    tc_buf_free(&session->config);
}
