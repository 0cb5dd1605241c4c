/* Polygons to triangles, by clipping ears (Meisters, "Polygons Have Ears", 1975).
 *
 * Only a corner that is not convex can lie within an ear. Those are found through a tree of boxes
 * over runs of the outline, and only an ear's neighbours are tried again once it is gone. */
#include "base/limits.h"
#include "base/memory.h"
#include "mesh/vector.h"
#include "mesh/vertices.h"

#include <string.h>

/* An outline that takes more visits to boxes than this for each corner crosses itself all over. */
enum { VISITS_PER_CORNER = 4096, MOST_ROUNDS = 4 };

typedef struct corner {
    double at[2];
    uint32_t previous, next;
    bool queued;
} corner;

typedef struct box {
    double low[2], high[2];
    uint32_t blockers; /* corners within that are not convex */
} box;

typedef struct outline {
    const uint32_t *vertices;
    uint32_t size, left;
    corner *corners;
    box *boxes; /* 1 is the root, i has 2i and 2i + 1, and corner i is size + i */
    uint32_t *queue, queue_start, queue_count;
    int64_t visits_left;
    uint32_t *out;
} outline;

/* Positive if c is left of the line from a to b. */
static double turn(const double a[2], const double b[2], const double c[2]) {
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

static bool same_place(const double a[2], const double b[2]) {
    return a[0] == b[0] && a[1] == b[1];
}

static double turn_at(const outline *shape, uint32_t index) {
    const corner *tip = &shape->corners[index];
    return turn(shape->corners[tip->previous].at, tip->at, shape->corners[tip->next].at);
}

static void set_blocking(const outline *shape, uint32_t index, bool blocks) {
    size_t at = (size_t)shape->size + index;
    for (uint32_t change = blocks - shape->boxes[at].blockers; change && at; at /= 2)
        shape->boxes[at].blockers += change;
}

static bool touches(const box *bounds, const double *const ear[3]) {
    for (int axis = 0; axis < 2; axis++) {
        double low = bounds->low[axis], high = bounds->high[axis];
        if ((ear[0][axis] < low && ear[1][axis] < low && ear[2][axis] < low) ||
            (ear[0][axis] > high && ear[1][axis] > high && ear[2][axis] > high))
            return false;
    }
    for (int side = 0; side < 3; side++) {
        const double *a = ear[side], *b = ear[(side + 1) % 3];
        const double leftmost[2] = {b[1] > a[1] ? bounds->low[0] : bounds->high[0],
                                    b[0] > a[0] ? bounds->high[1] : bounds->low[1]};
        if (turn(a, b, leftmost) < 0)
            return false;
    }
    return true;
}

static bool is_blocked(outline *shape, size_t at, const double *const ear[3]) {
    const box *bounds = &shape->boxes[at];
    shape->visits_left--;
    if (!bounds->blockers || !touches(bounds, ear))
        return false;
    if (at < shape->size)
        return is_blocked(shape, 2 * at, ear) || is_blocked(shape, 2 * at + 1, ear);
    /* The way to a hole passes the same places twice. */
    return !same_place(bounds->low, ear[0]) && !same_place(bounds->low, ear[1]) &&
           !same_place(bounds->low, ear[2]);
}

static bool is_ear(outline *shape, uint32_t index) {
    const corner *tip = &shape->corners[index];
    const double *a = shape->corners[tip->previous].at, *b = tip->at,
                 *c = shape->corners[tip->next].at;
    double area = turn(a, b, c);
    /* A repeated corner or a spike may go. One along a straight edge must stay, or cracks open. */
    if (area == 0)
        return (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) <= 0;
    return area > 0 && !is_blocked(shape, 1, (const double *const[3]){a, b, c});
}

static void enqueue(outline *shape, uint32_t index) {
    if (!shape->corners[index].queued)
        shape->queue[(shape->queue_start + shape->queue_count++) % shape->size] = index;
    shape->corners[index].queued = true;
}

/* Returns the corner after it. */
static uint32_t clip(outline *shape, uint32_t index) {
    uint32_t before = shape->corners[index].previous, after = shape->corners[index].next;
    *shape->out++ = shape->vertices[before];
    *shape->out++ = shape->vertices[index];
    *shape->out++ = shape->vertices[after];
    shape->corners[before].next = after;
    shape->corners[after].previous = before;
    shape->left--;
    set_blocking(shape, index, false);
    set_blocking(shape, before, turn_at(shape, before) <= 0);
    set_blocking(shape, after, turn_at(shape, after) <= 0);
    return after;
}

/* Lays the outline counter-clockwise in the plane of the two axes in which it is largest. */
static void flatten(outline *shape, float (*positions)[3]) {
    const float *first = positions[shape->vertices[0]];
    vector sum = {0};
    for (uint32_t i = 2; i < shape->size; i++)
        sum = vector_add(sum,
                         vector_cross(vector_between(first, positions[shape->vertices[i - 1]]),
                                      vector_between(first, positions[shape->vertices[i]])),
                         1);
    const double normal[3] = {sum.x, sum.y, sum.z};
    int axis = fabs(normal[1]) > fabs(normal[0]);
    axis = fabs(normal[2]) > fabs(normal[axis]) ? 2 : axis;
    int x = (axis + 1 + (normal[axis] < 0)) % 3, y = 3 - axis - x;
    for (uint32_t i = 0; i < shape->size; i++) {
        const float *at = positions[shape->vertices[i]];
        shape->corners[i] = (corner){
            {at[x], at[y]}, (i + shape->size - 1) % shape->size, (i + 1) % shape->size, false};
    }
}

static void plant_boxes(const outline *shape) {
    for (uint32_t i = 0; i < shape->size; i++) {
        const double *at = shape->corners[i].at;
        shape->boxes[shape->size + i] =
            (box){{at[0], at[1]}, {at[0], at[1]}, turn_at(shape, i) <= 0};
    }
    for (size_t i = shape->size - 1; i > 0; i--) {
        const box *a = &shape->boxes[2 * i], *b = a + 1;
        shape->boxes[i] = (box){{fmin(a->low[0], b->low[0]), fmin(a->low[1], b->low[1])},
                                {fmax(a->high[0], b->high[0]), fmax(a->high[1], b->high[1])},
                                a->blockers + b->blockers};
    }
}

static void cut_outline(outline *shape) {
    shape->left = shape->size;
    shape->queue_start = shape->queue_count = 0;
    shape->visits_left = (int64_t)shape->size * VISITS_PER_CORNER;
    uint32_t alive = 1;
    for (int round = 0; round < MOST_ROUNDS && shape->left > 3; round++) {
        for (uint32_t i = 0; i < shape->left; i++, alive = shape->corners[alive].next)
            enqueue(shape, alive);
        while (shape->queue_count && shape->left > 3 && shape->visits_left > 0) {
            uint32_t index = shape->queue[shape->queue_start];
            shape->queue_start = (shape->queue_start + 1) % shape->size;
            shape->queue_count--;
            shape->corners[index].queued = false;
            if (!is_ear(shape, index))
                continue;
            alive = clip(shape, index);
            enqueue(shape, shape->corners[alive].previous);
            enqueue(shape, alive);
        }
    }
    /* The last triangle, or a fan over what crosses itself and so has no inside. */
    while (shape->left > 2)
        alive = clip(shape, alive);
}

/* From the first corner to the third, as Blender does, unless that folds the quad over. */
static void cut_quad(float (*at)[3], const uint32_t quad[4], uint32_t out[6]) {
    vector diagonal = vector_between(at[quad[0]], at[quad[2]]);
    int first = vector_dot(vector_cross(vector_between(at[quad[0]], at[quad[1]]), diagonal),
                           vector_cross(diagonal, vector_between(at[quad[0]], at[quad[3]]))) < 0;
    for (int i = 0; i < 6; i++)
        out[i] = quad[(first + quad_corner(i)) % 4];
}

static void cut_all(mesh *made, const uint32_t *sizes, size_t count, outline *shape) {
    const uint32_t *first_out = shape->out;
    shape->vertices = made->indices;
    for (size_t i = 0; i < count; shape->vertices += sizes[i++]) {
        shape->size = sizes[i];
        if (shape->size == 3) {
            memcpy(shape->out, shape->vertices, sizeof(uint32_t[3]));
            shape->out += 3;
        } else if (shape->size == 4) {
            made->quads[(shape->out - first_out) / 3] = true;
            cut_quad(made->positions, shape->vertices, shape->out);
            shape->out += 6;
        } else if (shape->size > 4) {
            flatten(shape, made->positions);
            plant_boxes(shape);
            cut_outline(shape);
        }
    }
}

bool mesh_cut_polygons(mesh *made, const uint32_t *sizes, size_t count, veneer_error *error) {
    size_t triangle_count = 0, largest = 0;
    bool has_quads = false;
    for (size_t i = 0; i < count; i++) {
        triangle_count += sizes[i] > 2 ? sizes[i] - 2 : 0;
        largest = sizes[i] > largest ? sizes[i] : largest;
        has_quads |= sizes[i] == 4;
    }
    if (triangle_count > LIMIT_TRIANGLES)
        return fail(error, "the triangle count is over the limit of %d", LIMIT_TRIANGLES);
    if (largest == 3 && triangle_count == count)
        return true;
    uint32_t *indices = memory_try(triangle_count, sizeof(uint32_t[3]), error);
    outline shape = {.corners = memory_try(largest, sizeof(corner), error),
                     .boxes = memory_try(largest, 2 * sizeof(box), error),
                     .queue = memory_try(largest, sizeof(uint32_t), error),
                     .out = indices};
    made->quads = has_quads ? memory_try(triangle_count, sizeof(bool), error) : NULL;
    bool ready =
        indices && shape.corners && shape.boxes && shape.queue && (made->quads || !has_quads);
    if (ready)
        cut_all(made, sizes, count, &shape);
    free(shape.corners);
    free(shape.boxes);
    free(shape.queue);
    free(made->indices);
    made->indices = indices;
    made->index_count = ready ? (uint32_t)triangle_count * 3 : 0;
    return ready;
}
