/* Where a texel's samples lie on the low-poly. They never leave the texel's island. */
#pragma once

#include "atlas/atlas.h"
#include "bake/projection.h"

/* What the baker needs of a facet beyond what the atlas has. */
typedef struct laid_triangle {
    const facet *flat;
    uint32_t part;  /* among the rig's low-poly parts */
    bool is_on_map; /* no part of it lies in a repeat of the map */
    /* Across the edge opposite each corner, in the same island; or NULL. */
    const struct laid_triangle *neighbours[3];
    double gradients[2][3]; /* how each corner's weight grows for a texel right, and one down */
    vector steps[2];        /* how the point in the world moves for the same two */
    /* In the world, as the renderer makes them for each vertex. */
    float normals[3][3], tangents[3][3];
    double handedness;
} laid_triangle;

/* One for each of the layout's facets. `parts` is as in bake_desc. Free the list with free(). */
laid_triangle *samples_prepare(const projection *rig, const atlas *layout, const uint32_t *parts,
                               veneer_error *error);

/* A sample's offset from the texel's centre, in texels. A single sample is at the centre. */
void sample_offset(int sample, int count, double offset[2]);

typedef struct texel_place {
    const laid_triangle *owner;
    double centre[2];  /* on the map */
    double weights[3]; /* of the centre, which may lie outside the owner */
    bool is_within;    /* the whole texel lies within its owner */
} texel_place;

texel_place samples_locate(const atlas *layout, const laid_triangle *owner, int x, int y);
/* Finds the point at an offset from the texel's centre, or the island's nearest point to that.
 * Returns the triangle that it is on. */
const laid_triangle *samples_point(const texel_place *place, const double offset[2],
                                   low_point *point);

/* The frame in the world that the renderer interpolates there. */
frame samples_frame(const laid_triangle *triangle, const double weights[3]);
