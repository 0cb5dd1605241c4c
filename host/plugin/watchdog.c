#include "plugin/watchdog.h"

#include "base/parallel.h"
#include "base/process.h"

#include <math.h>
#include <semaphore.h>
#include <unistd.h>

enum { TICK_MICROSECONDS = 100000, NUDGE_MICROSECONDS = 1000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static watched *threads;
static double limit_seconds;
static atomic_bool dozing;
static sem_t bell;

static double processor_seconds(pthread_t thread) {
    clockid_t clock;
    return pthread_getcpuclockid(thread, &clock) == 0 ? clock_read(clock) : 0;
}

/* Returns how soon to look again, or 0 if the thread has made no call since the last look. */
static unsigned look_at(watched *each, unsigned waited_microseconds) {
    unsigned long steps = each->steps;
    bool moved = steps != each->steps_seen, calling = steps & 1;
    each->steps_seen = steps;
    if (!calling)
        return moved ? TICK_MICROSECONDS : 0;
    double before = each->processor_seconds;
    each->processor_seconds = processor_seconds(each->thread);
    if (moved) {
        each->seconds_spent = 0;
        return TICK_MICROSECONDS;
    }
    bool asleep = process_thread_is_asleep(getpid(), each->thread_id);
    each->seconds_spent +=
        fmax(each->processor_seconds - before, asleep ? waited_microseconds * 1e-6 : 0);
    if (each->seconds_spent < limit_seconds)
        return TICK_MICROSECONDS;
    each->overdue = steps;
    pthread_kill(each->thread, WATCHDOG_SIGNAL);
    return NUDGE_MICROSECONDS;
}

static void *keep_watch(void *unused) {
    for (unsigned pause = 0;;) {
        /* Set before looking, so that a call which begins just after the look rings the bell. */
        dozing = true;
        unsigned waited = pause;
        pause = 0;
        pthread_mutex_lock(&lock);
        for (watched *each = threads; each; each = each->next) {
            unsigned wanted = look_at(each, waited);
            pause = wanted && (!pause || wanted < pause) ? wanted : pause;
        }
        pthread_mutex_unlock(&lock);
        if (pause && atomic_exchange(&dozing, false))
            usleep(pause);
        else if (sem_wait(&bell) == 0)
            pause = 0;
    }
    return unused;
}

static void start(void) {
    sem_init(&bell, 0, 0);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    if (pthread_create(&thread, NULL, keep_watch, NULL) == 0)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void watchdog_set_limit(double seconds) {
    limit_seconds = seconds;
}

void watchdog_add(watched *self) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    self->thread = pthread_self();
    self->thread_id = gettid();
    pthread_mutex_lock(&lock);
    self->next = threads;
    threads = self;
    pthread_mutex_unlock(&lock);
}

void watchdog_remove(watched *self) {
    pthread_mutex_lock(&lock);
    watched **link = &threads;
    while (*link != self)
        link = &(*link)->next;
    *link = self->next;
    pthread_mutex_unlock(&lock);
}

void watchdog_step(watched *self) {
    self->steps++;
    if (dozing && atomic_exchange(&dozing, false))
        sem_post(&bell);
}
