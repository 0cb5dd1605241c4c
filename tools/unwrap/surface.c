#include "unwrap/surface.h"

#include "base/memory.h"
#include "mesh/vector.h"
#include "unwrap/exposure.h"

/* A mesh with more triangles than this, most of whose edges are hard, is a flat-shaded scan or CAD
 * file. An island for each face would leave it no texels. */
enum { MOST_FACETS = 2000 };
static const double SAME_NORMAL_COSINE = 0.9998; /* about 1 degree */
static const double FACET_CREASE_COSINE = 0.5;   /* 60 degrees */

/* Every edge is lengthened by this share of the mean (Sharp and Crane, "A Laplacian for Nonmanifold
 * Triangle Meshes", 2020, where it is called mollification). */
static const double ADDED_LENGTH = 1e-3;

/* A fold by one of these angles, in radians, halves the cost of a seam. */
static const double CONCAVE_HALVING = 0.4, CONVEX_HALVING = 0.7;
static const double HIDDEN_COST = 0.3; /* of a seam that no view shows */
static const double QUAD_DIAGONAL_COST = 4;

/* Copies the parts' corners in order. Vertices are welded within a part, but not across parts. */
static bool gather(const unwrap_part *parts, size_t count, mesh *all, veneer_error *error) {
    size_t vertex_count = 0, index_count = 0;
    for (size_t i = 0; i < count; i++) {
        vertex_count += parts[i].triangles->vertex_count;
        index_count += parts[i].triangles->index_count;
    }
    if (vertex_count > INT32_MAX || index_count > INT32_MAX)
        return fail_system(error, "out of memory for unwrapping %zu triangles", index_count / 3);
    *all = (mesh){.indices = memory_try(index_count, sizeof *all->indices, error),
                  .positions = memory_try(vertex_count, sizeof *all->positions, error),
                  .rows = memory_try(vertex_count, sizeof *all->rows, error)};
    if (!all->indices || !all->positions || !all->rows)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const mesh *own = parts[i].triangles;
        affine placed = parts[i].world_from_local ? *parts[i].world_from_local : AFFINE_IDENTITY;
        for (uint32_t corner = 0; corner < own->index_count; corner++)
            all->indices[all->index_count++] = all->vertex_count + own->indices[corner];
        for (uint32_t vertex = 0; vertex < own->vertex_count; vertex++) {
            float *position = all->positions[all->vertex_count];
            affine_apply(&placed, own->positions[vertex], 1, position);
            if (!isfinite((double)position[0] + position[1] + position[2]))
                memset(position, 0, sizeof *all->positions);
            all->rows[all->vertex_count++] = i;
        }
    }
    return mesh_weld(all, error);
}

/* The cosine between the normals on the two sides of an edge, at the end where they differ more. */
static double normal_agreement(const mesh *own, uint32_t corner, uint32_t opposite) {
    float(*normals)[3] = own->normals;
    const uint32_t *indices = own->indices;
    return lesser(vector_dot(vector_load(normals[indices[corner]]),
                             vector_load(normals[indices[corner_next(opposite)]])),
                  vector_dot(vector_load(normals[indices[corner_next(corner)]]),
                             vector_load(normals[indices[opposite]])));
}

/* `opposites` are those of the part's corners, whose numbers begin at `first`. */
static void cut_hard_edges(const mesh *own, uint32_t first, uint32_t *opposites) {
    size_t hard_count = 0;
    for (uint32_t corner = 0; corner < own->index_count; corner++)
        hard_count += opposites[corner] != NO_CORNER &&
                      normal_agreement(own, corner, opposites[corner] - first) < SAME_NORMAL_COSINE;
    bool faceted = own->index_count / 3 > MOST_FACETS && hard_count > own->index_count / 3;
    for (uint32_t corner = 0; corner < own->index_count; corner++)
        if (opposites[corner] != NO_CORNER &&
            normal_agreement(own, corner, opposites[corner] - first) <
                (faceted ? FACET_CREASE_COSINE : SAME_NORMAL_COSINE))
            opposites[corner] = NO_CORNER;
}

static vector edge_of(const surface *whole, uint32_t corner) {
    const mesh *welded = &whole->welded;
    return vector_between(welded->positions[welded->indices[corner]],
                          welded->positions[welded->indices[corner_next(corner)]]);
}

void surface_triangle_shape(const surface *whole, uint32_t triangle, point2 corners[3]) {
    const double *sides = whole->lengths + 3 * (size_t)triangle;
    double x = (sides[0] * sides[0] + sides[2] * sides[2] - sides[1] * sides[1]) / (2 * sides[0]);
    corners[0] = (point2){0, 0};
    corners[1] = (point2){sides[0], 0};
    corners[2] = (point2){x, 2 * whole->areas[triangle] / sides[0]};
}

