/* A growing array for data whose size depends on a file. Unlike ARRAY, it can report that memory
 * ran out. */
#pragma once

#include <stdlib.h>

/* Zero is empty. Free `items` when done. */
typedef struct bulk {
    void *items;
    size_t count, capacity;
} bulk;

/* Appends an item, which is not cleared, and returns it. Returns NULL if memory runs out. */
static inline void *bulk_push(bulk *array, size_t size) {
    if (array->count == array->capacity) {
        size_t capacity = array->capacity * 2 + 64;
        void *grown = reallocarray(array->items, capacity, size);
        if (!grown)
            return NULL;
        array->items = grown;
        array->capacity = capacity;
    }
    return (char *)array->items + size * array->count++;
}
