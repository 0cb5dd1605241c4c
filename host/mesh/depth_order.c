/* A binary space partition (Fuchs, Kedem and Naylor, 1980) that never cuts a triangle. It is exact
 * for large flat faces, which their centres sort worst. Triangles that no plane of theirs divides
 * are sorted by their centres. */
#include "mesh/depth_order.h"

#include "base/memory.h"
#include "mesh/vector.h"

#include <string.h>

enum { PLANES_TRIED = 16, FEW_TRIANGLES = 64, MOST_DEPTH = 64 };
typedef enum side { ON = 0, BEHIND = 1, IN_FRONT = 2, ACROSS = BEHIND | IN_FRONT } side;

typedef struct plane {
    vector normal;
    double offset;
} plane;

typedef struct partition {
    uint32_t first, count; /* its own triangles: those in its plane, or all of a leaf's */
    bool is_leaf;
    plane cut;
    uint32_t behind, in_front;
} partition;

struct depth_order {
    ARRAY(partition) nodes;
    uint32_t *triangles;
    float (*centres)[3];
};

static const float *corner(const mesh *source, uint32_t triangle, int k) {
    return source->positions[source->indices[3 * triangle + k]];
}

/* All is on the plane of a triangle with no area. */
static plane plane_of(const mesh *source, uint32_t triangle) {
    const float *a = corner(source, triangle, 0);
    vector normal = vector_unit(vector_cross(vector_between(a, corner(source, triangle, 1)),
                                             vector_between(a, corner(source, triangle, 2))));
    return (plane){normal, vector_dot(normal, vector_load(a))};
}

/* The tolerance is a few roundings of the point's coordinates. */
static side side_of(const plane *cut, const float point[3]) {
    double height = vector_dot(cut->normal, vector_load(point)) - cut->offset;
    double tolerance =
        4e-6 * (fabsf(point[0]) + fabsf(point[1]) + fabsf(point[2]) + fabs(cut->offset));
    return height > tolerance ? IN_FRONT : height < -tolerance ? BEHIND : ON;
}

static side side_of_triangle(const plane *cut, const mesh *source, uint32_t triangle) {
    return side_of(cut, corner(source, triangle, 0)) | side_of(cut, corner(source, triangle, 1)) |
           side_of(cut, corner(source, triangle, 2));
}

bool mesh_is_convex(const mesh *triangles) {
    /* The outermost vertices toward a cube's faces, edges and corners stand for them all. */
    for (int way = 0; way < 27; way++) {
        const int steps[3] = {way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1};
        vector toward = {steps[0], steps[1], steps[2]};
        const float *outermost = triangles->positions[0];
        for (uint32_t v = 1; v < triangles->vertex_count; v++)
            if (vector_dot(toward, vector_between(outermost, triangles->positions[v])) > 0)
                outermost = triangles->positions[v];
        for (uint32_t t = 0; t < triangles->index_count / 3; t++) {
            plane face = plane_of(triangles, t);
            vector away = vector_between(corner(triangles, t, 0), outermost);
            if (vector_dot(face.normal, vector_unit(away)) > 1e-3)
                return false;
        }
    }
    return true;
}

/* How many triangles are left on the plane's larger side; all, if one lies across it. */
static uint32_t larger_side(const plane *cut, const mesh *source, const uint32_t *triangles,
                            uint32_t count) {
    uint32_t on_side[4] = {0};
    for (uint32_t i = 0; i < count && !on_side[ACROSS]; i++)
        on_side[side_of_triangle(cut, source, triangles[i])]++;
    if (on_side[ACROSS] || vector_is_zero(cut->normal))
        return count;
    return on_side[BEHIND] > on_side[IN_FRONT] ? on_side[BEHIND] : on_side[IN_FRONT];
}

/* A plane that only shaves a few triangles off many is not worth its time. */
static bool choose_plane(const mesh *source, const uint32_t *triangles, uint32_t count,
                         plane *best) {
    uint32_t limit = count > FEW_TRIANGLES ? count - count / 8 : count, least = limit;
    uint32_t tried = count < PLANES_TRIED ? count : PLANES_TRIED;
    for (uint64_t i = 0; i < tried; i++) {
        plane cut = plane_of(source, triangles[i * count / tried]);
        uint32_t left = larger_side(&cut, source, triangles, count);
        if (left < least) {
            least = left;
            *best = cut;
        }
    }
    return least < limit;
}

