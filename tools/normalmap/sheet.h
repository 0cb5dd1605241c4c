/* A diagnosis as a picture to look at. */
#pragma once

#include "normalmap/advice.h"

typedef struct sheet_desc {
    const char *title;
    const image *picture;
    const atlas *layout; /* or NULL */
    map_reference fresh; /* or NULL */
    const diagnosis *found;
    const advice *given;
} sheet_desc;

/* Six panels under the verdict, as 8-bit RGB. All sheets have the same width. */
bool sheet_draw(const sheet_desc *desc, image *sheet, veneer_error *error);
