/* Compiling plugins outside the source tree, as their authors do. */
#pragma once

#include "support/support.h"

/* A shader that every host accepts, as a member of a descriptor. */
#define PLAIN_FRAGMENT ".fragment = \"vec3 shade(Surface s) { return vec3(0, 1, 0); }\","

/* Builds FOLDER/NAME.so, given as `stem`, from a whole source file. `flags` go to gcc. */
void compile_plugin(const char *stem, const char *source, const char *flags);
/* The same from the descriptor's members after its header, and what comes before it. */
void make_plugin(const char *stem, const char *before, const char *members);

/* Writes a scene in which a plane of that plugin fills the view. `params` is the inside of a JSON
 * object, with ' for ". */
void write_plane_scene(const char *path, const char *plugin_name, const char *params);
/* Checks the sRGB values of the middle pixel, within 1 of 255. */
void assert_middle_pixel(const image *picture, int red, int green, int blue);
