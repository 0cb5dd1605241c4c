/* Work on items in parallel, and finish them one at a time in the order given. */
#pragma once

#include <stddef.h>

typedef struct queue_desc {
    void (*work)(void *item);
    /* Owns the item from then on. */
    void (*finish)(void *shared, void *item);
    void *shared;
} queue_desc;

typedef struct queue queue;

queue *queue_create(const queue_desc *desc);
/* Waits until the items in flight leave room for one of this many bytes. For one thread. */
void queue_push(queue *line, void *item, size_t bytes);
/* Waits until every item is finished. */
void queue_drain(queue *line);
/* Drains it first. */
void queue_destroy(queue *line);
