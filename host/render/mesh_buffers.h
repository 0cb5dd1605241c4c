/* A scene's meshes on the GPU, together so that one call can draw many. */
#pragma once

#include "gpu/draw.h"
#include "world/world.h"

/* Each has the streams of those before it, and one more. */
typedef enum vertex_format {
    VERTICES_PLAIN,
    VERTICES_WITH_EXTRAS,
    VERTICES_WITH_ATTRIBUTES,
    VERTEX_FORMAT_COUNT
} vertex_format;

typedef struct mesh_range {
    uint32_t index_count, first_index, first_vertex;
    uint32_t coarse_counts[COARSE_LEVELS]; /* of each LOD's indices, which follow the mesh's */
    vertex_format format;
    uint32_t first_patch_index, splits; /* of its patch_list; `splits` is zero if it has none */
} mesh_range;

typedef struct mesh_store {
    gpu_buffer vertices, extras, attributes, indices;
    gpu_layout layout;
    size_t vertex_count, index_count; /* in use */
} mesh_store;

/* Zero is empty. */
typedef struct mesh_buffers {
    mesh_store stores[VERTEX_FORMAT_COUNT];
    ARRAY(mesh_range) ranges; /* for each primitive */
    table placed;             /* from a geometry's serial to its first vertex and index */
} mesh_buffers;

/* Appends new meshes. If they do not fit, the buffers are rebuilt from the meshes still in use. */
bool mesh_buffers_update(mesh_buffers *self, const veneer_scene *scene, veneer_error *error);
void mesh_buffers_destroy(mesh_buffers *self);
