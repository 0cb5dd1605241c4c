/* What KHR_meshopt_compression adds to EXT_meshopt_compression. The meshoptimizer of Debian 12 and
 * 13 has neither addition, so both are written here from the extension's appendices. */
#pragma once

#include <stddef.h>

/* The first byte of a stream of attributes in version 1. */
enum { ATTRIBUTES_VERSION_1 = 0xa1 };

/* As meshopt_decodeVertexBuffer, for version 1. `stride` is a multiple of 4 up to 256. Returns 0,
 * or -1 if the stream is damaged. */
int decode_attributes_version_1(void *to, size_t count, size_t stride, const unsigned char *from,
                                size_t size);
/* Turns YCoCg with alpha to RGBA, in place. `stride` is 4 or 8. */
void decode_color_filter(void *values, size_t count, size_t stride);
