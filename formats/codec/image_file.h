#pragma once

#include <stddef.h>

/* The bytes of an image file. */
typedef struct image_file {
    char *bytes; /* from malloc */
    size_t size;
} image_file;
