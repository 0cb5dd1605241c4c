/* Work on a thread of its own, which wakes the window when it is done. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* A zeroed job is idle. */
typedef struct job {
    void (*work)(void *data); /* NULL while idle */
    void *data;
    pthread_t thread;
    bool has_thread;
    atomic_bool done;
} job;

/* The job must be idle. */
void job_start(job *self, void (*work)(void *data), void *data);
/* Returns true, and makes the job idle, if it has finished some work. With `wait`, waits for that.
 */
bool job_collect(job *self, bool wait);
