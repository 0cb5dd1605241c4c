#include "reduce/layouts.h"

#include "support/support.h"

#include "base/forest.h"
#include "base/memory.h"
#include "mesh/vector.h"

/* Islands farther apart than this are not measured. */
static const double WIDEST_GAP = 0.02;
/* UVs are floats, so triangles that touch may reach this far into each other. */
static const double ROUNDING = 2e-7;

typedef struct flat_triangle {
    vector corners[3]; /* with z as zero */
    double low[2], high[2];
    uint32_t vertex;
} flat_triangle;

/* How far `other` lies beyond one of the triangle's edges. It is negative if none parts them. */
static double clearance(const flat_triangle *own, const flat_triangle *other) {
    double most = -INFINITY;
    for (int edge = 0; edge < 3; edge++) {
        vector along =
            vector_unit(vector_add(own->corners[(edge + 1) % 3], own->corners[edge], -1));
        double least = INFINITY;
        for (int i = 0; i < 3; i++)
            least =
                fmin(least,
                     vector_cross(vector_add(other->corners[i], own->corners[edge], -1), along).z);
        most = fmax(most, least);
    }
    return most;
}

static double distance_to_edges(const flat_triangle *own, const flat_triangle *other) {
    double least = INFINITY;
    for (int i = 0; i < 9; i++) {
        vector edge = vector_add(own->corners[(i / 3 + 1) % 3], own->corners[i / 3], -1);
        vector away = vector_add(other->corners[i % 3], own->corners[i / 3], -1);
        away = vector_add(away, edge,
                          -fmin(fmax(vector_dot(away, edge) / vector_dot(edge, edge), 0), 1));
        least = fmin(least, sqrt(vector_dot(away, away)));
    }
    return least;
}

static int compare_lefts(const void *first, const void *second) {
    const flat_triangle *a = first, *b = second;
    return (a->low[0] > b->low[0]) - (a->low[0] < b->low[0]);
}

static double check_pairs(flat_triangle *all, size_t count, uint32_t *islands) {
    double least_gap = WIDEST_GAP;
    qsort(all, count, sizeof *all, compare_lefts);
    for (const flat_triangle *a = all; a < all + count; a++) {
        for (const flat_triangle *b = a + 1; b < all + count && b->low[0] < a->high[0] + least_gap;
             b++) {
            if (b->low[1] > a->high[1] + least_gap || a->low[1] > b->high[1] + least_gap)
                continue;
            if (fmax(clearance(a, b), clearance(b, a)) < -ROUNDING)
                stop_test("triangles overlap near UV %g, %g", b->low[0], b->low[1]);
            if (forest_root(islands, a->vertex) != forest_root(islands, b->vertex))
                least_gap = fmin(least_gap, fmin(distance_to_edges(a, b), distance_to_edges(b, a)));
        }
    }
    return least_gap;
}

static flat_triangle flat_of(const mesh *shape, const uint32_t *vertices) {
    flat_triangle made = {.low = {1, 1}, .vertex = vertices[0]};
    for (int i = 0; i < 3; i++) {
        const float *uv = shape->uvs[0][vertices[i]];
        made.corners[i] = (vector){uv[0], uv[1], 0};
        for (int axis = 0; axis < 2; axis++) {
            assert_true(uv[axis] >= 0 && uv[axis] <= 1);
            made.low[axis] = fmin(made.low[axis], uv[axis]);
            made.high[axis] = fmax(made.high[axis], uv[axis]);
        }
    }
    return made;
}

layout_figures check_layout(const mesh *shape) {
    /* Vertices that differ only in their normals are still of one island. */
    mesh joined;
    veneer_error error;
    mesh keys = {shape->vertex_count, shape->index_count, shape->indices, shape->positions,
                 .uvs = {shape->uvs[0]}};
    assert_ok(mesh_copy(&keys, &joined, &error) && mesh_weld(&joined, &error), error);
    flat_triangle *all = memory_take(joined.index_count / 3, sizeof *all);
    uint32_t *islands = memory_take(joined.vertex_count, sizeof *islands);
    bool *counted = memory_take(joined.vertex_count, sizeof *counted);
    forest_begin(islands, joined.vertex_count);
    layout_figures figures = {0};
    double area = 0, squares = 0;
    size_t count = 0;
    for (const uint32_t *at = joined.indices; at < joined.indices + joined.index_count; at += 3) {
        flat_triangle flat = flat_of(&joined, at);
        vector p = vector_between(joined.positions[at[0]], joined.positions[at[1]]);
        vector q = vector_between(joined.positions[at[0]], joined.positions[at[2]]);
        vector s = vector_add(flat.corners[1], flat.corners[0], -1);
        vector t = vector_add(flat.corners[2], flat.corners[0], -1), across = vector_cross(p, q);
        double own_area = sqrt(vector_dot(across, across)) / 2, uv_area = vector_cross(s, t).z / 2;
        if (uv_area == 0 && own_area == 0)
            continue;
        if (!(uv_area > 0))
            stop_test("a triangle of area %g has a UV area of %g", own_area, uv_area);
        vector along_u = vector_add(vector_scale(p, t.y), q, -s.y);
        vector along_v = vector_add(vector_scale(q, s.x), p, -t.x);
        squares += own_area * (vector_dot(along_u, along_u) + vector_dot(along_v, along_v)) /
                   (8 * uv_area * uv_area);
        area += own_area;
        figures.coverage += uv_area;
        forest_join(islands, at[0], at[1]);
        forest_join(islands, at[0], at[2]);
        all[count++] = flat;
    }
    for (size_t i = 0; i < count; i++) {
        figures.island_count += !counted[forest_root(islands, all[i].vertex)];
        counted[forest_root(islands, all[i].vertex)] = true;
    }
    figures.stretch = sqrt(squares * figures.coverage) / area;
    figures.least_gap = check_pairs(all, count, islands);
    mesh_free(&joined);
    free(all);
    free(islands);
    free(counted);
    return figures;
}