static void measure_triangles(surface *whole) {
    uint32_t corner_count = whole->welded.index_count;
    double total = 0;
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        vector edge = edge_of(whole, corner);
        total += whole->lengths[corner] = vector_length(edge);
    }
    for (uint32_t triangle = 0; triangle < whole->triangle_count; triangle++) {
        uint32_t first = 3 * triangle;
        if (triangle_is_collapsed(whole->welded.indices + first))
            continue;
        double *sides = whole->lengths + first;
        for (int i = 0; i < 3; i++)
            sides[i] += ADDED_LENGTH * total / corner_count;
        double half = (sides[0] + sides[1] + sides[2]) / 2; /* for Heron's formula */
        whole->area += whole->areas[triangle] =
            sqrt(half * (half - sides[0]) * (half - sides[1]) * (half - sides[2]));
        vector_store(vector_unit(vector_cross(edge_of(whole, first), edge_of(whole, first + 1))),
                     whole->normals[triangle]);
    }
}

static double seam_cost(const surface *whole, const float *exposures, uint32_t corner) {
    uint32_t opposite = whole->opposites[corner];
    vector normal = vector_load(whole->normals[corner / 3]);
    vector beyond = vector_load(whole->normals[opposite / 3]);
    bool convex = vector_dot(vector_cross(normal, beyond), edge_of(whole, corner)) > 0;
    double fold = vector_angle(normal, beyond) / (convex ? CONVEX_HALVING : CONCAVE_HALVING);
    const uint32_t *indices = whole->welded.indices;
    double exposure = (exposures[indices[corner]] + exposures[indices[opposite]]) / 2;
    return whole->lengths[corner] / sqrt(whole->area) *
           (HIDDEN_COST + (1 - HIDDEN_COST) * exposure) / (1 + fold);
}

static bool price_seams(const unwrap_part *parts, size_t count, surface *whole,
                        veneer_error *error) {
    float *exposures = exposure_measure(&whole->welded, error);
    if (!exposures)
        return false;
    for (uint32_t i = 0, first = 0; i < count; first += parts[i++].triangles->index_count) {
        const mesh *own = parts[i].triangles;
        for (uint32_t corner = first; corner < first + own->index_count; corner++) {
            uint32_t opposite = whole->opposites[corner];
            if (opposite == NO_CORNER || opposite < corner)
                continue;
            bool diagonal =
                own->quads && own->quads[(corner - first) / 3] && opposite / 3 == corner / 3 + 1;
            whole->seam_costs[corner] = whole->seam_costs[opposite] =
                (float)(seam_cost(whole, exposures, corner) * (diagonal ? QUAD_DIAGONAL_COST : 1));
        }
    }
    free(exposures);
    return true;
}

bool surface_create(const unwrap_part *parts, size_t count, surface *made, veneer_error *error) {
    *made = (surface){0};
    if (!gather(parts, count, &made->welded, error))
        return false;
    uint32_t corner_count = made->welded.index_count;
    made->triangle_count = corner_count / 3;
    made->opposites = adjacency_find(&made->welded, error);
    made->lengths = memory_try(corner_count, sizeof *made->lengths, error);
    made->seam_costs = memory_try(corner_count, sizeof *made->seam_costs, error);
    made->areas = memory_try(made->triangle_count, sizeof *made->areas, error);
    made->normals = memory_try(made->triangle_count, sizeof *made->normals, error);
    if (!made->opposites || !made->lengths || !made->seam_costs || !made->areas || !made->normals)
        return false;
    /* A flipped triangle cannot lie beside its neighbour with both facing up. */
    const uint32_t *indices = made->welded.indices;
    for (uint32_t corner = 0; corner < corner_count; corner++)
        if (made->opposites[corner] != NO_CORNER &&
            indices[made->opposites[corner]] == indices[corner])
            made->opposites[corner] = NO_CORNER;
    for (uint32_t i = 0, first = 0; i < count; first += parts[i++].triangles->index_count)
        if (parts[i].triangles->normals)
            cut_hard_edges(parts[i].triangles, first, made->opposites + first);
    measure_triangles(made);
    return price_seams(parts, count, made, error);
}

void surface_free(surface *whole) {
    mesh_free(&whole->welded);
    free(whole->opposites);
    free(whole->lengths);
    free(whole->seam_costs);
    free(whole->areas);
    free(whole->normals);
    *whole = (surface){0};
}
