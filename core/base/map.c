/* A hash map with linear probing. */
#include <stdlib.h>
#include <testconv/containers.h>

struct tc_map_slot {
    const char *key;
    void *value; /* NULL: the slot is free */
    uint32_t length;
    uint32_t hash;
};

static uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static uint32_t hash_key(tc_str key) {
    uint64_t hash = key.len, word = 0;
    if (key.len < sizeof word) {
        for (size_t at = 0; at < key.len; at++)
            word = word << 8 | (unsigned char)key.ptr[at];
    } else {
        for (size_t at = 0; at + sizeof word < key.len; at += sizeof word) {
            memcpy(&word, key.ptr + at, sizeof word);
            hash = hash_mix(hash, word);
        }
        memcpy(&word, key.ptr + key.len - sizeof word, sizeof word);
    }
    return (uint32_t)hash_mix(hash_mix(hash, word), 0);
}

/* The key's slot, or the free one where it would go. */
static struct tc_map_slot *map_probe(const tc_map *map, tc_str key, uint32_t hash) {
    for (size_t at = hash;; at++) {
        struct tc_map_slot *slot = &map->slots[at & (map->capacity - 1)];
        if (!slot->value ||
            (slot->hash == hash && tc_str_equal(tc_str_make(slot->key, slot->length), key)))
            return slot;
    }
}

static void map_place(tc_map *map, struct tc_map_slot entry) {
    *map_probe(map, tc_str_make(entry.key, entry.length), entry.hash) = entry;
}

static bool map_grow(tc_map *map) {
    tc_map grown = {map->count, map->capacity ? map->capacity * 2 : 16, NULL};
    grown.slots = tc_alloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t at = 0; at < map->capacity; at++)
        if (map->slots[at].value)
            map_place(&grown, map->slots[at]);
    free(map->slots);
    *map = grown;
    return true;
}

/* The entries behind the gap are placed again, or probing would stop short of them. */
static void map_remove(tc_map *map, struct tc_map_slot *slot) {
    slot->value = NULL;
    map->count--;
    for (size_t at = (size_t)(slot - map->slots) + 1;; at++) {
        struct tc_map_slot *next = &map->slots[at & (map->capacity - 1)], entry = *next;
        if (!entry.value)
            return;
        next->value = NULL;
        map_place(map, entry);
    }
}

void *tc_map_get(const tc_map *map, tc_str key) {
    return map->count ? map_probe(map, key, hash_key(key))->value : NULL;
}

bool tc_map_put(tc_map *map, tc_str key, void *value) {
    if (!value && !map->count)
        return true;
    if (value && map->count * 4 >= map->capacity * 3 && !map_grow(map))
        return false;
    uint32_t hash = hash_key(key);
    struct tc_map_slot *slot = map_probe(map, key, hash);
    if (value) {
        map->count += !slot->value;
        *slot = (struct tc_map_slot){key.ptr, value, (uint32_t)key.len, hash};
    } else if (slot->value) {
        map_remove(map, slot);
    }
    return true;
}

void tc_map_free(tc_map *map) {
    free(map->slots);
    *map = (tc_map){0};
}
