#include "base/sort.h"

#include <string.h>

void sort_items(sort_item *items, sort_item *spare, uint32_t count) {
    uint32_t differing = 0;
    for (uint32_t i = 1; i < count; i++)
        differing |= items[i].key ^ items[0].key;
    sort_item *from = items, *to = spare;
    for (int shift = 0; shift < 32; shift += 8) {
        if (!(differing >> shift & 255))
            continue;
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[(from[i].key >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            to[starts[from[i].key >> shift & 255]++] = from[i];
        to = from;
        from = from == items ? spare : items;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
}

uint32_t sort_key_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}
