/* Groups of numbers, by union and find. Each has a parent, and a group's root is its own. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Puts each in a group of its own. */
static inline void forest_begin(uint32_t *parents, size_t count) {
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
}

static inline uint32_t forest_root(uint32_t *parents, uint32_t index) {
    while (parents[index] != index) {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    return index;
}

/* The root of the second becomes that of both. */
static inline void forest_join(uint32_t *parents, uint32_t first, uint32_t second) {
    uint32_t root = forest_root(parents, second);
    parents[forest_root(parents, first)] = root;
}
