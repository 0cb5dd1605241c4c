/* A thread that interrupts calls which take too long. It sleeps while no calls are made. */
#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

/* An overdue call's thread gets this again and again. Programs and debuggers ignore it. */
#define WATCHDOG_SIGNAL SIGURG

/* One thread that makes calls. */
typedef struct watched {
    atomic_ulong steps;   /* into and out of calls, so odd during one */
    atomic_ulong overdue; /* `steps` in the last call that took too long */

    /* The watchdog's. */
    struct watched *next;
    pthread_t thread;
    pid_t thread_id;
    unsigned long steps_seen;
    double processor_seconds, seconds_spent;
} watched;

/* Time counts while a call works or sleeps, and not while it is stopped or kept waiting. */
void watchdog_set_limit(double seconds);
/* Adds or removes the calling thread. */
void watchdog_add(watched *self);
void watchdog_remove(watched *self);
/* Marks the start or the end of a call. */
void watchdog_step(watched *self);
