/* What a batch writes and prints. Pictures are encoded on all processors, and everything comes out
 * in the order in which it was sent.
 *
 * The files are one transaction, which delivery_end commits. An input that fails loses all of its
 * own files, and a file that cannot be written ends the batch with none. Results name files, so
 * they are held back until those files exist. */
#pragma once

#include "cli/session.h"
#include "pictures/shot.h"

/* How far a batch has got. */
typedef struct batch_progress {
    size_t input; /* the first input that is not wholly delivered */
    int frames;   /* how many of its frames are */
    size_t failed_inputs;
    int status;
    bool abandoned; /* a file could not be written */
} batch_progress;

typedef struct delivery_desc {
    const render_plan *plan;
    session *open;
    batch_progress start;
    /* After each picture and each input, on any thread. `written` is the last point at which no
     * file was waiting to be committed. */
    void (*on_progress)(void *user, const batch_progress *now, const batch_progress *written);
    void *user;
    bool commits_each_input;
} delivery_desc;

typedef struct delivery delivery;

/* Reports why the batch cannot start, and returns the exit status. */
int delivery_refuse(const render_plan *plan, const veneer_error *error);

delivery *delivery_begin(const delivery_desc *desc);
/* Both functions take over the warnings that session_hold_warnings collected, and print them first.
 * They leave the warnings and the shot empty. */
void delivery_send(delivery *out, text *warnings, shot *taken);
/* `failure` may be NULL. */
void delivery_close_input(delivery *out, text *warnings, const veneer_error *failure);
/* Whether something could not be written. Nothing is delivered after that. */
bool delivery_has_stopped(const delivery *out);
/* Waits for all that was sent. */
void delivery_wait(delivery *out);
batch_progress delivery_end(delivery *out);
