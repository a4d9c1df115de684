/* Peels compression and archives off a file, one layer at a time. */
#include "input/unpack.h"

#include "input/gzip.h"
#include "input/members.h"

/* A .tar.gz is two. An archive can be made to hold itself. */
enum { NESTING_LIMIT = 12 };

static bool unpack_layer(const struct unpacker *unpacker, const struct entry *entry,
                         struct supply *supply, int depth);

static bool report_damage(const struct unpacker *unpacker, const struct entry *entry,
                          const char *damage) {
    struct supply nothing = {0};
    supply_fail(&nothing, "%s", damage);
    return unpacker->on_file(unpacker->data, entry, &nothing);
}

static bool unpack_member(const struct unpacker *unpacker, const struct entry *archive,
                          struct members *members, int depth) {
    tc_str path = tc_str_from(members->name);
    tc_str_eat(&path, TC_STR("./"));
    tc_buf name = {0};
    bool go_on = tc_buf_printf(&name, "%s/%.*s", archive->name, TC_ARG(path));
    struct entry entry = {tc_buf_cstr(&name), archive->input, archive->input_length, archive};
    if (go_on && !entry_is_excluded(&entry, unpacker->context))
        go_on = unpack_layer(unpacker, &entry, &members->supply, depth);
    tc_buf_free(&name);
    return go_on;
}

static bool unpack_archive(const struct unpacker *unpacker, const struct entry *entry,
                           struct members *members, int depth) {
    bool last_was_damaged = false;
    while (members_next(members)) {
        if (!unpack_member(unpacker, entry, members, depth))
            return false;
        last_was_damaged = supply_damage(&members->supply);
    }
    /* The checksum of the compression around an archive follows the archive's end. */
    const char *damage = supply_damage(&members->supply);
    while (!damage && supply_next(members->packed).len) {
    }
    if (!damage)
        damage = supply_damage(members->packed);
    if (!damage || (last_was_damaged && entry_is_included(entry, unpacker->context)))
        return true;
    return report_damage(unpacker, entry, damage);
}

static bool unpack_gzip(const struct unpacker *unpacker, const struct entry *entry,
                        struct supply *packed, int depth) {
    struct supply *contents = gzip_open(packed);
    if (!contents)
        return false;
    bool go_on = unpack_layer(unpacker, entry, contents, depth);
    gzip_close(contents);
    return go_on;
}

static bool unpack_layer(const struct unpacker *unpacker, const struct entry *entry,
                         struct supply *supply, int depth) {
    enum packing packing = packing_of(supply);
    if (packing == PLAIN)
        return !entry_is_included(entry, unpacker->context) ||
               unpacker->on_file(unpacker->data, entry, supply);
    if (depth == NESTING_LIMIT)
        return report_damage(unpacker, entry, "archives are nested too deeply; unpack it first");
    if (packing == GZIP)
        return unpack_gzip(unpacker, entry, supply, depth + 1);

    struct members *members = members_open(supply, packing);
    if (!members)
        return false;
    bool go_on;
    if (packing_has_members(packing)) {
        go_on = unpack_archive(unpacker, entry, members, depth + 1);
    } else {
        members_next(members);
        go_on = unpack_layer(unpacker, entry, &members->supply, depth + 1);
    }
    members_close(members);
    return go_on;
}

bool unpack(const struct unpacker *unpacker, const struct entry *entry, struct supply *supply) {
    return unpack_layer(unpacker, entry, supply, 0);
}
