/* The decoder and the encoder of each format. Errors do not yet name the file, and the caller frees
 * the result either way. An encoder is given pixels of the type that its format stores. */
#pragma once

#include "codec/encoding.h"

bool png_decode(span file, image_levels *decoded, veneer_error *error);
bool jpeg_decode(span file, image_levels *decoded, veneer_error *error);
bool psd_decode(span file, image_levels *decoded, veneer_error *error);
bool dds_decode(span file, image_levels *decoded, veneer_error *error);
bool ktx2_decode(span file, image_levels *decoded, veneer_error *error);

typedef bool image_encoder(const image *picture, const image_encoding *encoding,
                           image_file *encoded, veneer_error *error);
image_encoder png_encode, tga_encode, dds_encode, ktx2_encode;
/* From RGBA, whose alpha is left out. */
image_encoder jpeg_encode;

/* Each looks for the mark in the first MARK_REACH bytes of a file of any format. */
enum { MARK_REACH = 1024 };
#define MARK "veNR"
bool png_is_marked(span head);
bool tga_is_marked(span head);
bool dds_is_marked(span head);
bool ktx2_is_marked(span head);

/* Through the worker program of a format: "EXR", "TIFF", "WebP" or, to decode, "AVIF". */
bool worker_decode(const char *format, span file, image_levels *decoded, veneer_error *error);
bool worker_encode(const char *format, const image *picture, const image_encoding *encoding,
                   image_file *encoded, veneer_error *error);

/* The error for an `original` that cannot be kept whole. */
static inline bool would_lose(const char *what, veneer_error *error) {
    return fail(error, "converting it in place would lose %s", what);
}

/* Stores a number of `count` bytes. */
static inline void put_little_endian(void *file, size_t at, int count, uint64_t value) {
    for (int i = 0; i < count; i++)
        ((uint8_t *)file)[at + (size_t)i] = (uint8_t)(value >> 8 * i);
}
