/* Indexed triangles, counter-clockwise from the front. V points up: (0, 0) is the image's lower
 * left. Every function is safe on any thread. */
#pragma once

#include "base/descs.h"
#include "base/error.h"

enum { MESH_MAX_CUSTOM = 32 }; /* numbers for each vertex */

/* Arrays are from malloc. Values are finite and indices in range. */
typedef struct mesh {
    uint32_t vertex_count, index_count;
    uint32_t *indices;
    float (*positions)[3];
    float (*normals)[3];  /* unit length */
    float (*tangents)[4]; /* or NULL; B = w * cross(N, T) points to the image's top */
    float (*uvs[2])[2];   /* or NULL */
    float (*colors)[4];   /* or NULL; linear */
    int8_t *uv_signs;     /* from mesh_prepare: -1 on triangles whose UV area is negative, else 1 */
    uint32_t *rows;       /* or NULL; see mesh/deformation.h */
    /* Or NULL. For each triangle, whether it and the next are the halves (a, b, c) and (a, c, d)
     * of a quad. Normals and tangents are made on the quad, as bakers make them. */
    bool *quads;
    /* Or NULL. The file's other vertex attributes, as `custom_count` numbers for each vertex. Each
     * number has a name, which the model owns. The components of a vector share one name. */
    float *custom;
    const char **custom_names;
    uint32_t custom_count;
} mesh;

bool mesh_copy(const mesh *source, mesh *copy, veneer_error *error);
void mesh_free(mesh *triangles);

/* The public form, sharing the arrays. */
static inline veneer_mesh_data mesh_lend(const mesh *triangles) {
    return (veneer_mesh_data){
        .vertex_count = triangles->vertex_count,
        .index_count = triangles->index_count,
        .indices = triangles->indices,
        .positions = (const float *)triangles->positions,
        .normals = (const float *)triangles->normals,
        .tangents = (const float *)triangles->tangents,
        .uvs = {(const float *)triangles->uvs[0], (const float *)triangles->uvs[1]},
        .colors = (const float *)triangles->colors,
        .reserved = {0},
    };
}

/* "plane", "cube", "sphere", "cylinder" and "torus", each spanning -1 to 1, with UVs. */
enum { MESH_SHAPE_COUNT = 5 };
extern const char *const mesh_shape_names[MESH_SHAPE_COUNT];
bool mesh_shape(int shape, mesh *triangles, veneer_error *error);

/* Fills `tangents` from a UV set, splitting vertices where it must. Triangles keep their order,
 * and corners theirs. Without that UV set, any tangent across the normal is given. */
bool mesh_make_tangents(mesh *triangles, tangent_source source, int uv_set, veneer_error *error);

/* Readies a mesh for drawing: tangents as above, `uv_signs` for that UV set (splitting vertices
 * that triangles of both signs share) and, if `reorder`, vertex-cache order. Forgets quads. */
bool mesh_prepare(mesh *triangles, tangent_source source, int uv_set, bool reorder,
                  veneer_error *error);

/* For each vertex, the mean of the normals of all corners at its position, by their angles: where a
 * hull can grow without tearing at hard edges. Free it. */
float (*mesh_shared_normals(const mesh *triangles, veneer_error *error))[3];

/* Whether mesh_prepare would only give it the tangents of mesh_any_tangent, and signs of 1: it has
 * no UVs or tangents, and no order would suit it better. Scans and CAD files are so. */
bool mesh_is_plain(const mesh *triangles);
/* Whether each piece is closed and faces outward, so that from outside no back of a face shows. */
bool mesh_is_solid(const mesh *triangles);
/* A tangent for where UVs give none. */
void mesh_any_tangent(const float normal[3], float tangent[3]);

/* As parallel_for, over ranges long enough to be worth a thread. */
void mesh_for_ranges(size_t count, void (*job)(void *shared, size_t first, size_t end),
                     void *shared);

/* ---- For readers of model files, whose meshes are not yet all that is promised above. ---- */

/* Takes `indices` as the corners of polygons of these sizes, and leaves their triangles there.
 * Polygons may be concave. Those of fewer than three corners are dropped. */
bool mesh_cut_polygons(mesh *made, const uint32_t *sizes, size_t count, veneer_error *error);
/* Gives each index a vertex of its own. */
bool mesh_separate(mesh *triangles, veneer_error *error);
/* Keeps the triangles whose mark is `kept`, and their vertices. */
bool mesh_select(mesh *triangles, const bool *marks, bool kept, veneer_error *error);
/* Makes normals unit length. Missing or zero ones come from the faces: each one's own, or if
 * `smooth` the mean of those that meet at a position. */
bool mesh_make_normals(mesh *triangles, bool smooth, veneer_error *error);
/* Joins vertices that are equal in every attribute, and drops those that no triangle uses. */
bool mesh_weld(mesh *triangles, veneer_error *error);
