/* A window with an OpenGL 4.5 core context, from GLFW. A process has one at a time, and only
 * window_wake is safe off the main thread. Places and sizes are in the framebuffer's pixels. */
#pragma once

#include "base/error.h"

typedef struct window window;

typedef struct window_desc {
    const char *title;
    int width, height;
    bool scale_to_screen; /* multiplies the size by window_shape.scale */
} window_desc;

/* Connects to the display. This is quick, so it can be checked before other work starts. */
window *window_connect(veneer_error *error);
/* Shows the window, with its context current. */
bool window_open(window *display, const window_desc *desc, veneer_error *error);
/* Accepts NULL. */
void window_destroy(window *display);

/* For veneer_renderer_desc. */
veneer_gl_function window_gl_function(const char *name);

typedef struct window_shape {
    int width, height;      /* zero while it is minimised */
    float scale;            /* 2 where the desktop doubles the size of text */
    double refresh_seconds; /* of the screen */
} window_shape;

window_shape window_measure(const window *display);
void window_present(window *display);
void window_set_title(window *display, const char *title);
void window_set_clipboard(window *display, const char *string);
/* Lasts until the next call. */
const char *window_clipboard(window *display);
/* The time since window_connect. */
double window_seconds(void);
/* Hides the window for good. */
void window_close(window *display);
bool window_is_closed(const window *display);

typedef enum window_event_kind {
    WINDOW_DAMAGED, /* resized, rescaled or uncovered */
    WINDOW_CLOSING, /* the user has clicked the close button */
    WINDOW_KEY,
    WINDOW_TEXT, /* `key` is a typed code point */
    WINDOW_PRESS,
    WINDOW_RELEASE,
    WINDOW_MOVE,
    WINDOW_SCROLL,
    WINDOW_DROP
} window_event_kind;

/* A key that prints is its character, with letters in lower case. */
enum {
    WINDOW_ESCAPE = 256,
    WINDOW_TAB,
    WINDOW_BACKSPACE,
    WINDOW_HOME,
    WINDOW_F1,
    WINDOW_END,
    WINDOW_DELETE,
    WINDOW_ENTER,
    WINDOW_LEFT,
    WINDOW_RIGHT
};
enum { WINDOW_LEFT_BUTTON, WINDOW_RIGHT_BUTTON, WINDOW_MIDDLE_BUTTON };

typedef struct window_event {
    window_event_kind kind;
    int key, button;
    bool shift, control;
    bool repeats; /* a key that is held down */
    float x, y;   /* the pointer, from the top left */
    float scroll; /* notches away from the user */
    char *path;   /* the window's, until the next window_next_event */
} window_event;

/* Queues what has happened, sleeping first until something does, for at most `seconds`, which may
 * be zero or INFINITY. */
void window_wait(window *display, double seconds);
/* Ends a window_wait, or the next one. */
void window_wake(void);
/* False when the queue is empty. */
bool window_next_event(window *display, window_event *event);
