/* Running a reader's worker program, and reading its reply without trusting it. */
#pragma once

#include "base/error.h"

/* Runs veneer-NAME. Returns its reply, which the caller frees, or NULL. Errors do not name the
 * file. The worker's time and memory limits grow with the input's size, and with `decoded_size` if
 * that is known. */
uint8_t *worker_run(const char *name, const void *input, size_t size, size_t decoded_size,
                    size_t *reply_size, veneer_error *error);

/* The unread rest of a reply. Once a read has run past its end, it is `broken` and all later reads
 * fail. */
typedef struct reply {
    const uint8_t *bytes;
    size_t size;
    bool broken;
} reply;

/* Consumes `count` items and returns the first, which may be unaligned. Returns NULL if there are
 * too few. */
const uint8_t *reply_take(reply *from, size_t count, size_t size);
/* Consumes one item and copies it. If there is none, fills it with zeros and returns false. */
bool reply_read(reply *from, void *item, size_t size);
reply reply_block(reply *from);
