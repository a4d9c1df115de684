/* The one header that a plugin includes, and the one symbol that it exports:
 *
 *     TC_PLUGIN(TC_READERS(&log_reader), TC_WRITERS(&page_writer, &table_writer));
 *
 * Either list may be NULL. */
#ifndef TESTCONV_PLUGIN_H
#define TESTCONV_PLUGIN_H

#include <testconv/reader.h>
#include <testconv/writer.h>

/* Within a major version, functions are only added and struct fields only appended. */
#define TC_ABI_VERSION 1

typedef struct tc_plugin {
    uint32_t abi_version;
    /* The sizes that the plugin was built with. The core zero-fills the fields beyond them. */
    uint32_t plugin_size, reader_size, writer_size, option_size;
    /* Static lists that end with NULL. */
    const tc_reader *const *readers;
    const tc_writer *const *writers;
} tc_plugin;

/* In C++ these two are an extension of GCC and Clang; static arrays that end with NULL do too. */
#define TC_READERS(...) ((const tc_reader *const[]){__VA_ARGS__, NULL})
#define TC_WRITERS(...) ((const tc_writer *const[]){__VA_ARGS__, NULL})

/* The initialiser of a tc_plugin, which TC_PLUGIN exports. */
#define TC_PLUGIN_OF(readers, writers)                                                             \
    {                                                                                              \
        TC_ABI_VERSION, sizeof(tc_plugin), sizeof(tc_reader), sizeof(tc_writer),                   \
            sizeof(tc_option), readers, writers                                                    \
    }

#define TC_PLUGIN(readers, writers)                                                                \
    TC_API const tc_plugin testconv_plugin;                                                        \
    const tc_plugin testconv_plugin = TC_PLUGIN_OF(readers, writers)

#endif
