/* Running the import worker, and reading its reply without trusting it. */
#pragma once

#include "base/error.h"

/* The reply, to be freed, or NULL. The caller says which file an error is about. The
 * worker's limits grow with the input, and with `decoded_size` where that is known beforehand. */
uint8_t *worker_run(const char *name, const void *input, size_t size, size_t decoded_size,
                    size_t *reply_size, veneer_error *error);

/* What is left of a reply. Once something was missing it is `broken`, and all reads fail. */
typedef struct reply {
    const uint8_t *bytes;
    size_t size;
    bool broken;
} reply;

/* Passes over `count` items and returns the first, which may be unaligned, or NULL. */
const uint8_t *reply_take(reply *from, size_t count, size_t size);
/* Copies one item, or zeros. */
bool reply_read(reply *from, void *item, size_t size);
reply reply_block(reply *from);
