/* Within bake/: adaptive sampling, which finds the texels that one sample serves as well as many.
 *
 * A ray is traced through the centre of each texel of a block. A texel is smooth if its four
 * neighbours show the same piece of surface, and their normals change evenly across it. The mean of
 * its samples would then be the value at its centre. */
#pragma once

#include "bake/desc.h"
#include "bake/hemisphere.h"
#include "bake/samples.h"

/* The centres are traced for a block and a border of one texel around it. */
enum { CENTRES_SIDE = 32, BLOCK_SIDE = CENTRES_SIDE - 2 };

typedef struct centre {
    texel_place place; /* with no `owner` outside the islands, and then the rest is unset */
    low_point point;
    high_point found;
    bool is_smooth;
    fan_view around; /* see shared_fans.h */
} centre;

/* The block's top left texel is at [1][1]. */
typedef struct centre_grid {
    centre rows[CENTRES_SIDE][CENTRES_SIDE];
} centre_grid;

/* Whether the high-poly and the wanted maps let smooth texels take one sample. */
bool centres_can_serve(const bake_desc *desc, bool reads_material);

/* `triangles` has one for each of the layout's facets. Returns false if the block may hold details
 * that are narrower than a texel, so that none of its texels can be trusted to be smooth. */
bool centres_trace(const bake_desc *desc, const laid_triangle *triangles, int left, int top,
                   centre_grid *grid);
