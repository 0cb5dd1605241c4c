#include "reduce/morton.h"

enum { CELLS_PER_SIDE = 1024 };

/* Puts two zeros between each of a cell number's ten bits. */
static uint32_t spread_bits(double coordinate) {
    uint32_t bits =
        (uint32_t)lesser(greater((coordinate + 0.5) * CELLS_PER_SIDE, 0), CELLS_PER_SIDE - 1);
    bits = (bits | bits << 16) & 0x030000ffu;
    bits = (bits | bits << 8) & 0x0300f00fu;
    bits = (bits | bits << 4) & 0x030c30c3u;
    return (bits | bits << 2) & 0x09249249u;
}

sort_item *morton_sort(const mesh *shape, veneer_error *error) {
    uint32_t count = shape->index_count / 3;
    sort_item *items = memory_try(count, 2 * sizeof *items, error);
    for (uint32_t triangle = 0; items && triangle < count; triangle++) {
        vector centre = {0};
        for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++)
            centre = vector_add(centre, corner_position(shape, corner), 1.0 / 3);
        items[triangle] = (sort_item){spread_bits(centre.x) | spread_bits(centre.y) << 1 |
                                          spread_bits(centre.z) << 2,
                                      triangle};
    }
    if (items)
        sort_items(items, items + count, count);
    return items;
}
