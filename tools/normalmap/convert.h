/* Making one form of map from another. */
#pragma once

#include "atlas/atlas.h"
#include "normalmap/encoding.h"

typedef enum map_form { FORM_OPENGL, FORM_DIRECTX, FORM_OBJECT, FORM_HEIGHT, FORM_COUNT } map_form;

/* Ending with NULL. */
extern const char *const form_names[FORM_COUNT + 1];

typedef enum map_mirror { MIRROR_NONE, MIRROR_X, MIRROR_Y, MIRROR_Z } map_mirror;

/* What a map's vectors are relative to. */
typedef struct map_space {
    map_form form;
    map_axes axes;   /* for FORM_OBJECT */
    map_basis basis; /* for the tangent forms */
} map_space;

typedef struct recipe {
    map_space from, to;         /* the result is never FORM_HEIGHT */
    map_encoding encoding;      /* the source's; the result's is sound */
    bool flip_red;              /* of the source */
    const bool *directx_charts; /* those of the mesh whose green is flipped besides, or NULL */
    bool pad;                   /* even if nothing else needs the mesh */
    map_mirror mirror;          /* the object-space axis that is negated on mirrored triangles */
    double depth;               /* of white over black in a height map, in widths of the map */
} recipe;

/* One that changes nothing. */
recipe recipe_for(map_form form);
/* Whether it changes the space or the basis. */
bool recipe_needs_frames(const recipe *steps);
bool recipe_needs_mesh(const recipe *steps);

/* The result has the source's size, bit depth and alpha, unless X was there; floats become 16 bits.
 * If the recipe needs a mesh, `layout` is not tiled, and the islands are padded to fill the map. */
bool convert_map(const image *source, const atlas *layout, const recipe *steps, image *result,
                 veneer_error *error);
/* The share of the islands' texels that overlapping triangles would convert differently. */
bool convert_conflicts(const image *source, const atlas *layout, const recipe *steps, double *share,
                       veneer_error *error);
