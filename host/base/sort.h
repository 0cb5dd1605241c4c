/* A stable radix sort that does not allocate. */
#pragma once

#include <stdint.h>

typedef struct sort_item {
    uint32_t key, value;
} sort_item;

/* By ascending key. `spare` has room for as many items. */
void sort_items(sort_item *items, sort_item *spare, uint32_t count);
/* A key that sorts as the float does. */
uint32_t sort_key_of(float value);

enum { SORT_CELL_BITS = 10 };

/* A Morton code, which sorts the cells of a grid so that neighbours in the order are neighbours in
 * space. It takes the low SORT_CELL_BITS bits of each coordinate. */
static inline uint32_t sort_key_of_cell(const uint32_t cell[3]) {
    uint32_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        /* Puts two zeros before each bit. */
        uint32_t bits = cell[axis] & ((1 << SORT_CELL_BITS) - 1);
        bits = (bits | bits << 16) & 0x030000ffu;
        bits = (bits | bits << 8) & 0x0300f00fu;
        bits = (bits | bits << 4) & 0x030c30c3u;
        key |= ((bits | bits << 2) & 0x09249249u) << axis;
    }
    return key;
}
