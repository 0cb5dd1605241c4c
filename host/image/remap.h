/* Reading a map as its model asks: from one channel, or scaled. */
#pragma once

#include "base/descs.h"
#include "image/image.h"

/* Leaves `made` with no pixels if the picture needs no change. Free it either way. */
bool image_remap(const image *picture, const texture_remap *how, image *made, veneer_error *error);
