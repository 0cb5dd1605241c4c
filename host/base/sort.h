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
