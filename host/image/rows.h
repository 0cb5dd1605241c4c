/* Within image/: what mipmap.c does to one row of texels. */
#pragma once

#include "image/mipmap_desc.h"

/* A row of floats holds `width` RGBA values, then for a normal map `width` mean unit normals. */
typedef float quad __attribute__((vector_size(16)));

typedef struct row_format {
    image_type type;
    bool srgb, decode_16, flip_green, rebuild_z, divide_by_alpha, cutout, normals;
} row_format;

row_format rows_choose_format(const image *source, const mipmap_desc *desc);

static inline void *row_of(const image *picture, int y) {
    return (char *)picture->pixels + (size_t)y * picture->width * image_texel_bytes(picture);
}

/* Converts a row of the source to the RGBA that level 0 stores. */
void rows_expand(const row_format *format, const image *source, int y, void *stored);
void rows_widen(const row_format *format, const void *stored, size_t width, quad *out);
/* Averages two stored 8-bit rows of 2 * `width` texels into one row of floats. This fast path does
 * not handle cut-outs. */
void rows_halve_bytes(const row_format *format, const void *upper, const void *lower, size_t width,
                      quad *out);
/* `spread` is used only for a normal map. */
void rows_narrow(const row_format *format, const quad *row, size_t width, void *stored,
                 uint8_t *spread);
