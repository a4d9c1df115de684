/* Gathers build output under its package. */
#include "builds.h"

#include "common/span.h"

#include "message.h"

/* Past this, what a test prints below a line like a heading goes on as ordinary output. */
enum { OUTPUT_LIMIT = 1 << 20 };

static tc_str without_suffix(tc_str text, tc_str suffix) {
    return tc_str_ends(text, suffix) ? tc_str_head(text, text.len - suffix.len) : text;
}

/* IDs are "p", "p [p.test]", "p_test [p.test]", "p.test" and, from vet, "p_test" and "[p]". */
static tc_str package_of(tc_str id) {
    tc_str package = tc_str_word(&id);
    if (tc_str_eat(&package, TC_STR("[")))
        package = without_suffix(package, TC_STR("]"));
    return without_suffix(without_suffix(package, TC_STR("_test")), TC_STR(".test"));
}

go_build *go_builds_find(const go_builds *builds, tc_str id) {
    return tc_map_get(&builds->by_package, package_of(id));
}

go_build *go_builds_get(go_builds *builds, tc_str id) {
    go_build *build = go_builds_find(builds, id);
    /* One that has been reported belongs to an earlier go command. */
    if (!build || build->reported) {
        if (!(build = tc_arena_alloc(&builds->arena, sizeof *build)))
            return NULL;
        build->package = tc_arena_copy(&builds->arena, package_of(id));
        tc_map_put(&builds->by_package, build->package, build);
        *(builds->last ? &builds->last->next : &builds->first) = build;
        builds->last = build;
    }
    build->shared = build->shared || build->package.len == id.len;
    return build;
}

void go_builds_append(go_builds *builds, go_build *build, tc_str text) {
    if (!builds->spool && !(builds->spool = tc_spool_new()))
        return;
    text_span added = {tc_sink_size(builds->spool), text.len};
    text_span *last =
        build->pieces.len ? (text_span *)(build->pieces.ptr + build->pieces.len) - 1 : NULL;
    if (last && last->offset + last->size == added.offset)
        last->size += added.size;
    else
        tc_buf_append(&build->pieces, tc_str_make((const char *)&added, sizeof added));
    tc_sink_write(builds->spool, text);
    build->size += text.len;
}

void go_builds_copy(const go_builds *builds, const go_build *build, tc_chunk_fn *fn,
                    void *context) {
    const text_span *pieces = (const text_span *)build->pieces.ptr;
    tc_buf text = {0};
    for (size_t i = 0; i < build->pieces.len / sizeof *pieces; i++)
        for (text_span rest = pieces[i]; rest.size;)
            fn(context, text_span_read(&rest, builds->spool, &text));
    tc_buf_free(&text);
}

bool go_is_build_heading(tc_str line) {
    if (!tc_str_eat(&line, TC_STR("# ")))
        return false;
    tc_str id = tc_str_word(&line), variant = tc_str_trim(line);
    return id.len && !(id.ptr[0] >= 'A' && id.ptr[0] <= 'Z') &&
           (variant.len == 0 || tc_str_ends(variant, TC_STR(".test]")));
}

/* Nothing ends a build's output, but its lines are indented or start with a file or a tool. */
static bool continues(const go_builds *builds, tc_str line) {
    tc_str rest = line, word = tc_str_word(&rest);
    bool names_file = tc_str_ends(word, TC_STR(":")) &&
                      (memchr(word.ptr, '.', word.len) || memchr(word.ptr, '/', word.len));
    return builds->open->size < OUTPUT_LIMIT &&
           (builds->after_heading || (word.len && word.ptr != line.ptr) || names_file ||
            tc_str_equal(word, TC_STR("vet:")) || tc_str_equal(word, TC_STR("note:")) ||
            tc_str_equal(word, TC_STR("collect2:")));
}

static bool is_error(tc_str line) {
    tc_location place;
    tc_str message;
    tc_str_eat(&line, TC_STR("vet: "));
    if (!go_split_location(line, &place, &message))
        return false;
    if (!tc_str_ends(place.file, TC_STR(".go")))
        return tc_str_cut(tc_str_head(message, 12), TC_STR("error:"), NULL, NULL);
    return !tc_str_starts(message, TC_STR("warning")) && !tc_str_starts(message, TC_STR("note"));
}

bool go_builds_read(go_builds *builds, tc_str text, tc_str plain) {
    bool heading = go_is_build_heading(plain);
    if (heading) {
        builds->open = go_builds_get(builds, tc_str_trim(tc_str_skip(plain, 2)));
    } else if (builds->open && !continues(builds, plain)) {
        builds->open = NULL;
    }
    builds->after_heading = heading;
    go_build *build = builds->open;
    if (!build)
        return false;
    build->failed = build->failed || is_error(plain);
    go_builds_append(builds, build, text);
    go_builds_append(builds, build, TC_STR("\n"));
    return true;
}

go_build *go_builds_next_suspect(go_builds *builds) {
    for (go_build *build; (build = builds->examined ? builds->examined->next : builds->first);) {
        builds->examined = build;
        if (build->failed && build->shared && !build->reported)
            return build;
    }
    return NULL;
}

void go_builds_free(go_builds *builds) {
    for (go_build *build = builds->first; build; build = build->next)
        tc_buf_free(&build->pieces);
    tc_spool_free(builds->spool);
    tc_map_free(&builds->by_package);
    tc_arena_free(&builds->arena);
}
