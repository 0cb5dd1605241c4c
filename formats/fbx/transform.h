/* FBX's node transforms, in doubles. */
#pragma once

#include "base/affine.h"
#include "mesh/vector.h"

typedef struct fbx_matrix {
    double rows[3][4];
} fbx_matrix;

#define FBX_IDENTITY ((fbx_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

typedef struct fbx_quaternion {
    vector axis; /* scaled by the sine of half the angle */
    double w;
} fbx_quaternion;

#define FBX_NO_ROTATION ((fbx_quaternion){{0, 0, 0}, 1})

/* The properties that make up a node's transform. Each has three numbers. Angles are in degrees. */
typedef enum fbx_transform_property {
    FBX_TRANSLATION,
    FBX_ROTATION,
    FBX_SCALING,
    FBX_PRE_ROTATION,
    FBX_POST_ROTATION,
    FBX_ROTATION_OFFSET,
    FBX_ROTATION_PIVOT,
    FBX_SCALING_OFFSET,
    FBX_SCALING_PIVOT,
    FBX_TRANSFORM_PROPERTY_COUNT
} fbx_transform_property;

extern const char *const fbx_transform_property_names[FBX_TRANSFORM_PROPERTY_COUNT];

/* Rotation orders count from 0 as XYZ, XZY, YZX, YXZ, ZXY and ZYX. The first axis is applied first.
 */
enum { FBX_ORDER_XYZ, FBX_ORDER_COUNT = 6 };

typedef struct fbx_transform {
    double values[FBX_TRANSFORM_PROPERTY_COUNT][3];
    int rotation_order;
} fbx_transform;

/* Any fbx_transform equals its scaling, then this rotation, and then this translation. */
fbx_quaternion fbx_transform_rotation(const fbx_transform *transform);
vector fbx_transform_translation(const fbx_transform *transform);
/* Whether its translation depends on its rotation and its scaling. */
bool fbx_transform_has_pivots(const fbx_transform *transform);

static inline vector fbx_vector(const double values[3]) {
    return (vector){values[0], values[1], values[2]};
}

static inline vector fbx_multiply_each(vector a, vector b) {
    return (vector){a.x * b.x, a.y * b.y, a.z * b.z};
}

fbx_quaternion fbx_quaternion_from_euler(const double degrees[3], int order);
void fbx_quaternion_to_euler(fbx_quaternion rotation, int order, double degrees[3]);
/* Applies `b`, then `a`. */
fbx_quaternion fbx_quaternion_multiply(fbx_quaternion a, fbx_quaternion b);
/* Takes the shorter way round. */
fbx_quaternion fbx_quaternion_slerp(fbx_quaternion from, fbx_quaternion to, double fraction);

/* Scales, rotates and then translates. */
fbx_matrix fbx_matrix_compose(vector translation, fbx_quaternion rotation, vector scale);
/* Applies `b`, then `a`. */
fbx_matrix fbx_matrix_multiply(fbx_matrix a, fbx_matrix b);
/* `w` is 1 for a point and 0 for a direction. */
vector fbx_matrix_apply(const fbx_matrix *matrix, vector v, double w);
/* Returns false, and leaves `inverse` as it is, if there is no inverse that floats can hold. */
bool fbx_matrix_invert(const fbx_matrix *matrix, fbx_matrix *inverse);
bool fbx_matrix_is_identity(const fbx_matrix *matrix);
affine fbx_matrix_to_floats(const fbx_matrix *matrix);
