/* Reads archives and compressed data with libarchive. */
#include "input/members.h"

#include <stdlib.h>

enum { TAR_BLOCK = 512 };

static tc_str fail(struct members *members, const char *reason) {
    if (supply_damage(members->packed))
        return supply_fail(&members->supply, "%s", supply_damage(members->packed));
    tc_str text = tc_str_trim(tc_str_from(reason ? reason : "the file is truncated"));
    return supply_fail(&members->supply, "damaged %s data: %.*s", packing_name(members->packing),
                       TC_ARG(text));
}

static la_ssize_t read_packed(struct archive *archive, void *data, const void **block) {
    struct supply *packed = data;
    tc_str bytes = supply_next(packed);
    *block = bytes.ptr;
    return !bytes.len && supply_damage(packed) ? ARCHIVE_FATAL : (la_ssize_t)bytes.len;
}

static tc_str pull_member(struct supply *supply) {
    struct members *members = (struct members *)supply;
    const struct libarchive *library = members->library;
    la_ssize_t size = library->read_data(members->archive, members->block, sizeof members->block);
    return size < 0 ? fail(members, library->error_string(members->archive))
                    : tc_str_make(members->block, (size_t)size);
}

/* Anything but ARCHIVE_OK means that libarchive would run an external program. */
static int enable_packing(const struct members *members) {
    const struct libarchive *library = members->library;
    int (*const enablers[])(struct archive *) = {[ZSTD] = library->read_support_filter_zstd,
                                                 [XZ] = library->read_support_filter_xz,
                                                 [BZIP2] = library->read_support_filter_bzip2,
                                                 [TAR] = library->read_support_format_tar,
                                                 [ZIP] =
                                                     library->read_support_format_zip_streamable};
    if (!packing_has_members(members->packing)) {
        library->read_support_format_raw(members->archive);
        library->read_support_format_empty(members->archive);
    }
    return enablers[members->packing](members->archive);
}

/* Returns false with the supply's damage set. */
static bool start(struct members *members) {
    const struct libarchive *library = members->library;
    const char *name = packing_name(members->packing);
    if (library->error)
        supply_fail(&members->supply, "reading %s needs libarchive: %s", name, library->error);
    else if (!(members->archive = library->read_new()))
        supply_fail(&members->supply, "out of memory");
    else if (enable_packing(members) != ARCHIVE_OK)
        supply_fail(&members->supply, "this system's libarchive cannot read %s", name);
    else if (library->read_open(members->archive, members->packed, NULL, read_packed, NULL))
        fail(members, library->error_string(members->archive));
    else if (!packing_has_members(members->packing) && library->filter_count(members->archive) < 2)
        fail(members, "its header is not valid");
    return !supply_damage(&members->supply);
}

struct members *members_open(struct supply *packed, enum packing packing) {
    struct members *members = tc_alloc(1, sizeof *members);
    if (members) {
        members->packed = packed;
        members->packing = packing;
        members->library = libarchive_load();
    }
    return members;
}

/* libarchive takes a tar file that is cut between two members for a whole one. */
static bool lacks_end_mark(const struct members *members) {
    const struct libarchive *library = members->library;
    return members->packing == TAR &&
           library->filter_bytes(members->archive, 0) <
               library->read_header_position(members->archive) + TAR_BLOCK;
}

static bool find_file(struct members *members) {
    const struct libarchive *library = members->library;
    struct archive_entry *entry;
    int status;
    while ((status = library->read_next_header(members->archive, &entry)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN) {
        if (library->entry_filetype(entry) == AE_IFREG && !library->entry_hardlink(entry)) {
            const char *name = library->entry_pathname(entry);
            members->name = name ? name : "";
            return true;
        }
    }
    if (status != ARCHIVE_EOF)
        fail(members, library->error_string(members->archive));
    else if (lacks_end_mark(members))
        fail(members, NULL);
    return false;
}

bool members_next(struct members *members) {
    supply_free(&members->supply);
    members->supply = (struct supply){.pull = pull_member};
    locale_t before = uselocale(members->library->utf8);
    bool found = (members->archive || start(members)) && find_file(members);
    uselocale(before);
    members->supply.ended = !found;
    return found;
}

void members_close(struct members *members) {
    if (members->archive)
        members->library->read_free(members->archive);
    supply_free(&members->supply);
    free(members);
}
