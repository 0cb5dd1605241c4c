/* Spreading UV islands over the space between them, so that filtering takes in no background. */
#pragma once

#include "image/image.h"

enum { PAD_EVERYWHERE = INT32_MAX };

/* Gives each texel up to `reach` away from those marked in `filled` the colour of a nearest one,
 * and marks it. Alpha is left alone. */
bool pad_islands(image *picture, uint8_t *filled, int reach, veneer_error *error);
