/* Refining a still picture in a child process.
 *
 * A step of refinement cannot be interrupted, and with no GPU it takes longer than a user should
 * wait. So there a second `veneer view` with no window draws the steps, and sends back pictures. It
 * is stopped as soon as anything changes. */
#pragma once

#include "cli/command.h"
#include "ui/paint.h"
#include "viewer/errand.h"

/* A zeroed refiner is idle. */
typedef struct refiner {
    errand *child;
    bool is_wanted; /* the child's pictures are of what is on screen, and more will come */
} refiner;

typedef struct refiner_desc {
    const word_list *words;  /* "view", with the options for plugins, shaders and the camera */
    const char *path, *text; /* of the scene */
    const veneer_frame *frame;
    bool is_unbounded; /* it goes on to the last step, however long that takes */
} refiner_desc;

/* If this fails, the picture simply stays as it is. */
void refiner_start(refiner *self, const refiner_desc *desc);
/* GL. Puts the newest picture on the canvas. Returns whether there was one. */
bool refiner_collect(refiner *self, const canvas *picture);
/* Returns at once. The child is only suspended, since freeing its memory would take processor time
 * from the next frame. */
void refiner_stop(refiner *self);
/* Kills a child that was stopped. Call it once that frame is on screen. */
void refiner_dismiss(refiner *self);
void refiner_free(refiner *self);

/* Whether this process is such a child. If so, `veneer view` must only call refiner_serve. */
bool refiner_is_child(void);
int refiner_serve(const arguments *given);
