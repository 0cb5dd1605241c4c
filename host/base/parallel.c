#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

enum { MOST_THREADS = 32 };

typedef struct loop {
    void (*job)(void *shared, size_t index);
    void *shared;
    size_t count;
    atomic_size_t next;
} loop;

/* Extra threads at work in all loops of the process. */
static atomic_size_t busy;

size_t parallel_width(void) {
    cpu_set_t allowed;
    size_t count = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : (size_t)CPU_COUNT(&allowed);
    return count < MOST_THREADS ? count : MOST_THREADS;
}

static void drain(loop *work) {
    for (size_t i = work->next++; i < work->count; i = work->next++)
        work->job(work->shared, i);
}

static void *help(void *work) {
    drain(work);
    busy--;
    return NULL;
}

void parallel_for(size_t count, void (*job)(void *shared, size_t index), void *shared) {
    loop work = {.job = job, .shared = shared, .count = count};
    pthread_t threads[MOST_THREADS];
    size_t started = 0, width = count > 1 ? parallel_width() : 1;
    while (started + 1 < count && started + 1 < width) {
        if (++busy >= width || pthread_create(&threads[started], NULL, help, &work)) {
            busy--;
            break;
        }
        started++;
    }
    drain(&work);
    while (started)
        pthread_join(threads[--started], NULL);
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
