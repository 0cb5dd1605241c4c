/* A wall that a light sees edge-on covers no texels of its shadow map. The map then shows a room's
 * roof alone, and the filter would let light in under the roof's edge. So such walls are found on
 * the CPU, and the filter is told how far down they reach. */
#pragma once

#include "render/renderer.h"

/* The cells of one tile, within those of the whole atlas. */
typedef struct wall_cells {
    float *depths; /* of the tile's lower left cell */
    int row_length, side;
    int reach; /* of the filter, in cells */
} wall_cells;

/* Lowers each cell's depth to the foot of any edge-on wall within reach of it. */
void shadow_walls_find(const veneer_scene *scene, const light_view *light, const wall_cells *cells);
/* Whether the eye may be indoors, since some object's bounds are over it. Walls also harden the
 * shadows of other casters beside them, so they are left out of other views. */
bool shadow_walls_are_needed(const veneer_scene *scene, const float eye[3]);
