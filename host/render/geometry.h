/* Geometry assets: a mesh in the form that the GPU reads. */
#pragma once

#include "mesh/mesh.h"
#include "render/box.h"
#include "render/tasks.h"

/* The sizes of the two w's are 1 here. The pool uses them to number its copies. */
typedef struct packed_vertex {
    float position[3];
    int16_t normal[4];  /* w's sign: that of the UV area */
    int16_t tangent[4]; /* w's sign: the handedness */
    float uv[2];        /* half floats would be a texel out on a large map */
} packed_vertex;

/* What few meshes have. */
typedef struct packed_extras {
    float uv2[2];
    uint16_t color[4];
} packed_extras;

typedef struct geometry {
    packed_vertex *vertices;
    packed_extras *extras; /* or NULL */
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    box bounds;
} geometry;

/* Also the asset's key, so it has no padding. Whoever holds the geometry also holds the model. */
typedef struct geometry_recipe {
    const mesh *source;
    uint32_t tangents; /* a tangent_source */
    uint16_t uv_set;
    uint16_t keep_order; /* of triangles, which shows when they are blended */
} geometry_recipe;

/* The asset that will hold a `geometry` once the tasks have run. `recipe` must last until then. */
asset *geometry_request(asset_holder *holder, task_list *list, const geometry_recipe *recipe,
                        blame where);
