/* The worker program of an image format. It ends as soon as its one job is done, so it frees
 * nothing. codec/wire.h says how it is run. */
#pragma once

#include "image/image.h"

/* What a decoder found besides the pixels. */
typedef struct codec_notes {
    bool premultiplied;
    unsigned orientation; /* for image_orient */
} codec_notes;

/* As in image_encoding. The original is also at the start of standard input. */
typedef struct codec_request {
    int bits;
    const uint8_t *original;
    size_t original_size; /* zero if there is none */
} codec_request;

typedef struct codec {
    const char *name;
    /* Fills the picture through codec_allocate. */
    codec_notes (*decode)(const uint8_t *bytes, size_t size, image *picture);
    /* Writes to standard output, which is a file. NULL for a format that is only read. */
    void (*encode)(const image *picture, const codec_request *request);
} codec;

/* All that `main` has to do. */
int codec_run(const codec *format, int count, char **arguments);

/* Zeroed pixels, if the size is within the limits. */
image codec_allocate(long long width, long long height, int channels, image_type type);
void codec_send(const void *bytes, size_t size);
/* Ends the program, for the reason that the library gave. */
__attribute__((noreturn)) void codec_refuse(const char *reason);
__attribute__((noreturn)) void codec_cut_off(void);
/* Ends the program, because the original holds something that the new file would not. */
__attribute__((noreturn)) void codec_would_lose(const char *what);
