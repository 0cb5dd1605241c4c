/* Work on a thread of its own, which wakes the window when it is done. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Zero is idle. */
typedef struct job {
    void (*work)(void *data); /* NULL while idle */
    void *data;
    pthread_t thread;
    bool has_thread;
    atomic_bool done;
} job;

/* It must be idle. */
void job_start(job *self, void (*work)(void *data), void *data);
/* Makes it idle if its work is done, or once it is. Returns whether there was work, now done. */
bool job_collect(job *self, bool wait);
