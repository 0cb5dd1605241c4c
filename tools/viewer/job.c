#include "viewer/job.h"

#include "ui/window.h"

static void *run(void *shared) {
    job *self = shared;
    self->work(self->data);
    self->done = true;
    window_wake();
    return NULL;
}

void job_start(job *self, void (*work)(void *data), void *data) {
    self->work = work;
    self->data = data;
    self->done = false;
    self->has_thread = pthread_create(&self->thread, NULL, run, self) == 0;
    if (!self->has_thread)
        run(self);
}

bool job_collect(job *self, bool wait) {
    if (!self->work || !(wait || self->done))
        return false;
    if (self->has_thread)
        pthread_join(self->thread, NULL);
    self->work = NULL;
    return true;
}
