/* Materials of a few lines, on a plane that fills the view. */
#pragma once

#include "stage.h"

/* An orthographic camera that sees -1 to 1 from +Z, with no light, over this background. */
#define FLAT_VIEW                                                                                  \
    "'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'ortho_height': 2}, 'lights': [], "    \
    "'ambient': [0, 0, 0], 'background': [0.2, 0.4, 0.6]"

/* Writes plugins/NAME.glsl. */
void write_glsl(const char *name, const char *source);
/* `params` is the inside of a JSON object, and `others` more nodes, each after a comma. */
veneer_scene *load_plane(const char *plugin, const char *params, const char *others);
/* 8 pixels square, with one sample. Valid until the next capture. */
const image *capture_small(veneer_scene *scene, double time);
/* The message of a plane that fails to load or draw. */
const char *plane_refusal(const char *plugin, const char *params);

/* Fails unless the pixel is this linear colour, within 1 of 255 once encoded. */
void assert_linear(const image *picture, int x, int y, double red, double green, double blue);
