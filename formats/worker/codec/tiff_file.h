/* What reading and writing a TIFF share. */
#pragma once

#include <stdbool.h>
#include <tiffio.h>

/* Ends the program with libtiff's last error. */
__attribute__((noreturn)) void tiff_refuse(void);

static inline void tiff_check(bool done) {
    if (!done)
        tiff_refuse();
}

TIFF *tiff_open_stream(int descriptor, const char *mode);
/* Opens standard input at its first page that is not a thumbnail. */
TIFF *tiff_open_input(void);

/* A tag's value, or its default. */
uint16_t tiff_short_field(TIFF *file, uint32_t tag);
uint32_t tiff_long_field(TIFF *file, uint32_t tag);
/* Which of the extra samples is alpha, or -1. The others are channels of the artist's own. */
int tiff_find_alpha(TIFF *file, bool *premultiplied);
