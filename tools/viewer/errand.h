/* Running one of Veneer's commands in a child process. The window stays free, the work can be
 * stopped at any moment, and the result is exactly what that command gives in a terminal. */
#pragma once

#include "base/memory.h"

typedef struct errand errand;

/* The words after "veneer". A zeroed list is empty. */
typedef struct word_list {
    ARRAY(const char *) words;
    arena memory;
} word_list;

PRINTF_LIKE(2) void words_add(word_list *list, const char *format, ...);
void words_free(word_list *list);

typedef struct errand_desc {
    const word_list *words;
    const char *variable; /* one more for its environment, as "NAME=value" */
    const void *input;    /* its standard input */
    size_t input_size;
    /* If not zero, its output is a series of records of this size, and only the newest is kept. */
    size_t record_size;
} errand_desc;

typedef struct errand_state {
    bool has_ended;
    int status;     /* once it has ended: its exit status, or -1 after a signal */
    char label[64]; /* of its progress bar, or "" */
    float fraction;
} errand_state;

/* The window is woken whenever the errand's state changes or a record arrives. */
errand *errand_start(const errand_desc *desc, veneer_error *error);
errand_state errand_look(errand *self);
/* The newest record, if one has arrived since the last call; else NULL. Free it with free(). */
void *errand_take_record(errand *self);
/* Its standard output and standard error. Only for an errand that has ended. */
const char *errand_output(const errand *self);
const char *errand_messages(const errand *self);
/* Does not wait for it to end. */
void errand_signal(errand *self, int signal_number);
/* Ends it with SIGTERM if it still runs, and waits. Accepts NULL. */
void errand_free(errand *self);
