/* What a batch writes and prints. Pictures are encoded on all processors, and everything comes out
 * in the order in which it was sent. */
#pragma once

#include "cli/session.h"
#include "pictures/shot.h"

/* How far a batch has got. */
typedef struct batch_progress {
    size_t input; /* the first that is not wholly delivered */
    int frames;   /* of that one, that are */
    size_t failed_inputs;
    int status;
} batch_progress;

typedef struct delivery_desc {
    const render_plan *plan;
    session *open;
    batch_progress start;
    /* After each picture and each input, on any thread. */
    void (*on_progress)(void *user, const batch_progress *now);
    void *user;
} delivery_desc;

typedef struct delivery delivery;

delivery *delivery_begin(const delivery_desc *desc);
/* These two take the warnings, from session_hold_warnings, that come before. They leave those and
 * the shot empty. */
void delivery_send(delivery *out, text *warnings, shot *taken);
/* `failure` may be NULL. */
void delivery_close_input(delivery *out, text *warnings, const veneer_error *failure);
/* Whether something could not be written. Nothing is delivered after that. */
bool delivery_has_stopped(const delivery *out);
/* Waits for all that was sent. */
void delivery_wait(delivery *out);
batch_progress delivery_end(delivery *out);
