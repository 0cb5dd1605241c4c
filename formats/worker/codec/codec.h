/* The worker program of an image format. It ends as soon as its one job is done, so it frees
 * nothing. image/formats/wire.h says how it is run. */
#pragma once

#include "image/image.h"

typedef struct codec {
    const char *name;
    /* Fills the picture through codec_allocate. Returns whether alpha is multiplied in. */
    bool (*decode)(const uint8_t *bytes, size_t size, image *picture);
    /* Or NULL. Writes to standard output, a file. The pixels are of the type that the format
     * stores. */
    void (*encode)(const image *picture);
} codec;

/* All that `main` has to do. */
int codec_run(const codec *format, int count, char **arguments);

/* Zeroed pixels, if the size is within the limits. */
image codec_allocate(long long width, long long height, int channels, image_type type);
void codec_send(const void *bytes, size_t size);
/* Ends the program, for the reason that the library gave. */
__attribute__((noreturn)) void codec_refuse(const char *reason);
__attribute__((noreturn)) void codec_cut_off(void);
