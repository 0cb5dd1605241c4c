/* A program that draws the field. contender.c has its main, which times it:
 *
 *     PROGRAM FIELD FRAMES OUT.png [WORD]
 *
 * prints the median milliseconds of a frame and the GL renderer, and saves one frame. */
#pragma once

#include "field.h"

/* Makes a GL context and all that the frames need. Returns the renderer's name. */
const char *contender_start(const field *wall, const char *word);
/* Returns when the GPU has finished. `moved` has each object's transform, or is NULL. */
void contender_draw(const float eye[3], const affine *moved);
/* The last frame as sRGB RGBA. Returns whether the bottom row is first. */
bool contender_read(uint8_t *pixels);
