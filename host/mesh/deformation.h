/* Morph targets, then linear blend skinning. shaders/host/deform.glsl does the same on the GPU. */
#pragma once

#include "base/affine.h"
#include "base/memory.h"
#include "mesh/mesh.h"

enum { MOST_INFLUENCES = 8 };
#define TOO_MANY_JOINTS "a vertex follows only the 8 strongest of its joints"
#define TOO_MANY_MOVES "its morph targets move more than %d vertices in all"

typedef struct influence {
    uint32_t joint;
    float weight;
} influence;

/* A weight of zero ends the list. Weights need not add up to 1. */
typedef struct influences {
    influence list[MOST_INFLUENCES];
} influences;

/* What one morph target adds to one row, at a weight of 1. */
typedef struct morph_move {
    uint32_t row, target;
    float position[3], normal[3], tangent[3];
} morph_move;

typedef ARRAY(morph_move) move_list;

/* Vertices find their data here by mesh.rows, so they may be split, joined and reordered. */
typedef struct deformation {
    uint32_t row_count, target_count;
    influences *skin;     /* for each row, or NULL */
    morph_move *moves;    /* by row, then by target */
    uint32_t *first_move; /* for each row and one more, or NULL */
} deformation;

/* A mesh in its bind pose. */
typedef struct deformable {
    mesh bind;
    deformation by;
    bool flat;       /* its normals are those of its faces, in any pose */
    bool inside_out; /* its skeleton is mirrored, so its triangles must be turned over */
} deformable;

typedef struct pose {
    const affine *joints;
    const float *weights; /* of the morph targets */
} pose;

/* Adds a joint, in place of the weakest if the list is full. Returns false if one was lost. */
bool influences_add(influences *self, uint32_t joint, float weight);
static inline uint32_t influences_count(const influences *self) {
    uint32_t count = 0;
    while (count < MOST_INFLUENCES && self->list[count].weight != 0)
        count++;
    return count;
}

/* Keeps it unless it is all zeros. */
bool move_list_add(move_list *list, const morph_move *move, veneer_error *error);
/* Copies moves that are in the order of their targets. */
bool deformation_set_moves(deformation *self, const move_list *list, veneer_error *error);
void deformation_free(deformation *self);

void deform_point(const deformation *by, uint32_t row, pose in, float point[3]);
/* Leaves normals and tangents of any length. Returns whether the skin mirrors most vertices. */
bool mesh_deform(mesh *triangles, const deformation *by, pose in);
/* Reverses the winding of every triangle. */
void mesh_turn_over(mesh *triangles);

/* ---- morph_tangents.c ---- */

/* The morph targets of `ready`, a prepared copy of the bind mesh, with a row for each vertex. Where
 * its tangents were generated, each target has the tangents that are generated for its shape. */
bool deformable_vertex_morphs(const deformable *source, const mesh *ready, tangent_source tangents,
                              int uv_set, deformation *morphs, veneer_error *error);

/* ---- outline.c ---- */

typedef ARRAY(uint32_t) vertex_list;

/* The vertices that lie farthest out, in many directions, of each joint and morph target. Their
 * bounds are close to the whole mesh's in any pose. `by` may be NULL. */
vertex_list mesh_outline(const mesh *triangles, const deformation *by);
