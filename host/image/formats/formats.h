/* Within image/: the decoder and the encoder of each format. Errors do not yet name the file, and
 * the caller frees the result either way. */
#pragma once

#include "image/formats/span.h"
#include "image/image.h"

bool png_decode(span file, image_levels *decoded, veneer_error *error);
bool jpeg_decode(span file, image_levels *decoded, veneer_error *error);
bool psd_decode(span file, image_levels *decoded, veneer_error *error);
bool dds_decode(span file, image_levels *decoded, veneer_error *error);
bool ktx2_decode(span file, image_levels *decoded, veneer_error *error);

/* Through stb_image. */
bool bmp_decode(span file, image_levels *decoded, veneer_error *error);
bool hdr_decode(span file, image_levels *decoded, veneer_error *error);
bool tga_decode(span file, image_levels *decoded, veneer_error *error);
/* TGA has no signature, only a header that makes sense. */
bool tga_is_plausible(span file);
/* For a file whose structure has been checked. */
bool stb_decode(span file, const char *format, image *picture, veneer_error *error);

/* 8 or 16 bits. */
bool png_encode(const image *picture, bool marked, image_file *encoded, veneer_error *error);
/* From 8-bit RGBA, whose alpha is left out. */
bool jpeg_encode(const image *picture, image_file *encoded, veneer_error *error);

/* Through the worker program of a format: "EXR", "TIFF", "WebP" or, to decode, "AVIF". */
bool worker_decode(const char *format, span file, image_levels *decoded, veneer_error *error);
bool worker_encode(const char *format, const image *picture, image_file *encoded,
                   veneer_error *error);
