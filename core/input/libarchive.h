/* libarchive's functions, loaded on first use. With all that it links, loading it takes longer
 * than converting an ordinary log. */
#ifndef CORE_INPUT_LIBARCHIVE_H
#define CORE_INPUT_LIBARCHIVE_H

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#define LIBARCHIVE_FUNCTIONS(X)                                                                    \
    X(entry_filetype)                                                                              \
    X(entry_hardlink)                                                                              \
    X(entry_pathname)                                                                              \
    X(error_string)                                                                                \
    X(filter_bytes)                                                                                \
    X(filter_count)                                                                                \
    X(read_data)                                                                                   \
    X(read_free)                                                                                   \
    X(read_header_position)                                                                        \
    X(read_new)                                                                                    \
    X(read_next_header)                                                                            \
    X(read_open)                                                                                   \
    X(read_support_filter_bzip2)                                                                   \
    X(read_support_filter_xz)                                                                      \
    X(read_support_filter_zstd)                                                                    \
    X(read_support_format_empty)                                                                   \
    X(read_support_format_raw)                                                                     \
    X(read_support_format_tar)                                                                     \
    X(read_support_format_zip_streamable)

struct libarchive {
    const char *error; /* why it could not be loaded, or NULL */
    locale_t utf8;     /* it converts members' names to the thread's locale; may be 0 */
#define LIBARCHIVE_FIELD(name) __typeof__(archive_##name) *(name);
    LIBARCHIVE_FUNCTIONS(LIBARCHIVE_FIELD)
};

/* Static, and for any thread. */
const struct libarchive *libarchive_load(void);

#endif
