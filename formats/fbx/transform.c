/* Autodesk's "Computing transformation matrices" gives a node's transform as
 *
 *   Translation * RotationOffset * RotationPivot * PreRotation * Rotation * inverse(PostRotation) *
 *   inverse(RotationPivot) * ScalingOffset * ScalingPivot * Scaling * inverse(ScalingPivot)
 */
#include "fbx/transform.h"

#include <float.h>

const char *const fbx_transform_property_names[FBX_TRANSFORM_PROPERTY_COUNT] = {
    "Lcl Translation", "Lcl Rotation",  "Lcl Scaling",   "PreRotation", "PostRotation",
    "RotationOffset",  "RotationPivot", "ScalingOffset", "ScalingPivot"};

static const int axes_in_order[FBX_ORDER_COUNT][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                                      {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
static const double RADIANS_PER_DEGREE = M_PI / 180;

fbx_quaternion fbx_quaternion_multiply(fbx_quaternion a, fbx_quaternion b) {
    vector axis = vector_add(vector_cross(a.axis, b.axis), a.axis, b.w);
    return (fbx_quaternion){vector_add(axis, b.axis, a.w), a.w * b.w - vector_dot(a.axis, b.axis)};
}

static vector rotate(fbx_quaternion by, vector v) {
    vector twice = vector_scale(vector_cross(by.axis, v), 2);
    return vector_add(vector_add(v, twice, by.w), vector_cross(by.axis, twice), 1);
}

fbx_quaternion fbx_quaternion_from_euler(const double degrees[3], int order) {
    fbx_quaternion rotation = FBX_NO_ROTATION;
    for (int i = 0; i < 3; i++) {
        int index = axes_in_order[order][i];
        if (degrees[index] == 0)
            continue;
        double half = degrees[index] * RADIANS_PER_DEGREE / 2, axis[3] = {0};
        axis[index] = sin(half);
        rotation = fbx_quaternion_multiply((fbx_quaternion){fbx_vector(axis), cos(half)}, rotation);
    }
    return rotation;
}

/* Shoemake, "Euler Angle Conversion", Graphics Gems IV, 1994. */
void fbx_quaternion_to_euler(fbx_quaternion rotation, int order, double degrees[3]) {
    int i = axes_in_order[order][0], j = axes_in_order[order][1], k = axes_in_order[order][2];
    double sign = j == (i + 1) % 3 ? 1 : -1;
    fbx_matrix matrix = fbx_matrix_compose((vector){0}, rotation, (vector){1, 1, 1});
    double(*m)[4] = matrix.rows, cosine = hypot(m[i][i], m[j][i]);
    bool is_gimbal_locked = cosine < 1e-9;
    degrees[i] = is_gimbal_locked ? atan2(-m[j][k], m[j][j]) : atan2(m[k][j], m[k][k]);
    degrees[j] = atan2(-m[k][i], cosine);
    degrees[k] = is_gimbal_locked ? 0 : atan2(m[j][i], m[i][i]);
    for (int axis = 0; axis < 3; axis++)
        degrees[axis] *= sign / RADIANS_PER_DEGREE;
}

fbx_quaternion fbx_quaternion_slerp(fbx_quaternion from, fbx_quaternion to, double fraction) {
    double cosine = vector_dot(from.axis, to.axis) + from.w * to.w;
    double from_weight = 1 - fraction, to_weight = fraction;
    if (fabs(cosine) < 1 - 1e-9) {
        double angle = acos(fabs(cosine)), sine = sqrt(1 - cosine * cosine);
        from_weight = sin(from_weight * angle) / sine;
        to_weight = sin(to_weight * angle) / sine;
    }
    to_weight *= cosine < 0 ? -1 : 1;
    return (fbx_quaternion){vector_add(vector_scale(from.axis, from_weight), to.axis, to_weight),
                            from.w * from_weight + to.w * to_weight};
}

/* Pre-rotation and post-rotation are always in the order XYZ. */
fbx_quaternion fbx_transform_rotation(const fbx_transform *transform) {
    const double(*values)[3] = transform->values;
    fbx_quaternion pre = fbx_quaternion_from_euler(values[FBX_PRE_ROTATION], FBX_ORDER_XYZ);
    fbx_quaternion own = fbx_quaternion_from_euler(values[FBX_ROTATION], transform->rotation_order);
    fbx_quaternion post = fbx_quaternion_from_euler(values[FBX_POST_ROTATION], FBX_ORDER_XYZ);
    fbx_quaternion inverse_post = {vector_scale(post.axis, -1), post.w};
    return fbx_quaternion_multiply(fbx_quaternion_multiply(pre, own), inverse_post);
}

bool fbx_transform_has_pivots(const fbx_transform *transform) {
    return !vector_is_zero(fbx_vector(transform->values[FBX_ROTATION_PIVOT])) ||
           !vector_is_zero(fbx_vector(transform->values[FBX_SCALING_OFFSET])) ||
           !vector_is_zero(fbx_vector(transform->values[FBX_SCALING_PIVOT]));
}

/* This is where the whole product takes the origin. */
vector fbx_transform_translation(const fbx_transform *transform) {
    const double(*values)[3] = transform->values;
    vector point = {0};
    if (fbx_transform_has_pivots(transform)) {
        vector pivot = fbx_vector(values[FBX_SCALING_PIVOT]);
        point = vector_add(pivot, fbx_multiply_each(pivot, fbx_vector(values[FBX_SCALING])), -1);
        point = vector_add(point, fbx_vector(values[FBX_SCALING_OFFSET]), 1);
        pivot = fbx_vector(values[FBX_ROTATION_PIVOT]);
        point = rotate(fbx_transform_rotation(transform), vector_add(point, pivot, -1));
        point = vector_add(point, pivot, 1);
    }
    point = vector_add(point, fbx_vector(values[FBX_ROTATION_OFFSET]), 1);
    return vector_add(point, fbx_vector(values[FBX_TRANSLATION]), 1);
}

static fbx_matrix from_columns(vector x, vector y, vector z, vector w) {
    return (fbx_matrix){{{x.x, y.x, z.x, w.x}, {x.y, y.y, z.y, w.y}, {x.z, y.z, z.z, w.z}}};
}

static vector column(const fbx_matrix *matrix, int index) {
    return (vector){matrix->rows[0][index], matrix->rows[1][index], matrix->rows[2][index]};
}

fbx_matrix fbx_matrix_compose(vector translation, fbx_quaternion rotation, vector scale) {
    return from_columns(rotate(rotation, (vector){scale.x, 0, 0}),
                        rotate(rotation, (vector){0, scale.y, 0}),
                        rotate(rotation, (vector){0, 0, scale.z}), translation);
}

vector fbx_matrix_apply(const fbx_matrix *matrix, vector v, double w) {
    vector linear = {vector_dot(fbx_vector(matrix->rows[0]), v),
                     vector_dot(fbx_vector(matrix->rows[1]), v),
                     vector_dot(fbx_vector(matrix->rows[2]), v)};
    return vector_add(linear, column(matrix, 3), w);
}

fbx_matrix fbx_matrix_multiply(fbx_matrix a, fbx_matrix b) {
    return from_columns(
        fbx_matrix_apply(&a, column(&b, 0), 0), fbx_matrix_apply(&a, column(&b, 1), 0),
        fbx_matrix_apply(&a, column(&b, 2), 0), fbx_matrix_apply(&a, column(&b, 3), 1));
}

bool fbx_matrix_invert(const fbx_matrix *matrix, fbx_matrix *inverse) {
    vector x = fbx_vector(matrix->rows[0]), y = fbx_vector(matrix->rows[1]),
           z = fbx_vector(matrix->rows[2]);
    double determinant = vector_dot(x, vector_cross(y, z));
    if (determinant == 0)
        return false;
    fbx_matrix made = from_columns(vector_scale(vector_cross(y, z), 1 / determinant),
                                   vector_scale(vector_cross(z, x), 1 / determinant),
                                   vector_scale(vector_cross(x, y), 1 / determinant), (vector){0});
    bool fits = true;
    for (int row = 0; row < 3; row++) {
        made.rows[row][3] = -vector_dot(fbx_vector(made.rows[row]), column(matrix, 3));
        for (int i = 0; i < 4; i++)
            fits &= fabs(made.rows[row][i]) <= FLT_MAX;
    }
    if (fits)
        *inverse = made;
    return fits;
}

bool fbx_matrix_is_identity(const fbx_matrix *matrix) {
    for (int i = 0; i < 12; i++)
        if (matrix->rows[i / 4][i % 4] != (i / 4 == i % 4))
            return false;
    return true;
}

affine fbx_matrix_to_floats(const fbx_matrix *matrix) {
    affine rounded;
    for (int i = 0; i < 12; i++)
        rounded.rows[i / 4][i % 4] = (float)matrix->rows[i / 4][i % 4];
    return rounded;
}
