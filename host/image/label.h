/* Text and rectangles on an 8-bit sRGB picture, RGB or RGBA, whose alpha is not multiplied in.
 *
 * Places are pixels from the top left, and what falls outside the picture is left out. The font is
 * monospaced and built in; `size` is its em in pixels. Every function is safe on any thread. */
#pragma once

#include "base/text.h"
#include "image/image.h"

typedef struct label_color {
    uint8_t red, green, blue, alpha;
} label_color;

typedef struct label_extent {
    int width, height;
} label_extent;

/* The room that one character takes. */
label_extent label_cell(int size);
/* The room that UTF-8 text takes. A newline starts another line. */
label_extent label_measure(const char *string, int size);
/* Adds `string` to `wrapped` with lines broken, at a space if there is one, to fit `width`. */
void label_wrap(text *wrapped, const char *string, int size, int width);

/* These blend over what is there. */
void label_draw(image *picture, int left, int top, const char *string, int size, label_color color);
void label_fill(image *picture, int left, int top, int width, int height, label_color color);
