/* The report sheet: a diagnosis as a picture. */
#pragma once

#include "normalmap/advice.h"

typedef struct sheet_desc {
    const char *title;
    const image *picture;
    const atlas *layout;            /* or NULL */
    const map_reference *reference; /* or NULL */
    const diagnosis *found;
    const advice *given;
} sheet_desc;

/* Draws the findings as text with six panels under them, in 8-bit RGB. All sheets have the same
 * width. */
bool sheet_draw(const sheet_desc *desc, image *sheet, veneer_error *error);
