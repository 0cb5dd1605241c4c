/* Walks a file's structure before stb_image sees it. That decoder fills what is missing from a
 * cut-off file with zeros, or loops on it for ever, and checks no checksum. */
#pragma once

#include "base/error.h"

/* Returns the format's name if the file is whole, within the limits and of a format that is read.
 * Otherwise NULL, with an error that does not yet name the file. */
const char *image_vet(const uint8_t *bytes, size_t size, veneer_error *error);
