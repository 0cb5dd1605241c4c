#include "model/origin.h"

#include "mesh/vector.h"

#include <float.h>
#include <string.h>

/* A model is far if it lies this many of its own radii from the origin. There, the spacing of
 * floats is a fifth of a pixel in a 4K picture. */
static const double FAR_RADII = 1000;

/* A node's transform, in doubles. */
typedef struct placement {
    vector rows[3], translation;
    vector shift; /* how far recentring moves it */
    bool is_joint;
} placement;

static vector vector_of(const double numbers[3]) {
    return (vector){numbers[0], numbers[1], numbers[2]};
}

static double radius_of(const extent *bounds) {
    vector diagonal = vector_add(vector_of(bounds->high), vector_of(bounds->low), -1);
    return sqrt(vector_dot(diagonal, diagonal)) / 2;
}

void extent_join(extent *bounds, const extent *other) {
    if (other->low[0] <= other->high[0]) {
        extent_include(bounds, other->low);
        extent_include(bounds, other->high);
    }
}

bool extent_is_far(const extent *bounds, double origin[3]) {
    double middle[3], radius = radius_of(bounds), distance = 0;
    for (int i = 0; i < 3; i++) {
        middle[i] = (bounds->low[i] + bounds->high[i]) / 2;
        distance = fmax(distance, fabs(middle[i]));
    }
    bool far = radius > 0 && distance > radius * FAR_RADII && distance <= FLT_MAX;
    for (int i = 0; i < 3; i++)
        origin[i] = far ? (float)middle[i] : 0;
    return far;
}

static vector apply_linear(const placement *by, vector v) {
    return (vector){vector_dot(by->rows[0], v), vector_dot(by->rows[1], v),
                    vector_dot(by->rows[2], v)};
}

/* Returns zero if the placement has no inverse. */
static vector apply_inverse_linear(const placement *by, vector v) {
    const vector *rows = by->rows;
    double determinant = vector_dot(rows[0], vector_cross(rows[1], rows[2]));
    vector sum = vector_scale(vector_cross(rows[1], rows[2]), v.x);
    sum = vector_add(sum, vector_cross(rows[2], rows[0]), v.y);
    sum = vector_add(sum, vector_cross(rows[0], rows[1]), v.z);
    return vector_scale(sum, determinant != 0 ? 1 / determinant : 0);
}

/* A node's transform from its parent. `exact` is NULL if the node has only its floats. */
static placement local_placement(const affine *rounded, const exact_translation *exact) {
    const float(*rows)[4] = rounded->rows;
    placement local = {.translation = exact ? vector_of(exact->translation)
                                            : (vector){rows[0][3], rows[1][3], rows[2][3]}};
    for (size_t row = 0; row < 3; row++)
        local.rows[row] =
            exact && exact->linear ? vector_of(exact->linear + 3 * row) : vector_load(rows[row]);
    return local;
}

static void place(const placement *parent, const placement *local, placement *placed) {
    for (int row = 0; row < 3; row++) {
        vector sum = vector_scale(local->rows[0], parent->rows[row].x);
        sum = vector_add(sum, local->rows[1], parent->rows[row].y);
        placed->rows[row] = vector_add(sum, local->rows[2], parent->rows[row].z);
    }
    placed->translation =
        vector_add(parent->translation, apply_linear(parent, local->translation), 1);
}

static extent extent_of(const mesh *triangles) {
    extent bounds = EXTENT_EMPTY;
    for (size_t i = 0; i < triangles->vertex_count; i++) {
        const float *at = triangles->positions[i];
        extent_include(&bounds, (const double[3]){at[0], at[1], at[2]});
    }
    return bounds;
}

static void include_placed(extent *all, const extent *part, const placement *by) {
    for (int corner = 0; corner < 8; corner++) {
        vector at = {(corner & 1 ? part->high : part->low)[0],
                     (corner & 2 ? part->high : part->low)[1],
                     (corner & 4 ? part->high : part->low)[2]};
        at = vector_add(apply_linear(by, at), by->translation, 1);
        extent_include(all, (const double[3]){at.x, at.y, at.z});
    }
}

/* Placement 0 is the world, and placement i + 1 is node i. */
static extent place_all(const model *made, const exact_translation *exact, size_t exact_count,
                        extent *parts, placement *placements) {
    for (uint32_t i = 0; i < made->part_count; i++)
        parts[i] = extent_of(&made->parts[i].triangles);
    extent all = EXTENT_EMPTY;
    placements[0] = (placement){.rows = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (size_t i = 0, next = 0; i < made->node_count; i++) {
        const model_node *node = &made->nodes[i];
        bool is_exact = next < exact_count && exact[next].node == i;
        placement local =
            local_placement(&node->parent_from_local, is_exact ? &exact[next++] : NULL);
        place(&placements[node->parent + 1], &local, &placements[i + 1]);
        for (uint32_t k = 0; k < node->part_count; k++)
            include_placed(&all, &parts[node->first_part + k], &placements[i + 1]);
    }
    return all;
}

/* A node that only groups other nodes, and lies far from the new origin, is moved to that origin.
 */
static void move_nodes(model *made, placement *placements, vector origin, double radius) {
    placements[0].shift = origin;
    for (size_t i = 0; i < made->joints.count; i++)
        if (made->joints.items[i].node != VENEER_NONE)
            placements[++made->joints.items[i].node].is_joint = true;
    for (uint32_t i = 0; i < made->node_count; i++) {
        model_node *node = &made->nodes[i];
        placement *own = &placements[i + 1], *parent = &placements[++node->parent];
        vector to_origin = vector_add(origin, own->translation, -1);
        if (!node->part_count && !node->light && !node->camera && !own->is_joint &&
            sqrt(vector_dot(to_origin, to_origin)) > radius * FAR_RADII / 2)
            own->shift = to_origin;
        vector offset = vector_add(vector_add(own->translation, own->shift, 1),
                                   vector_add(parent->translation, parent->shift, 1), -1);
        float translation[3];
        vector_store(apply_inverse_linear(parent, offset), translation);
        for (int row = 0; row < 3; row++)
            node->parent_from_local.rows[row][3] = translation[row];
    }
}

static bool add_root(model *made, const double origin[3], veneer_error *error) {
    model_node *nodes = memory_try((size_t)made->node_count + 1, sizeof *nodes, error);
    if (!nodes)
        return false;
    nodes[0] = (model_node){.parent = VENEER_NONE, .parent_from_local = AFFINE_IDENTITY};
    for (int row = 0; row < 3; row++)
        nodes[0].parent_from_local.rows[row][3] = (float)origin[row];
    memcpy(nodes + 1, made->nodes, made->node_count++ * sizeof *nodes);
    free(made->nodes);
    made->nodes = nodes;
    return made->recentred = true;
}

bool origin_recentre(model *made, const exact_translation *exact, size_t exact_count,
                     veneer_error *error) {
    extent *parts = memory_try(made->part_count, sizeof *parts, error);
    placement *placements = memory_try((size_t)made->node_count + 1, sizeof *placements, error);
    bool done = parts && placements;
    extent all = done ? place_all(made, exact, exact_count, parts, placements) : EXTENT_EMPTY;
    double origin[3];
    if (done && extent_is_far(&all, origin)) {
        move_nodes(made, placements, vector_of(origin), radius_of(&all));
        done = add_root(made, origin, error);
    }
    free(parts);
    free(placements);
    return done;
}
