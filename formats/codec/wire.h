/* What passes between Veneer and the worker program of an image format, lib/veneer/veneer-FORMAT.
 *
 * With no arguments, it reads a file from standard input, and writes its pixels and then a
 * wire_image. Given a width, a height and a count of channels, it turns pixels into a file. */
#pragma once

#include <stdint.h>

/* Its exit status when it refuses is a veneer_cause, and the message is on standard error. */

typedef struct wire_image {
    int32_t width, height, channels, type, premultiplied;
} wire_image;
