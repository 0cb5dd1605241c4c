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
    map_encoding encoding;      /* the source's; the result's has no faults */
    bool flip_red;              /* of the source */
    const bool *directx_charts; /* for each UV island, whether its green is flipped too; or NULL */
    bool pad;                   /* pad the islands, even if nothing else needs the mesh */
    map_mirror mirror;          /* the object-space axis that is negated on mirrored triangles */
    double depth;               /* a height map's white above its black, in widths of the map */
    /* The source picture is mirrored before every other step. Texels move, and keep their values.
     */
    bool flip_vertical, flip_horizontal;
} recipe;

/* A recipe that changes nothing. */
recipe recipe_for(map_form form);
/* Whether the recipe changes the space or the basis. */
bool recipe_needs_frames(const recipe *steps);
bool recipe_needs_mesh(const recipe *steps);

/* The result has the source's size, bit depth and alpha, unless alpha held X.
 * If the recipe needs a mesh, `layout` is not tiled, and the islands are padded to fill the map. */
bool convert_map(const image *source, const atlas *layout, const recipe *steps, image *result,
                 veneer_error *error);
/* The share of the islands' texels that overlapping triangles would convert differently. */
bool convert_conflicts(const image *source, const atlas *layout, const recipe *steps, double *share,
                       veneer_error *error);