/* Triangles in one plane keep the file's order, as decals need. */
static uint32_t divide(depth_order *order, const mesh *source, uint32_t first, uint32_t count,
                       int depth, sort_item *spare) {
    uint32_t *own = order->triangles + first, index = (uint32_t)order->nodes.count;
    ARRAY_PUSH(order->nodes);
    partition made = {.first = first, .count = count};
    made.is_leaf = depth == MOST_DEPTH || !choose_plane(source, own, count, &made.cut);
    if (!made.is_leaf) {
        uint32_t on_side[4] = {0};
        for (uint32_t i = 0; i < count; i++) {
            spare[i] = (sort_item){side_of_triangle(&made.cut, source, own[i]), own[i]};
            on_side[spare[i].key]++;
        }
        sort_items(spare, spare + count, count);
        for (uint32_t i = 0; i < count; i++)
            own[i] = spare[i].value;
        made.count = on_side[ON];
        first += made.count;
        made.behind = divide(order, source, first, on_side[BEHIND], depth + 1, spare);
        made.in_front =
            divide(order, source, first + on_side[BEHIND], on_side[IN_FRONT], depth + 1, spare);
    }
    order->nodes.items[index] = made;
    return index;
}

depth_order *depth_order_make(const mesh *triangles, veneer_error *error) {
    uint32_t count = triangles->index_count / 3;
    depth_order *order = memory_take(1, sizeof *order);
    order->triangles = memory_try(count, sizeof *order->triangles, error);
    order->centres = memory_try(count, sizeof *order->centres, error);
    sort_item *spare = memory_try(2 * (size_t)count, sizeof *spare, error);
    if (!order->triangles || !order->centres || !spare) {
        free(spare);
        depth_order_free(order);
        return NULL;
    }
    for (uint32_t t = 0; t < count; t++) {
        order->triangles[t] = t;
        for (int i = 0; i < 9; i++)
            order->centres[t][i % 3] += corner(triangles, t, i / 3)[i % 3] / 3;
    }
    divide(order, triangles, 0, count, 0, spare);
    free(spare);
    return order;
}

void depth_order_free(depth_order *order) {
    if (!order)
        return;
    free(order->nodes.items);
    free(order->triangles);
    free(order->centres);
    free(order);
}

typedef struct walk {
    const depth_order *order;
    vector eye;
    bool is_point;
    const uint32_t *indices;
    sort_item *spare;
    uint32_t *sorted;
} walk;

static float nearness(const walk *state, uint32_t triangle) {
    vector centre = vector_load(state->order->centres[triangle]);
    vector away = vector_add(centre, state->eye, -1);
    return (float)(state->is_point ? -vector_dot(away, away) : vector_dot(centre, state->eye));
}

static void visit(walk *state, uint32_t index) {
    const partition *node = &state->order->nodes.items[index];
    bool eye_in_front =
        vector_dot(node->cut.normal, state->eye) > (state->is_point ? node->cut.offset : 0);
    if (!node->is_leaf)
        visit(state, eye_in_front ? node->behind : node->in_front);
    const uint32_t *own = state->order->triangles + node->first;
    for (uint32_t i = 0; i < node->count; i++)
        state->spare[i] =
            (sort_item){node->is_leaf ? sort_key_of(nearness(state, own[i])) : 0, own[i]};
    sort_items(state->spare, state->spare + node->count, node->count);
    for (uint32_t i = 0; i < node->count; i++, state->sorted += 3)
        memcpy(state->sorted, state->indices + 3 * (size_t)state->spare[i].value,
               3 * sizeof(uint32_t));
    if (!node->is_leaf)
        visit(state, eye_in_front ? node->in_front : node->behind);
}

void depth_order_write(const depth_order *order, const float eye[4], const uint32_t *indices,
                       sort_item *spare, uint32_t *sorted) {
    visit(&(walk){order, vector_load(eye), eye[3] != 0, indices, spare, sorted}, 0);
}
