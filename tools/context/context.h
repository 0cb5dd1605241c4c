/* An OpenGL 4.5 core context with no display, from EGL. */
#pragma once

#include "base/error.h"

typedef struct context context;

/* `gpu` is a device's number or part of its name; NULL prefers a real GPU. The context is current
 * nowhere yet, so it may be made on a thread of its own. */
context *context_create(const char *gpu, veneer_error *error);
bool context_make_current(context *headless, veneer_error *error);
void context_destroy(context *headless);

/* For veneer_renderer_desc. */
veneer_gl_function context_gl_function(const char *name);
