/* Allocation. Memory is zeroed, aligned for any type, and released with free().
 *
 * Bulk data, whose size an input dictates (file contents, pixels, vertices, nodes), comes from the
 * functions that can fail. Bookkeeping comes from those that abort, as an assertion does. */
#pragma once

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Never NULL on success, even for a count of zero. */
void *memory_try(size_t count, size_t size, veneer_error *error);
__attribute__((returns_nonnull)) void *memory_take(size_t count, size_t size);
__attribute__((returns_nonnull)) char *memory_string(const char *string);

/* A growing array; zero is empty. Free `items` when done. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }
/* Appends a zeroed item and yields its address, valid until the next push. */
#define ARRAY_PUSH(array)                                                                          \
    ((array).items = memory_grow((array).items, (array).count, &(array).capacity,                  \
                                 sizeof(__typeof__(*(array).items))),                              \
     &(array).items[(array).count++])
__attribute__((returns_nonnull)) void *memory_double(void *items, size_t *capacity, size_t size);

__attribute__((returns_nonnull)) static inline void *memory_grow(void *items, size_t count,
                                                                 size_t *capacity, size_t size) {
    if (!items || count == *capacity)
        items = memory_double(items, capacity, size);
    memset((char *)items + count * size, 0, size);
    return items;
}

/* Makes room for `extra` more items, so that pushing them cannot abort. */
#define ARRAY_RESERVE(array, extra, error)                                                         \
    memory_reserve(&(array).items, (array).count + (extra), &(array).capacity,                     \
                   sizeof(__typeof__(*(array).items)), error)
/* `items` is the address of the array's pointer. */
bool memory_reserve(void *items, size_t count, size_t *capacity, size_t size, veneer_error *error);

/* Many allocations freed by one call; zero is empty. Not for use by two threads at once. */
typedef struct arena {
    struct arena_block *last;
} arena;

/* NULL when out of memory. */
void *arena_try(arena *pool, size_t count, size_t size);
__attribute__((returns_nonnull)) void *arena_take(arena *pool, size_t count, size_t size);
/* NULL for NULL. */
char *arena_string(arena *pool, const char *string);
PRINTF_LIKE(2) char *arena_format(arena *pool, const char *format, ...);
void arena_free(arena *pool);
