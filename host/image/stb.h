/* The formats that stb_image decodes. See image_decoder for the contract. */
#pragma once

#include "image/image.h"
#include "image/span.h"

bool bmp_decode(span file, image_levels *decoded, veneer_error *error);
/* Any format that stb_image reads. It does not notice that a file is cut off. */
bool stb_decode(span file, const char *format, image *picture, veneer_error *error);
