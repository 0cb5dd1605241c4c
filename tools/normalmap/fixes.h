/* The command lines that repair a map. Each names an output that does not exist. */
#pragma once

#include "normalmap/convert.h"

/* How a command line names a map. */
typedef struct map_origin {
    const char *file;     /* the map, or the model that holds it */
    const char *image;    /* which of that model's images, or NULL */
    const char *mesh;     /* or NULL */
    const char *material; /* selects parts of the mesh, or is NULL */
    const char *high;     /* or NULL */
    const char *tiles;    /* the pattern of the UDIM set that the map is a tile of, or NULL */
    int udim;             /* its tile number in that set */
    int uv_set;
} map_origin;

/* In these, MODEL stands for a mesh that is needed but not known, and HIGH for such a high-poly. */
const char *fix_by_converting(arena *pool, const recipe *remedy, const map_origin *origin);
const char *fix_by_baking(arena *pool, map_form form, int width, int height,
                          const map_origin *origin);
