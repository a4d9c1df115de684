/* Knows the signatures of compressed data and archives. */
#include "input/packing.h"

enum { TAR_MAGIC_AT = 257, LONGEST_LOOK = TAR_MAGIC_AT + 8 };

#define SIGNATURE(offset, bytes, packing)                                                          \
    { (offset), {(bytes), sizeof(bytes) - 1}, (packing) }

static const struct {
    size_t offset;
    tc_str bytes;
    enum packing packing;
} SIGNATURES[] = {
    SIGNATURE(0, "\x1f\x8b", GZIP),
    SIGNATURE(0, "\x28\xb5\x2f\xfd", ZSTD),
    SIGNATURE(1, "\x2a\x4d\x18", ZSTD), /* a skippable frame, as pzstd writes first */
    SIGNATURE(0, "\xfd\x37zXZ\0", XZ),
    SIGNATURE(0, "PK\3\4", ZIP),
    SIGNATURE(TAR_MAGIC_AT, "ustar\0", TAR),
    SIGNATURE(TAR_MAGIC_AT, "ustar  \0", TAR),
    SIGNATURE(0, "BZh", BZIP2),
};

enum packing packing_of(struct supply *supply) {
    tc_str head = supply_peek(supply, 1);
    while (head.len < LONGEST_LOOK && !supply->ended && !memchr(head.ptr, '\n', head.len))
        head = supply_peek(supply, head.len + 1);
    for (size_t i = 0; i < sizeof SIGNATURES / sizeof *SIGNATURES; i++)
        if (tc_str_starts(tc_str_skip(head, SIGNATURES[i].offset), SIGNATURES[i].bytes))
            return SIGNATURES[i].packing;
    return PLAIN;
}

const char *packing_name(enum packing packing) {
    static const char *const NAMES[] = {
        [PLAIN] = "plain", [GZIP] = "gzip", [ZSTD] = "zstd", [XZ] = "xz",
        [BZIP2] = "bzip2", [TAR] = "tar",   [ZIP] = "zip"};
    return NAMES[packing];
}
