#include "base/table.h"

#include <string.h>

struct table_slot {
    const void *key;
    size_t size, value;
    uint64_t hash;
};

/* The high bits are folded down, since the slot comes from the low ones. */
static uint64_t mix_in(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 32;
}

/* A word at a time, since a key may be the whole text of a program. */
static uint64_t hash_of(const uint8_t *bytes, size_t size) {
    uint64_t hash = size, word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix_in(hash, word);
    }
    for (word = 1; size; size--)
        word = word << 8 | *bytes++;
    return mix_in(mix_in(hash, word), 0);
}

static struct table_slot *slot_for(const table *map, const void *key, size_t size, uint64_t hash) {
    for (size_t i = hash;; i++) {
        struct table_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key ||
            (slot->hash == hash && slot->size == size && memcmp(slot->key, key, size) == 0))
            return slot;
    }
}

size_t *table_find(const table *map, const void *key, size_t size) {
    if (!map->count)
        return NULL;
    struct table_slot *slot = slot_for(map, key, size, hash_of(key, size));
    return slot->key ? &slot->value : NULL;
}

/* Keeps the keys whose values are at most `most`. */
static void rehash(table *map, size_t capacity, size_t most) {
    struct table_slot *old = map->slots;
    size_t old_capacity = map->capacity;
    map->capacity = capacity;
    map->count = 0;
    map->slots = memory_take(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old_capacity; i++) {
        if (!old[i].key || old[i].value > most)
            continue;
        *slot_for(map, old[i].key, old[i].size, old[i].hash) = old[i];
        map->count++;
    }
    free(old);
}

size_t table_put(table *map, const void *key, size_t size, size_t value) {
    if (map->count * 2 >= map->capacity)
        rehash(map, map->capacity ? map->capacity * 2 : 16, SIZE_MAX);
    uint64_t hash = hash_of(key, size);
    struct table_slot *slot = slot_for(map, key, size, hash);
    if (!slot->key) {
        const void *copy = memcpy(arena_take(&map->keys, size + 1, 1), key, size);
        *slot = (struct table_slot){copy, size, value, hash};
        map->count++;
    }
    return slot->value;
}

void table_forget_from(table *map, size_t least) {
    if (least)
        rehash(map, map->capacity, least - 1);
    else
        table_free(map);
}

void table_free(table *map) {
    free(map->slots);
    arena_free(&map->keys);
    *map = (table){0};
}
