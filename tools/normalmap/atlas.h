/* Meshes laid flat on a map: which triangle each texel lies in, and its tangent frames. */
#pragma once

#include "base/memory.h"
#include "mesh/mesh.h"
#include "mesh/vector.h"

typedef enum map_basis {
    BASIS_FILE,                  /* its tangents where it has them, else as the next */
    BASIS_MIKKTSPACE,            /* the bitangent is made per pixel, as in Veneer and Blender */
    BASIS_MIKKTSPACE_VERTEX,     /* it is made per vertex and interpolated */
    BASIS_MIKKTSPACE_ORTHOGONAL, /* the frame is made orthonormal per pixel */
    BASIS_LENGYEL,
    BASIS_COUNT
} map_basis;

/* Ending with NULL. */
extern const char *const basis_names[BASIS_COUNT + 1];

typedef struct atlas_part {
    const mesh *triangles;
    const texture_desc *texture; /* for its UV set and transform, or NULL */
} atlas_part;

typedef struct facet {
    float positions[3][3], normals[3][3];
    float corners[3][2];     /* in texels from the map's top left */
    float tangents[3][3][4]; /* for each tangent_source */
    uint32_t part, island;
    bool mirrored; /* its UV area is negative */
} facet;

/* An edge of the surface along which the map or the normals are not continuous. */
typedef struct seam {
    uint32_t facets[2];
    uint8_t ends[2][2]; /* in each facet, the corners at the edge's start and end */
    bool hard;          /* the normals differ */
} seam;

typedef struct atlas {
    int width, height;
    facet *facets;
    size_t facet_count;
    ARRAY(seam) seams;
    bool has_file_tangents;
    /* The UVs repeat the map many times over, so it has no islands and what follows is empty. */
    bool tiled;
    uint32_t *owners; /* for each texel, 1 + a facet that holds its centre, or 0 */
    uint8_t *inside;  /* for each texel, whether it is owned and touches no other island */
    size_t covered;
    bool overlaps;
} atlas;

/* Parts without UVs are left out; it is an error if all are. Free the atlas either way. */
bool atlas_build(const atlas_part *parts, size_t count, int width, int height, atlas *layout,
                 veneer_error *error);
void atlas_free(atlas *layout);

/* Calls `visit` for each texel whose centre the facet holds. Coordinates wrap around. */
void atlas_scan(const atlas *layout, uint32_t index,
                void (*visit)(void *user, uint32_t index, int x, int y), void *user);
/* NULL for a texel outside the islands. */
const facet *atlas_owner(const atlas *layout, int x, int y);

typedef struct frame {
    vector tangent, bitangent, normal;
} frame;

frame atlas_frame(const atlas *layout, const facet *triangle, int x, int y, map_basis basis);
/* Both give unit vectors. */
vector frame_to_object(const frame *axes, vector in_tangent_space);
vector frame_to_tangent(const frame *axes, vector in_object_space);

static inline int wrap_around(int coordinate, int size) {
    return (coordinate % size + size) % size;
}
