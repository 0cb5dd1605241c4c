/* A parallel loop, and the clock. */
#pragma once

#include <stddef.h>
#include <time.h>

/* How many processors this process may use. */
size_t parallel_width(void);
/* Calls `job` for each index below `count`, on the calling thread and others, and returns when all
 * are done. Loops may nest: an inner one takes only the processors that are idle. */
void parallel_for(size_t count, void (*job)(void *shared, size_t index), void *shared);
void parallel_copy(void *to, const void *from, size_t size);

/* Zero if the clock has gone with its thread or process. */
double clock_read(clockid_t clock);
/* Monotonic. */
double clock_seconds(void);
