/* Spreading UV islands over the space between them, so that filtering takes in no background. */
#pragma once

#include "image/image.h"

enum { PAD_EVERYWHERE = INT32_MAX };

/* `filled` marks the texels of the islands. Each other texel gets the colour of the nearest marked
 * one, if that is no more than `reach` texels away along each axis, and is then marked too. Alpha
 * is left alone. */
bool pad_islands(image *picture, uint8_t *filled, int reach, veneer_error *error);
/* The same for several pictures of one size, in little more time. */
bool pad_pictures(image *const *pictures, size_t count, uint8_t *filled, int reach,
                  veneer_error *error);
