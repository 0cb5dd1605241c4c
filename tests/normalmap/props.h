/* Random props whose true normal maps are known. The high-poly is a formula: a signed distance
 * function with grooves, bolts and waves on it. The low-poly is written as an OBJ file. */
#pragma once

#include "normalmap/maps.h"

typedef enum prop_shape { PROP_DRUM, PROP_BOX, PROP_BALL, PROP_RING, PROP_SHAPE_COUNT } prop_shape;

/* Which of the low-poly's edges are hard: none, those between its UV islands, or all. */
typedef enum prop_edges { EDGES_SMOOTH, EDGES_SPLIT, EDGES_FLAT, PROP_EDGES_COUNT } prop_edges;

enum { PROP_BOLT_COUNT = 14 };

typedef struct prop {
    prop_shape shape;
    int segments;
    vector size; /* half its extents; a drum's radii at the bottom and the top are X and Z */
    double bevel;
    double groove_depth, wave_slope, bolt_radius; /* each may be zero */
    vector bolts[PROP_BOLT_COUNT];
    bool skewed;          /* baked along smoothed normals, instead of to the closest point */
    unsigned layout_seed; /* decides where each UV island lies, and how it is turned */
} prop;

double random_between(unsigned *seed, double low, double high);
prop prop_random(prop_shape kind, unsigned *seed);

/* Writes the low-poly and lays it on a map of this side. Free the atlas. */
atlas prop_lay_out(const prop *shape, prop_edges edges, const char *path, int side);
/* The true OpenGL map for that layout, of 16 bits, padded by this many texels over black. */
image prop_bake(const prop *shape, const atlas *layout, int padding);
