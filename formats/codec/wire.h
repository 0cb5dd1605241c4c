/* What passes between Veneer and the worker program of an image format, lib/veneer/veneer-FORMAT.
 *
 * With no arguments, the worker decodes: it reads a file from standard input, and writes the pixels
 * and then a wire_image.
 *
 * Given WIDTH HEIGHT CHANNELS TYPE BITS, it encodes: it reads pixels and writes a file. The pixels
 * are at the end of its input. Before them may come the image_encoding's original, with padding.
 *
 * When it refuses, its exit status is a veneer_cause and the message is on standard error. */
#pragma once

#include <stdint.h>

enum { WIRE_ENCODING_ARGUMENTS = 5 };

typedef struct wire_image {
    int32_t width, height, channels, type, premultiplied;
    uint32_t orientation; /* for image_orient, which is still to be applied */
} wire_image;
