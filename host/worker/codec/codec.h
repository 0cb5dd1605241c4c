/* The worker program of an image format. It ends as soon as its one job is done, so it frees
 * nothing. image/formats/wire.h says how it is run. */
#pragma once

#include "image/image.h"

/* ---- Each format's own ---- */

extern const char codec_name[];
/* Fills the picture through codec_allocate. Returns whether alpha is multiplied in. */
bool codec_decode(const uint8_t *bytes, size_t size, image *picture);
/* Writes to standard output, a file. The pixels are of the type that the format stores. */
void codec_encode(const image *picture);

/* ---- main.c ---- */

/* Zeroed pixels, if the size is within the limits. */
image codec_allocate(long long width, long long height, int channels, image_type type);
void codec_send(const void *bytes, size_t size);
/* Ends the program, for the reason that the library gave. */
__attribute__((noreturn)) void codec_refuse(const char *reason);
__attribute__((noreturn)) void codec_cut_off(void);
