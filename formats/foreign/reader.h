/* What the worker imports through assimp, checked before it is used. */
#pragma once

#include "model/rig.h"
#include "reader/wire.h"
#include "reader/worker.h"

typedef struct foreign_node {
    const char *name; /* or NULL */
    uint32_t parent, mesh_count;
    const uint8_t *meshes; /* their uint32_t numbers, in the reply */
    affine parent_from_local, model_from_local;
    double translation[3];
    uint32_t placed; /* its index in the model */
} foreign_node;

typedef struct foreign_mesh {
    uint32_t part; /* or VENEER_NONE */
    uint32_t first_weight, weight_count;
    bool skinned;
} foreign_mesh;

typedef struct foreign {
    builder *build;
    uint8_t *output;
    reply rest;
    wire_scene scene;
    texture_desc *images; /* the embedded ones */
    foreign_node *nodes;
    foreign_mesh *meshes;
} foreign;

/* No error names the file. */

/* ---- reader.c ---- */

/* Runs the worker and reads up to the nodes. Close it either way. */
bool foreign_open(foreign *file, builder *build, const char *format, const void *bytes,
                  size_t size);
void foreign_close(foreign *file);
/* The next block, as a string in the model's memory. */
char *foreign_read_string(foreign *file);
/* Fails unless `sound` and all reads so far have worked. */
bool foreign_check(const foreign *file, bool sound);
/* To be freed; NULL unless `present`. Clears `*done` on failure. */
void *foreign_read_array(foreign *file, bool present, size_t count, size_t size, bool *done);

/* ---- node.c ---- */

bool foreign_read_nodes(foreign *file);
/* After the meshes are read. */
bool foreign_place_nodes(foreign *file);

/* ---- animation.c ---- */

/* Gives the mesh its rows, and the model its joints and weights. Free `by` either way. */
bool foreign_read_deformation(foreign *file, mesh *triangles, deformation *by, foreign_mesh *made);
/* After the nodes are placed. */
bool foreign_read_clip(foreign *file);

/* ---- mesh.c ---- */

/* The next mesh, which may have no triangles. Free it and `by` either way. */
bool foreign_read_mesh(foreign *file, mesh *triangles, deformation *by, foreign_mesh *made,
                       uint32_t *material);

/* ---- material.c ---- */

bool foreign_read_material(foreign *file);
