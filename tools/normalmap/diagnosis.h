/* All that can be told of a map from its pixels and, if there is one, its mesh. */
#pragma once

#include "normalmap/axes.h"
#include "normalmap/seams.h"

typedef struct diagnosis {
    map_kind kind;
    map_encoding encoding;
    double length; /* of the median vector */
    map_green green;
    double confidence; /* in `green`; zero if that is undetermined */
    /* These are zero without a mesh. */
    axes_fit axes;
    seam_fit seams;
} diagnosis;

/* `layout` may be NULL. Free the diagnosis either way. */
bool diagnose(const image *picture, const atlas *layout, diagnosis *found, veneer_error *error);
void diagnosis_free(diagnosis *found);
