/* Radiance HDR. stb_image reads only its most common form, so this has its own decoder. */
#pragma once

#include "image/image.h"
#include "image/span.h"

/* See image_decoder for the contract. */
bool hdr_decode(span file, image_levels *decoded, veneer_error *error);
