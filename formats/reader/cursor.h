/* Reading binary data from front to back, without passing its end. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The bytes that have not been read yet. */
typedef struct cursor {
    const uint8_t *at, *end;
} cursor;

/* Returns the next `size` bytes and moves past them, or returns NULL if there are not so many. */
static inline const void *cursor_take(cursor *rest, uint64_t size) {
    if (size > (uint64_t)(rest->end - rest->at))
        return NULL;
    rest->at += size;
    return rest->at - size;
}
