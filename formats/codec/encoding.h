/* What an encoder is asked for, and what it gives. */
#pragma once

#include "image/image.h"
#include "image/span.h"

typedef enum image_format {
    IMAGE_PNG,  /* 8 or 16 bits, as the picture has */
    IMAGE_EXR,  /* 32-bit floats, or 16 on request */
    IMAGE_TIFF, /* 16 bits, or 8 bits or 32-bit floats on request */
    IMAGE_TGA,  /* 8 bits */
    IMAGE_DDS,  /* with mip levels and block compression: see codec/pack.h */
    IMAGE_KTX2, /* the same */
    IMAGE_JPEG, /* 8 bits, with no alpha */
    IMAGE_WEBP, /* 8 bits, lossless */
    IMAGE_UNKNOWN
} image_format;

/* What a map holds. DDS and KTX2 choose their compression and filter their mip levels by it. */
typedef enum image_content {
    IMAGE_COLOR,           /* sRGB. Alpha, if there is any, is opacity */
    IMAGE_DATA,            /* linear values, such as roughness or packed channels */
    IMAGE_TANGENT_NORMALS, /* with Z in blue, and green pointing either way */
    IMAGE_OBJECT_NORMALS
} image_content;

/* Zero is a plain PNG. */
typedef struct image_encoding {
    image_format format;
    image_content content;
    int bits; /* of each channel: zero for the format's default, or one that image_format_has_bits
               */
    /* Marks a PNG, TGA, DDS or KTX2 as a file that Veneer made and can make again. */
    bool marked;
    /* The file that the picture came from and will replace, or empty. Its metadata is carried over.
     * If it holds anything that would be lost, such as other layers, that is an error. */
    span original;
} image_encoding;

/* The bytes of an image file. */
typedef struct image_file {
    char *bytes; /* from malloc */
    size_t size;
} image_file;
