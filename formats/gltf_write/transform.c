#include "gltf_write/transform.h"

#include "mesh/vector.h"

#include <cglm/mat3.h>

/* Axes whose cosine is smaller than this are perpendicular but for the rounding of floats. */
static const double MAX_SQUARE_COSINE = 1e-5;
enum { MAX_SWEEPS = 16 };

/* The axes are perpendicular, of unit length and right-handed. */
static void store_rotation(const vector axes[3], float rotation[4]) {
    mat3 columns;
    for (int i = 0; i < 3; i++)
        vector_store(axes[i], columns[i]);
    glm_mat3_quat(columns, rotation);
    glm_vec4_normalize(rotation);
}

static void rotate_pair(vector *a, vector *b, double angle) {
    vector first = vector_add(vector_scale(*a, cos(angle)), *b, sin(angle));
    *b = vector_add(vector_scale(*b, cos(angle)), *a, -sin(angle));
    *a = first;
}

/* One sweep of the one-sided Jacobi method for the singular value decomposition (Hestenes, 1958).
 * It makes each pair of axes perpendicular, and turns `basis` alike. Returns whether any turned. */
static bool square_axes(vector axes[3], vector basis[3], double max_cosine) {
    bool turned = false;
    for (int i = 0; i < 3; i++) {
        int k = (i + 1) % 3;
        double first = vector_dot(axes[i], axes[i]), second = vector_dot(axes[k], axes[k]);
        double overlap = vector_dot(axes[i], axes[k]);
        if (fabs(overlap) <= max_cosine * sqrt(first * second))
            continue;
        double angle = atan2(2 * overlap, first - second) / 2;
        rotate_pair(&axes[i], &axes[k], angle);
        rotate_pair(&basis[i], &basis[k], angle);
        turned = true;
    }
    return turned;
}

/* The part of `wanted` that is perpendicular to a unit `axis`, or else any such direction. */
static vector unit_across(vector wanted, vector axis) {
    vector across = vector_across(vector_unit(wanted), axis);
    if (vector_dot(across, across) < 1e-12)
        across =
            vector_across(fabs(axis.y) < 0.9 ? (vector){0, 1, 0} : (vector){0, 0, -axis.y}, axis);
    return vector_unit(across);
}

/* Exact for perpendicular axes, any of which may be zero. */
static void store_rotation_and_scale(const vector axes[3], trs *parts) {
    int longest = 0;
    for (int i = 1; i < 3; i++)
        if (vector_dot(axes[i], axes[i]) > vector_dot(axes[longest], axes[longest]))
            longest = i;
    vector units[3];
    bool mirrored = vector_dot(vector_cross(axes[0], axes[1]), axes[2]) < 0;
    for (int i = 0; i < 3; i++)
        units[i] = vector_scale(axes[i], mirrored && i == 0 ? -1 : 1);
    int next = (longest + 1) % 3, last = (longest + 2) % 3;
    units[longest] =
        vector_is_zero(units[longest]) ? (vector){1, 0, 0} : vector_unit(units[longest]);
    if (vector_dot(units[next], units[next]) < vector_dot(units[last], units[last]))
        units[next] = vector_cross(units[last], units[longest]);
    units[next] = unit_across(units[next], units[longest]);
    units[last] = vector_cross(units[longest], units[next]);
    store_rotation(units, parts->rotation);
    for (int i = 0; i < 3; i++)
        parts->scale[i] = (float)vector_dot(axes[i], units[i]);
}

static void load_columns(const affine *transform, vector axes[3], float translation[3]) {
    const float(*rows)[4] = transform->rows;
    for (int i = 0; i < 3; i++) {
        axes[i] = (vector){rows[0][i], rows[1][i], rows[2][i]};
        translation[i] = rows[i][3];
    }
}

trs trs_without_shear(const affine *transform) {
    trs parts;
    vector axes[3];
    load_columns(transform, axes, parts.translation);
    store_rotation_and_scale(axes, &parts);
    return parts;
}

bool trs_from_affine(const affine *transform, trs *outer, trs *inner) {
    vector axes[3], basis[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    load_columns(transform, axes, outer->translation);
    bool sheared = square_axes(axes, basis, MAX_SQUARE_COSINE);
    for (int sweep = 0; sheared && sweep < MAX_SWEEPS; sweep++)
        if (!square_axes(axes, basis, 1e-12))
            break;
    store_rotation_and_scale(axes, outer);
    /* The transform is the squared axes times the inverse of `basis`. */
    *inner = TRS_IDENTITY;
    store_rotation(basis, inner->rotation);
    inner->rotation[3] = -inner->rotation[3];
    return !sheared;
}

trs trs_looking(const float position[3], const float forward[3], const float up[3]) {
    trs parts = TRS_IDENTITY;
    vector axes[3];
    axes[2] = vector_unit(vector_scale(vector_load(forward), -1));
    axes[1] = unit_across(vector_load(up), axes[2]);
    axes[0] = vector_cross(axes[1], axes[2]);
    store_rotation(axes, parts.rotation);
    vector_store(vector_load(position), parts.translation);
    return parts;
}
