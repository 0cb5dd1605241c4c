/* Tangent frames in the world, exactly as the renderer's vertex shader makes them. */
#pragma once

#include "base/affine.h"

#include <cglm/mat3.h>

/* A node's transform, with what is derived from it. */
typedef struct node_space {
    affine world_from_local;
    mat3 linear, inverse; /* the inverse is zero for a flattened node */
    mat3 for_normals;     /* the inverse transpose, up to a positive scale */
    float sign;           /* of the determinant */
} node_space;

static inline node_space node_space_of(const affine *world_from_local) {
    node_space space = {.world_from_local = *world_from_local};
    double determinant = affine_determinant(world_from_local);
    space.sign = determinant < 0 ? -1 : 1;
    for (int i = 0; i < 9; i++)
        space.linear[i / 3][i % 3] = world_from_local->rows[i % 3][i / 3];
    for (int column = 0; column < 3; column++) {
        vec3 cofactors;
        glm_vec3_cross(space.linear[(column + 1) % 3], space.linear[(column + 2) % 3], cofactors);
        for (int row = 0; row < 3; row++) {
            space.for_normals[column][row] = cofactors[row] * space.sign;
            space.inverse[row][column] =
                determinant != 0 ? (float)(cofactors[row] / determinant) : 0;
        }
    }
    return space;
}

/* Unlike cglm's, this keeps the direction of a very short vector. Zero stays zero. */
static inline void make_unit(float v[3]) {
    double square = (double)v[0] * v[0] + (double)v[1] * v[1] + (double)v[2] * v[2];
    double scale = square > 0 ? 1 / sqrt(square) : 0;
    for (int i = 0; i < 3; i++)
        v[i] = (float)(v[i] * scale);
}

typedef struct tangent_frame {
    float normal[3], tangent[3], handedness;
} tangent_frame;

static inline tangent_frame frame_in_world(const node_space *space, const float normal[3],
                                           const float tangent[4]) {
    tangent_frame frame = {.handedness = tangent[3] * space->sign};
    glm_mat3_mulv((vec3 *)space->for_normals, (float *)normal, frame.normal);
    glm_mat3_mulv((vec3 *)space->linear, (float *)tangent, frame.tangent);
    make_unit(frame.normal);
    make_unit(frame.tangent);
    return frame;
}

/* The unit tangent-space normal that decodes to `world` in an interpolated frame, which need be
 * neither of unit length nor perpendicular. It is flat if there is none. */
static inline void frame_encode(const tangent_frame *frame, const float world[3],
                                float encoded[3]) {
    float *normal = (float *)frame->normal, *tangent = (float *)frame->tangent;
    /* The rows of the inverse of the matrix (T, N x T, N), times its positive determinant. */
    vec3 across, rows[3];
    glm_vec3_cross(normal, tangent, across);
    glm_vec3_cross(across, normal, rows[0]);
    glm_vec3_scale(across, frame->handedness, rows[1]);
    glm_vec3_cross(tangent, across, rows[2]);
    for (int i = 0; i < 3; i++)
        encoded[i] = glm_vec3_dot(rows[i], (float *)world);
    float square = glm_vec3_norm2(encoded);
    if (square > 1e-20f && square < INFINITY)
        glm_vec3_scale(encoded, 1 / sqrtf(square), encoded);
    else
        glm_vec3_copy(GLM_ZUP, encoded);
}
