/* A hash map. Probing and growing touch only a table of small slots, which stays in the cache where
 * the entries would not. */
#include <stdlib.h>
#include <testconv/containers.h>

struct entry {
    tc_str key;
    void *value;
};

struct slot {
    uint32_t hash;
    uint32_t number; /* of its entry, from 1; 0 if the slot is free */
};

struct tc_map_table {
    struct entry *entries; /* `count` of them, with no gaps */
    struct slot slots[];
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

static struct slot *map_slot(const tc_map *map, size_t at) {
    return &map->table->slots[at & (map->capacity - 1)];
}

static struct entry *map_entry(const tc_map *map, const struct slot *slot) {
    return &map->table->entries[slot->number - 1];
}

/* The key's slot, or the free one where it would go. */
static struct slot *map_probe(const tc_map *map, tc_str key, uint32_t hash) {
    for (size_t at = hash;; at++) {
        struct slot *slot = map_slot(map, at);
        if (!slot->number || (slot->hash == hash && tc_str_equal(map_entry(map, slot)->key, key)))
            return slot;
    }
}

static void map_place(tc_map *map, struct slot slot) {
    size_t at = slot.hash;
    while (map_slot(map, at)->number)
        at++;
    *map_slot(map, at) = slot;
}

/* At most half of the slots are taken. */
static bool map_grow(tc_map *map) {
    tc_map grown = {map->count, map->capacity ? map->capacity * 2 : 16, NULL};
    grown.table = tc_alloc(1, sizeof *grown.table + grown.capacity * sizeof(struct slot));
    struct entry *entries = map->table ? map->table->entries : NULL;
    if (!grown.table || !(entries = tc_realloc(entries, grown.capacity / 2, sizeof *entries))) {
        free(grown.table);
        return false;
    }
    grown.table->entries = entries;
    for (size_t at = 0; at < map->capacity; at++)
        if (map_slot(map, at)->number)
            map_place(&grown, *map_slot(map, at));
    free(map->table);
    map->table = grown.table;
    map->capacity = grown.capacity;
    return true;
}

static void map_remove(tc_map *map, struct slot *slot) {
    struct entry last = map->table->entries[--map->count];
    struct slot *last_slot = map_probe(map, last.key, hash_key(last.key));
    *map_entry(map, slot) = last;
    last_slot->number = slot->number;
    slot->number = 0;
    /* The slots behind the gap are placed again, or probing would stop short of them. */
    for (size_t at = (size_t)(slot - map->table->slots) + 1; map_slot(map, at)->number; at++) {
        struct slot moved = *map_slot(map, at);
        map_slot(map, at)->number = 0;
        map_place(map, moved);
    }
}

void *tc_map_get(const tc_map *map, tc_str key) {
    const struct slot *slot = map->count ? map_probe(map, key, hash_key(key)) : NULL;
    return slot && slot->number ? map_entry(map, slot)->value : NULL;
}

bool tc_map_put(tc_map *map, tc_str key, void *value) {
    if (!value && !map->count)
        return true;
    if (value && map->count * 2 >= map->capacity && !map_grow(map))
        return false;
    uint32_t hash = hash_key(key);
    struct slot *slot = map_probe(map, key, hash);
    if (value && !slot->number)
        *slot = (struct slot){hash, (uint32_t)++map->count};
    if (value)
        *map_entry(map, slot) = (struct entry){key, value};
    else if (slot->number)
        map_remove(map, slot);
    return true;
}

void tc_map_free(tc_map *map) {
    if (map->table)
        free(map->table->entries);
    free(map->table);
    *map = (tc_map){0};
}
