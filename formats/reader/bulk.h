/* A growing array whose size a file dictates, so that growing may fail. */
#pragma once

#include <stdlib.h>

/* Zero is empty. Free `items` when done. */
typedef struct bulk {
    void *items;
    size_t count, capacity;
} bulk;

/* Room for one more item, not cleared; NULL when out of memory. */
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
