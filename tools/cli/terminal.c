#include "cli/terminal.h"

#include "base/parallel.h"
#include "base/text.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, TICK_NANOSECONDS = 100000000 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t ended;
    pthread_t ticker;
    int depth;
    bool ticking, shown, prints_lines;
    char label[40];
    size_t done, count;
} progress = {.lock = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};

static int output_errno; /* of the first failed write of a result */

static void erase_bar(void) {
    if (progress.shown)
        fputs("\r\033[K", stderr);
    progress.shown = false;
}

__attribute__((format(printf, 3, 0))) static void print(FILE *stream, const char *ending,
                                                        const char *format, va_list arguments) {
    text raw = {0}, shown = {0};
    text_vadd(&raw, format, arguments);
    text_add_printable(&shown, text_string(&raw));
    pthread_mutex_lock(&progress.lock);
    erase_bar();
    bool failed = fprintf(stream, "%s%s", text_string(&shown), ending) < 0 || fflush(stream);
    if (failed && stream == stdout && !output_errno)
        output_errno = errno;
    pthread_mutex_unlock(&progress.lock);
    text_free(&raw);
    text_free(&shown);
}

void print_result(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(stdout, "", format, arguments);
    va_end(arguments);
}

void print_message(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(stderr, "\n", format, arguments);
    va_end(arguments);
}

int print_error(const veneer_error *error) {
    print_message("%s", error->message);
    return (int)error->cause;
}

bool print_arrived(veneer_error *error) {
    if (output_errno)
        return fail_system(error, "standard output: cannot write: %s", strerror(output_errno));
    return true;
}

static void draw_bar(double seconds) {
    size_t filled = progress.count ? progress.done * BAR_WIDTH / progress.count : 0;
    char bar[BAR_WIDTH + 1] = "";
    for (size_t i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < filled ? '#' : '-';
    text label = {0};
    text_add_printable(&label, progress.label);
    fprintf(stderr, "\r%s [%s] %zu/%zu %.0f s\033[K", text_string(&label), bar, progress.done,
            progress.count, seconds);
    text_free(&label);
    progress.shown = true;
}

static void print_bar_as_line(void) {
    text line = {0};
    text_add(&line, "%c%.3f ", PROGRESS_MARK,
             progress.count ? (double)progress.done / (double)progress.count : 0);
    text_add_printable(&line, progress.label);
    fprintf(stderr, "%s\n", text_string(&line));
    text_free(&line);
}

/* On a thread of its own, so that the bar shows even while one long step runs. */
static void *tick(void *unused) {
    double start = clock_seconds();
    pthread_mutex_lock(&progress.lock);
    while (progress.ticking) {
        if (progress.prints_lines)
            print_bar_as_line();
        else if (clock_seconds() - start >= 1)
            draw_bar(clock_seconds() - start);
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += TICK_NANOSECONDS;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
        pthread_cond_timedwait(&progress.ended, &progress.lock, &until);
    }
    erase_bar();
    pthread_mutex_unlock(&progress.lock);
    return unused;
}

int progress_begin(const char *label) {
    pthread_mutex_lock(&progress.lock);
    int bar = progress.depth++;
    if (bar == 0) {
        text_format(progress.label, sizeof progress.label, "%s", label);
        progress.done = 0;
        progress.count = 1;
        progress.prints_lines = getenv(PROGRESS_VARIABLE) != NULL;
        progress.ticking = (isatty(STDERR_FILENO) || progress.prints_lines) &&
                           pthread_create(&progress.ticker, NULL, tick, NULL) == 0;
    }
    pthread_mutex_unlock(&progress.lock);
    return bar;
}

void progress_update(int bar, size_t done, size_t count) {
    pthread_mutex_lock(&progress.lock);
    if (bar == 0) {
        progress.done = done;
        progress.count = count;
    }
    pthread_mutex_unlock(&progress.lock);
}

void progress_end(int bar) {
    pthread_mutex_lock(&progress.lock);
    progress.depth--;
    bool stop = bar == 0 && progress.ticking;
    progress.ticking &= !stop;
    pthread_cond_signal(&progress.ended);
    pthread_mutex_unlock(&progress.lock);
    if (stop)
        pthread_join(progress.ticker, NULL);
}
