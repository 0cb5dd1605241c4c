/* The embedding program's callbacks. All of these are safe on any thread. */
#pragma once

#include "base/error.h"

#include <pthread.h>

typedef struct client {
    veneer_renderer_desc desc;
    pthread_mutex_t lock;
} client;

PRINTF_LIKE(2) void client_warn(client *caller, const char *format, ...);
void client_note_file(client *caller, const char *path);
/* Counts one more piece of work as done. */
void client_note_progress(client *caller, size_t *done, size_t count);
