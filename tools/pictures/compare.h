/* Finding the objects that account for a difference. */
#pragma once

#include "pictures/difference.h"

/* The pixels of an object, a material or the background. */
typedef struct region {
    uint32_t index; /* of the object or material; VENEER_NONE for the background */
    size_t pixels, differing;
    /* Distances, over the pixels that both pictures cover. */
    size_t measured;
    double sum, largest;
    /* On the normal channel: their sum if our normal map's green were inverted. */
    double sum_if_flipped;
} region;

typedef struct comparison {
    difference pixels;
    size_t differing; /* 0 for a match */
    /* Those that differ, the worst first. The background counts among the objects. */
    region *objects, *materials;
    size_t object_count, material_count;
} comparison;

/* Fill in the inputs of `result->pixels` first. It draws more channels of the frame only if the
 * pictures are not alike. Free the result either way. */
bool compare_pictures(veneer_scene *scene, const veneer_frame *frame, comparison *result,
                      veneer_error *error);
void comparison_free(comparison *result);
/* Whether inverting a normal map's green would undo most of the difference. */
bool region_has_flipped_green(const difference *pixels, const region *part);
