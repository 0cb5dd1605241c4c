/* Reading the reply of the Collada worker. The worker may have misread a damaged file, so
 * everything is checked before it is used. */
#pragma once

#include "collada/wire.h"
#include "model/rig.h"
#include "reader/worker.h"

typedef struct collada_node {
    const char *name; /* or NULL */
    uint32_t parent, mesh_count;
    const uint8_t *meshes; /* their uint32_t numbers, in the reply */
    affine parent_from_local, model_from_local;
    uint32_t placed; /* its index in the model */
} collada_node;

typedef struct collada_mesh {
    uint32_t part; /* or VENEER_NONE */
    uint32_t first_weight, weight_count;
    bool skinned;
} collada_mesh;

typedef struct collada_file {
    builder *build;
    uint8_t *output;
    reply rest;
    wire_scene scene;
    texture_desc *images; /* the embedded ones */
    collada_node *nodes;
    collada_mesh *meshes;
} collada_file;

/* No error names the file. */

/* ---- reader.c ---- */

/* Runs the worker, and reads its reply as far as the nodes. Close the file whether or not this
 * succeeds. */
bool collada_open(collada_file *file, builder *build, const void *bytes, size_t size);
void collada_close(collada_file *file);
/* The next block, as a string in the model's memory. */
char *collada_read_string(collada_file *file);
/* Fails unless `is_valid` is true and every read so far has succeeded. */
bool collada_check(const collada_file *file, bool is_valid);
/* Returns a copy that the caller frees, or NULL if `present` is false. Clears `*done` on failure.
 */
void *collada_read_array(collada_file *file, bool present, size_t count, size_t size, bool *done);

/* ---- node.c ---- */

bool collada_read_nodes(collada_file *file);
/* Call this after the meshes are read. */
bool collada_place_nodes(collada_file *file);

/* ---- animation.c ---- */

/* Gives the mesh its rows, and the model its joints and weights. Free `by` either way. */
bool collada_read_deformation(collada_file *file, mesh *triangles, deformation *by,
                              collada_mesh *made);
/* Call this after the nodes are placed. */
bool collada_read_clip(collada_file *file);

/* ---- mesh.c ---- */

/* The next mesh, which may have no triangles. Free it and `by` either way. */
bool collada_read_mesh(collada_file *file, mesh *triangles, deformation *by, collada_mesh *made,
                       uint32_t *material);

/* ---- material.c ---- */

bool collada_read_material(collada_file *file);
