/* Whether a map lies on its mesh's UVs as it is, or only when it is mirrored. */
#pragma once

#include "normalmap/reading.h"

/* A bit for each way in which the picture can be mirrored. Both together turn it by 180 degrees. */
typedef enum map_mirroring {
    MIRRORED_NEITHER,
    MIRRORED_VERTICALLY,
    MIRRORED_HORIZONTALLY,
    MIRRORED_BOTH,
    MIRRORING_COUNT
} map_mirroring;

typedef struct orientation {
    /* MIRRORED_NEITHER unless the picture fits clearly better when it is mirrored this way. */
    map_mirroring mirroring;
    /* The picture has detail outside the UV islands, and nothing shows that it follows them. */
    bool looks_foreign;
} orientation;

orientation orientation_find(const map_reading *map);
/* Moves a texel to where the mirroring puts it. Coordinates wrap around. */
void orientation_move_texel(const image *picture, map_mirroring mirroring, int *x, int *y);
