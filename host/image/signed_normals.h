/* Normal maps whose floats run from -1 to 1, as renderers and compositors write them. Everything
 * else in Veneer expects normals stored from 0 to 1. */
#pragma once

#include "image/image.h"

/* Whether the picture holds floats that are unit vectors as they stand. It is judged by a small
 * sample, so it is cheap enough for every load. */
bool image_has_signed_normals(const image *picture);
/* Replaces each red, green and blue value x of a float picture with (x + 1) / 2. */
void image_pack_signed_normals(image *picture);
