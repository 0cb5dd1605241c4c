/* What the drawing commands share: their options, and a renderer on a headless context. */
#pragma once

#include "base/text.h"
#include "input/adjustments.h"

#define OPTION_PLUGINS                                                                             \
    { "plugins", 0, "DIR", "look for plugins here first", .repeatable = true }
#define OPTION_SHADERS                                                                             \
    { "shaders", 0, "DIR", .help = "shader sources here replace the embedded ones" }
#define OPTION_MATERIAL                                                                            \
    { "material", 0, "NAME", .help = "draw everything with this material or plugin" }
#define OPTION_CAMERA                                                                              \
    { "camera", 0, "NAME", .help = "use this node's camera, or \"fit\" to frame everything" }
#define OPTION_SIZE                                                                                \
    {                                                                                              \
        "size", 0, "SIZE",                                                                         \
            .help = "in pixels: WxH, or one side such as 512 or 2k (default 1280x720)"             \
    }
#define OPTION_SAMPLES                                                                             \
    { "samples", 0, "N", .help = "samples a pixel (default 4)" }
#define OPTION_GPU                                                                                 \
    { "gpu", 0, "N|NAME", .help = "the device to draw on (default: the first real GPU)" }

extern const char *const quality_names[];
#define OPTION_QUALITY                                                                             \
    { "quality", 0, "NAME", "speed against exactness (default normal)", .choices = quality_names }
#define OPTION_WIREFRAME                                                                           \
    { "wireframe", .help = "draw the triangles' edges over the picture" }
#define OPTION_NO_MAP_WARNINGS                                                                     \
    { "no-map-warnings", .help = "do not check the normal maps as they load" }
/* What view, render and bench all take. */
#define OPTIONS_PICTURE                                                                            \
    OPTIONS_ADJUSTMENTS, OPTION_QUALITY, OPTION_WIREFRAME, OPTION_NO_MAP_WARNINGS

/* Reads OPTION_SIZE, OPTION_SAMPLES, OPTION_QUALITY and OPTION_WIREFRAME. */
bool session_read_frame(const arguments *given, veneer_frame *frame, veneer_error *error);

typedef struct session session;

/* Reads OPTION_PLUGINS, OPTION_SHADERS, OPTION_GPU and OPTIONS_ADJUSTMENTS. The context starts on
 * another thread, so that the first load overlaps it. Warnings and progress go to the terminal. */
session *session_open(const arguments *given, veneer_error *error);
/* The same with no context, for session_read alone. */
session *session_open_without_gl(const arguments *given, veneer_error *error);
veneer_renderer *session_renderer(const session *open);
/* Loads and prepares a scene, or any other input. The context is current afterwards. */
veneer_scene *session_load(session *open, const veneer_scene_desc *desc, veneer_error *error);
/* Loads without preparing, so it needs no context. */
veneer_scene *session_read(session *open, const veneer_scene_desc *desc, veneer_error *error);
/* Protects the files that the scene names from being overwritten, without decoding them. */
void session_list_files(session *open, const veneer_scene_desc *desc);
/* Makes the context current, once it has started. */
bool session_await_context(session *open, veneer_error *error);
/* Whether a context was needed and there is none, so that no scene can be drawn. */
bool session_lacks_context(const session *open);
/* Keeps the warnings that arise on this thread in `held`, or with NULL prints them again. Returns
 * where they went before. */
text *session_hold_warnings(text *held);
/* Prints the held warnings that have not been printed before. */
void session_say_warnings(session *open, const text *held);
void session_close(session *open);
