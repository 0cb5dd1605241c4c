/* The decoder and the encoder of each format. Errors do not yet name the file, and
 * the caller frees the result either way. */
#pragma once

#include "codec/image_file.h"
#include "image/image.h"
#include "image/span.h"

bool png_decode(span file, image_levels *decoded, veneer_error *error);
bool jpeg_decode(span file, image_levels *decoded, veneer_error *error);
bool psd_decode(span file, image_levels *decoded, veneer_error *error);
bool dds_decode(span file, image_levels *decoded, veneer_error *error);
bool ktx2_decode(span file, image_levels *decoded, veneer_error *error);

/* 8 or 16 bits. */
bool png_encode(const image *picture, bool marked, image_file *encoded, veneer_error *error);
bool png_is_marked(const char *path);
/* From 8-bit RGBA, whose alpha is left out. */
bool jpeg_encode(const image *picture, image_file *encoded, veneer_error *error);

/* Through the worker program of a format: "EXR", "TIFF", "WebP" or, to decode, "AVIF". */
bool worker_decode(const char *format, span file, image_levels *decoded, veneer_error *error);
bool worker_encode(const char *format, const image *picture, image_file *encoded,
                   veneer_error *error);
