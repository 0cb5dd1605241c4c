/* Threads outlive a loop, since starting them can take longer than a frame's work. */
#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

enum { MOST_THREADS = 32, IDLE_SECONDS = 1, BYTES_A_COPY = 1 << 18 };

typedef struct loop {
    void (*job)(void *shared, size_t index);
    void *shared;
    size_t count;
    atomic_size_t next;
    size_t helper_count;
    struct loop *older;
} loop;

typedef struct thread_pool {
    pthread_mutex_t lock;
    pthread_cond_t has_work, helpers_left;
    loop *newest;
    size_t width, thread_count, working_count;
    size_t waiting_count; /* of callers, each of whose processors another thread may have */
} thread_pool;

static thread_pool pool;

static void empty_pool(void) {
    pool = (thread_pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                         .has_work = PTHREAD_COND_INITIALIZER,
                         .helpers_left = PTHREAD_COND_INITIALIZER};
}

/* The child of a fork has none of the threads. */
static void open_pool(void) {
    empty_pool();
    pthread_atfork(NULL, NULL, empty_pool);
}

size_t parallel_width(void) {
    cpu_set_t allowed;
    size_t count = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : (size_t)CPU_COUNT(&allowed);
    return count < MOST_THREADS ? count : MOST_THREADS;
}

static void drain(loop *work) {
    for (size_t i = work->next++; i < work->count; i = work->next++)
        work->job(work->shared, i);
}

static size_t idle_processors(void) {
    size_t allowed = pool.width - 1 + pool.waiting_count;
    return allowed > pool.working_count ? allowed - pool.working_count : 0;
}

static loop *find_work(void) {
    loop *work = idle_processors() ? pool.newest : NULL;
    while (work && work->next >= work->count)
        work = work->older;
    return work;
}

static bool await_work(void) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += IDLE_SECONDS;
    return pthread_cond_clockwait(&pool.has_work, &pool.lock, CLOCK_MONOTONIC, &until) == 0;
}

static void *help(void *unused) {
    pthread_mutex_lock(&pool.lock);
    for (loop *work; (work = find_work()) || await_work();) {
        if (!work)
            continue;
        work->helper_count++;
        pool.working_count++;
        pthread_mutex_unlock(&pool.lock);
        drain(work);
        pthread_mutex_lock(&pool.lock);
        pool.working_count--;
        if (--work->helper_count == 0)
            pthread_cond_broadcast(&pool.helpers_left);
    }
    pool.thread_count--;
    pthread_mutex_unlock(&pool.lock);
    return unused;
}

/* Wakes or starts threads for up to `jobs` jobs, and unlocks the pool. */
static void recruit(size_t jobs) {
    size_t wanted = jobs < idle_processors() ? jobs : idle_processors();
    size_t resting = pool.thread_count - pool.working_count;
    size_t missing = wanted > resting ? wanted - resting : 0;
    pool.thread_count += missing;
    pthread_mutex_unlock(&pool.lock);
    if (wanted)
        (wanted > 1 ? pthread_cond_broadcast : pthread_cond_signal)(&pool.has_work);
    for (pthread_t thread; missing && pthread_create(&thread, NULL, help, NULL) == 0; missing--)
        pthread_detach(thread);
    if (missing) {
        pthread_mutex_lock(&pool.lock);
        pool.thread_count -= missing;
        pthread_mutex_unlock(&pool.lock);
    }
}

static void close_loop(loop *work) {
    pthread_mutex_lock(&pool.lock);
    loop **link = &pool.newest;
    while (*link != work)
        link = &(*link)->older;
    *link = work->older;
    if (work->helper_count) {
        pool.waiting_count++;
        recruit(find_work() != NULL);
        pthread_mutex_lock(&pool.lock);
        while (work->helper_count)
            pthread_cond_wait(&pool.helpers_left, &pool.lock);
        pool.waiting_count--;
    }
    pthread_mutex_unlock(&pool.lock);
}

void parallel_for(size_t count, void (*job)(void *shared, size_t index), void *shared) {
    loop work = {.job = job, .shared = shared, .count = count};
    size_t width = count > 1 ? parallel_width() : 1;
    if (width == 1) {
        drain(&work);
        return;
    }
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_pool);
    pthread_mutex_lock(&pool.lock);
    pool.width = width;
    work.older = pool.newest;
    pool.newest = &work;
    recruit(count - 1);
    drain(&work);
    close_loop(&work);
}

typedef struct copy {
    char *to;
    const char *from;
    size_t size;
} copy;

static void copy_part(void *shared, size_t index) {
    const copy *whole = shared;
    size_t start = index * BYTES_A_COPY, left = whole->size - start;
    memcpy(whole->to + start, whole->from + start, left < BYTES_A_COPY ? left : BYTES_A_COPY);
}

void parallel_copy(void *to, const void *from, size_t size) {
    parallel_for((size + BYTES_A_COPY - 1) / BYTES_A_COPY, copy_part, &(copy){to, from, size});
}

double clock_read(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_seconds(void) {
    return clock_read(CLOCK_MONOTONIC);
}
