/* Pixels to the bytes of a file. The same pixels always give the same bytes. */
#pragma once

#include "image/image.h"

typedef struct image_encoding {
    bool marked; /* as a picture that Veneer drew, which can be drawn again */
} image_encoding;

typedef struct image_file {
    char *bytes; /* from malloc */
    size_t size;
} image_file;

/* Free the bytes either way. */
bool image_encode(const image *picture, const image_encoding *how, image_file *encoded,
                  veneer_error *error);
/* Whether the file carries the mark. An editor that saves it again drops that. */
bool image_is_marked(const char *path);
