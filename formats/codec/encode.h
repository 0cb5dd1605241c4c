/* Pixels to the bytes of a file. The same pixels always give the same bytes. */
#pragma once

#include "codec/image_file.h"
#include "image/image.h"

typedef enum image_format {
    IMAGE_PNG,  /* 8 or 16 bits */
    IMAGE_EXR,  /* floats */
    IMAGE_TIFF, /* 16 bits */
    IMAGE_JPEG, /* 8 bits, with no alpha */
    IMAGE_WEBP, /* 8 bits, lossless */
    IMAGE_UNKNOWN
} image_format;

/* By the extension. A name with none is a PNG's. */
image_format image_format_of(const char *path);

/* What a map holds. DDS and KTX2 choose their compression and filter their mip levels by it. */
typedef enum image_content {
    IMAGE_COLOR,           /* sRGB. Alpha, if there is any, is opacity */
    IMAGE_DATA,            /* linear values, such as roughness or packed channels */
    IMAGE_TANGENT_NORMALS, /* with green pointing either way */
    IMAGE_OBJECT_NORMALS
} image_content;

/* Values are kept as closely as the format allows, with no transfer function. A PNG can be `marked`
 * as a picture that Veneer drew, and so can draw again. Free the bytes either way. */
bool image_encode(const image *picture, image_format format, bool marked, image_file *encoded,
                  veneer_error *error);
/* The same for a map that holds something other than colour. */
bool image_encode_map(const image *picture, image_format format, image_content content, bool marked,
                      image_file *encoded, veneer_error *error);
/* Whether the file is a PNG that carries the mark of image_encode. An editor that saves it again
 * drops that. */
bool image_is_marked(const char *path);
/* With no mark, through file_write. */
bool image_write_png(const char *path, const image *picture, veneer_error *error);
