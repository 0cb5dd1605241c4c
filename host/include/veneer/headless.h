/* An OpenGL context with no window and no display, for a program that only wants pictures. Link
 * libveneer-headless beside libveneer.
 *
 *     veneer_headless *gl = veneer_headless_create(NULL, &error);
 *     veneer_headless_make_current(gl, &error);
 *     veneer_renderer_desc desc = {.get_gl_function = veneer_headless_gl_function};
 *     veneer_renderer *renderer = veneer_create(&desc, &error);
 *     ... veneer_load, veneer_capture ...
 *     veneer_destroy(renderer);
 *     veneer_headless_destroy(gl);
 */
#ifndef VENEER_HEADLESS_H
#define VENEER_HEADLESS_H

#include <veneer/veneer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct veneer_headless veneer_headless;

/* Makes an OpenGL 4.5 core context through EGL. `gpu` is a device's number or part of its name.
 * NULL picks a real GPU if there is one, and otherwise a software renderer. The context is not yet
 * current on any thread, so it can be made on one thread while another loads a scene. */
VENEER_API veneer_headless *veneer_headless_create(const char *gpu, veneer_error *error);
/* Makes the context current on the calling thread. */
VENEER_API bool veneer_headless_make_current(veneer_headless *headless, veneer_error *error);
/* Accepts NULL. */
VENEER_API void veneer_headless_destroy(veneer_headless *headless);

/* For veneer_renderer_desc.get_gl_function. */
VENEER_API veneer_gl_function veneer_headless_gl_function(const char *name);

#ifdef __cplusplus
}
#endif

#endif
