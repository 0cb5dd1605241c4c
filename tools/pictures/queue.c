#include "pictures/queue.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <pthread.h>

enum { MOST_ITEMS = 64, ITEMS_PER_THREAD = 2, BYTES_PER_THREAD = 32 << 20 };

typedef struct entry {
    void *item;
    size_t bytes;
    bool worked;
} entry;

struct queue {
    queue_desc desc;
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_room;
    entry ring[MOST_ITEMS];
    size_t pushed, taken, finished, bytes;
    bool finishing, closed;
    size_t width;
    ARRAY(pthread_t) threads;
};

/* The lock is held on entry and on return. The thread that completes the oldest item also finishes
 * every later item that is ready. */
static void work_on_next(queue *line) {
    entry *next = &line->ring[line->taken++ % MOST_ITEMS];
    pthread_mutex_unlock(&line->lock);
    line->desc.work(next->item);
    pthread_mutex_lock(&line->lock);
    next->worked = true;
    while (!line->finishing && (next = &line->ring[line->finished % MOST_ITEMS])->worked) {
        line->finishing = true;
        pthread_mutex_unlock(&line->lock);
        line->desc.finish(line->desc.shared, next->item);
        pthread_mutex_lock(&line->lock);
        line->finishing = next->worked = false;
        line->bytes -= next->bytes;
        line->finished++;
        pthread_cond_signal(&line->has_room);
    }
}

static void *serve(void *shared) {
    queue *line = shared;
    pthread_mutex_lock(&line->lock);
    while (!line->closed) {
        if (line->taken < line->pushed)
            work_on_next(line);
        else
            pthread_cond_wait(&line->has_work, &line->lock);
    }
    pthread_mutex_unlock(&line->lock);
    return NULL;
}

queue *queue_create(const queue_desc *desc) {
    queue *line = memory_take(1, sizeof *line);
    *line = (queue){*desc, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                    PTHREAD_COND_INITIALIZER, .width = parallel_width()};
    return line;
}

static bool has_room(const queue *line, size_t bytes) {
    size_t count = line->pushed - line->finished;
    return !count || (count < MOST_ITEMS && count < line->width * ITEMS_PER_THREAD &&
                      line->bytes + bytes <= line->width * BYTES_PER_THREAD);
}

void queue_push(queue *line, void *item, size_t bytes) {
    pthread_mutex_lock(&line->lock);
    while (!has_room(line, bytes))
        pthread_cond_wait(&line->has_room, &line->lock);
    line->ring[line->pushed++ % MOST_ITEMS] = (entry){item, bytes, false};
    line->bytes += bytes;
    pthread_t thread;
    if (line->threads.count < line->width && line->threads.count < line->pushed - line->finished &&
        pthread_create(&thread, NULL, serve, line) == 0)
        *ARRAY_PUSH(line->threads) = thread;
    if (!line->threads.count)
        work_on_next(line);
    pthread_cond_signal(&line->has_work);
    pthread_mutex_unlock(&line->lock);
}

void queue_drain(queue *line) {
    pthread_mutex_lock(&line->lock);
    while (line->finished < line->pushed)
        pthread_cond_wait(&line->has_room, &line->lock);
    pthread_mutex_unlock(&line->lock);
}

void queue_destroy(queue *line) {
    queue_drain(line);
    pthread_mutex_lock(&line->lock);
    line->closed = true;
    pthread_cond_broadcast(&line->has_work);
    pthread_mutex_unlock(&line->lock);
    for (size_t i = 0; i < line->threads.count; i++)
        pthread_join(line->threads.items[i], NULL);
    free(line->threads.items);
    free(line);
}
