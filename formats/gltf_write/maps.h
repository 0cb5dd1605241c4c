/* The simple way to write glTF: meshes that wear maps which are in memory. */
#pragma once

#include "gltf_write/gltf_write.h"
#include "image/image.h"

/* Any map may be NULL, and maps may differ in size. Colours are sRGB if they are integers and
 * linear if they are floats. 16-bit maps stay 16-bit in the file. */
typedef struct gltf_maps {
    const image *base_color; /* its alpha, if it has one, is opacity */
    const image *opacity;    /* in red */
    const image *normal;     /* tangent space, with OpenGL's green (Y up) */
    const image *occlusion;  /* in red */
    const image *roughness;  /* in green: a grey map, or the same ORM image as its neighbours */
    const image *metallic;   /* in blue, likewise */
    const image *emissive;
    float emissive_strength; /* multiplies `emissive`; zero means 1 */
    texture_desc placement;  /* the UV set, transform, wrap and filter of all the maps */
} gltf_maps;

/* Packs and encodes the maps, and states them in `material`, whose other roles are kept. A map that
 * is the same everywhere becomes a number. If the material states no alpha mode, it becomes a
 * cut-out when its opacity is nearly all 0 or 1, and blended when it is not. The encoded images are
 * in `pool`, so the maps can be freed at once. */
bool gltf_wear_maps(model_material *material, const gltf_maps *maps, arena *pool,
                    veneer_error *error);

/* One mesh, on a node of its own. */
typedef struct gltf_piece {
    const char *name;               /* or NULL */
    const mesh *triangles;          /* with normals */
    const affine *world_from_local; /* or NULL for the identity */
    uint32_t material;              /* an index into the materials */
} gltf_piece;

/* As gltf_write, for a model that is only these pieces. */
bool gltf_write_pieces(const gltf_piece *pieces, size_t piece_count,
                       const model_material *materials, size_t material_count, const char *path,
                       gltf_files *files, veneer_error *error);
