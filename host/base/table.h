/* A hash table from bytes to a number; zero is empty. Keys are copied. */
#pragma once

#include "base/memory.h"

typedef struct table {
    struct table_slot *slots;
    size_t count, capacity;
    arena keys;
} table;

/* The value under a key, or NULL. Valid until the next table_put. */
size_t *table_find(const table *map, const void *key, size_t size);
/* The value under a key, which is added with `value` if it is new. */
size_t table_put(table *map, const void *key, size_t size, size_t value);
/* Removes the keys whose values are `least` or more. */
void table_forget_from(table *map, size_t least);
void table_free(table *map);
