/* Normals for a mesh that has none, but says which edges are soft. 3ds Max gives each polygon a bit
 * for each of its smoothing groups, and an edge is soft if its two polygons share a bit. Maya marks
 * the edges themselves. Corners that soft edges join share one normal, which is the mean of their
 * polygons' normals, weighted by angle. */
#include "fbx/geometry.h"

#include "base/forest.h"
#include "base/sort.h"

typedef struct smoother {
    fbx_geometry *geometry;
    const int32_t *points; /* of each corner */
    uint32_t corner_count;
    /* For each corner. A corner also stands for the edge from it to the next corner. */
    uint32_t *polygons, *groups;
    bool *is_marked_soft;
    sort_item *edges; /* with room for as many again */
} smoother;

static uint32_t next_corner(const smoother *work, uint32_t corner) {
    const uint32_t *bounds = work->geometry->first_corners + work->polygons[corner];
    return corner + 1 < bounds[1] ? corner + 1 : bounds[0];
}

/* The corner at the end of an edge that has the higher or the lower control point. */
static uint32_t edge_end(const smoother *work, uint32_t edge, bool higher) {
    uint32_t next = next_corner(work, edge);
    return (work->points[next] > work->points[edge]) == higher ? next : edge;
}

static bool is_same_edge(const smoother *work, uint32_t a, uint32_t b) {
    const int32_t *points = work->points;
    return points[edge_end(work, a, false)] == points[edge_end(work, b, false)] &&
           points[edge_end(work, a, true)] == points[edge_end(work, b, true)];
}

/* Brings together the edges that have the same two control points. */
static void sort_edges(const smoother *work) {
    for (uint32_t i = 0; i < work->corner_count; i++)
        work->edges[i].value = i;
    for (int higher = 1; higher >= 0; higher--) {
        for (sort_item *edge = work->edges; edge < work->edges + work->corner_count; edge++)
            edge->key = (uint32_t)work->points[edge_end(work, edge->value, higher)];
        sort_items(work->edges, work->edges + work->corner_count, work->corner_count);
    }
}

static void mark_soft_edges(const smoother *work) {
    const fbx_geometry *geometry = work->geometry;
    for (size_t edge = 0; edge < geometry->edges.count; edge++) {
        size_t corner = (size_t)geometry->edges.integers[edge];
        if (corner < work->corner_count)
            work->is_marked_soft[corner] = fbx_integer_at(geometry, &geometry->smoothing, 0, edge);
    }
}

static bool is_soft(const smoother *work, uint32_t a, uint32_t b) {
    const fbx_element *smoothing = &work->geometry->smoothing;
    if (smoothing->mapping == FBX_BY_EDGE)
        return work->is_marked_soft[a] || work->is_marked_soft[b];
    return fbx_integer_at(work->geometry, smoothing, work->polygons[a], a) &
           fbx_integer_at(work->geometry, smoothing, work->polygons[b], b);
}

static void join_across_soft_edges(const smoother *work) {
    forest_begin(work->groups, work->corner_count);
    for (uint32_t i = 1; i < work->corner_count; i++) {
        uint32_t a = work->edges[i - 1].value, b = work->edges[i].value;
        if (!is_same_edge(work, a, b) || !is_soft(work, a, b))
            continue;
        forest_join(work->groups, edge_end(work, a, false), edge_end(work, b, false));
        forest_join(work->groups, edge_end(work, a, true), edge_end(work, b, true));
    }
}

static vector between(const smoother *work, uint32_t from, uint32_t to) {
    const double *positions = work->geometry->points.reals;
    return vector_add(fbx_vector(positions + 3 * (size_t)work->points[to]),
                      fbx_vector(positions + 3 * (size_t)work->points[from]), -1);
}

/* Adds the normal of the polygon that has these corners to the sums of their groups. */
static void add_polygon(const smoother *work, uint32_t first, uint32_t end, double *sums) {
    vector normal = {0};
    for (uint32_t corner = first + 2; corner < end; corner++)
        normal = vector_add(
            normal, vector_cross(between(work, first, corner - 1), between(work, first, corner)),
            1);
    normal = vector_unit(normal);
    for (uint32_t corner = first, previous = end - 1; corner < end; previous = corner++) {
        double angle = vector_angle(between(work, corner, previous),
                                    between(work, corner, next_corner(work, corner)));
        uint32_t group = forest_root(work->groups, corner);
        work->geometry->normals.indices.integers[corner] = (int32_t)group;
        double *sum = sums + 3 * (size_t)group;
        sum[0] += angle * normal.x;
        sum[1] += angle * normal.y;
        sum[2] += angle * normal.z;
    }
}

bool fbx_make_smooth_normals(fbx_file *file, fbx_geometry *geometry) {
    veneer_error *error = file->build->error;
    size_t count = geometry->corners.count;
    const fbx_record *record = geometry->smoothing.values.record;
    smoother work = {.geometry = geometry,
                     .points = geometry->corners.integers,
                     .corner_count = (uint32_t)count,
                     .polygons = memory_try(count, sizeof(uint32_t), error),
                     .groups = memory_try(count, sizeof(uint32_t), error),
                     .is_marked_soft = memory_try(count, sizeof(bool), error),
                     .edges = memory_try(count, 2 * sizeof(sort_item), error)};
    fbx_element *normals = &geometry->normals;
    *normals = (fbx_element){
        .mapping = FBX_BY_CORNER,
        .width = 3,
        .count = count,
        .values = {record, .count = 3 * count,
                   .reals = memory_try(count, sizeof(double[3]), error)},
        .indices = {record, .count = count, .integers = memory_try(count, sizeof(int32_t), error)}};
    bool ready = work.polygons && work.groups && work.is_marked_soft && work.edges &&
                 normals->values.reals && normals->indices.integers;
    if (ready) {
        const uint32_t *first_corners = geometry->first_corners;
        for (uint32_t polygon = 0, corner = 0; corner < count; corner++) {
            polygon += corner == first_corners[polygon + 1];
            work.polygons[corner] = polygon;
        }
        mark_soft_edges(&work);
        sort_edges(&work);
        join_across_soft_edges(&work);
        for (size_t i = 0; i < geometry->polygon_count; i++)
            add_polygon(&work, first_corners[i], first_corners[i + 1], normals->values.reals);
    }
    free(work.polygons);
    free(work.groups);
    free(work.is_marked_soft);
    free(work.edges);
    return ready || fbx_pass_error(file, record->place);
}
