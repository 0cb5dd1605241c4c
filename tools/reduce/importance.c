/* An error counts for little where no view from outside shows it. It counts for more where the
 * normals change quickly: seen at a slant, a surface that is out of place shifts its normal map
 * sideways, and that shows only where the map has detail. */
#include "reduce/importance.h"

#include "unwrap/exposure.h"

static const double HIDDEN_IMPORTANCE = 0.05;
/* The bending at a vertex is a multiple of the mesh's mean, and is held between these. */
static const double LEAST_BENDING = 0.3, MOST_BENDING = 8;

typedef struct bending {
    double sum; /* of each edge's length times the angle between its triangles */
    double area;
} bending;

static bending sum_bending(const mesh *shape, const uint32_t *opposites, bending *at_vertices) {
    bending whole = {0};
    for (uint32_t triangle = 0; triangle < shape->index_count / 3; triangle++) {
        vector own = triangle_area_vector(shape, triangle);
        for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
            bending *start = &at_vertices[shape->indices[corner]];
            start->area += vector_length(own) / 3;
            if (opposites[corner] == NO_CORNER || opposites[corner] < corner)
                continue;
            vector edge = vector_minus(corner_position(shape, corner_next(corner)),
                                       corner_position(shape, corner));
            double bend = vector_length(edge) *
                          vector_angle(own, triangle_area_vector(shape, opposites[corner] / 3));
            start->sum += bend / 2;
            at_vertices[shape->indices[corner_next(corner)]].sum += bend / 2;
            whole.sum += bend;
        }
        whole.area += vector_length(own);
    }
    return whole;
}

float *importance_measure(const mesh *shape, veneer_error *error) {
    uint32_t *opposites = adjacency_find(shape, error);
    bending *at_vertices = memory_try(shape->vertex_count, sizeof *at_vertices, error);
    float *importances = opposites && at_vertices ? exposure_measure(shape, error) : NULL;
    bending whole = importances ? sum_bending(shape, opposites, at_vertices) : (bending){0};
    for (uint32_t vertex = 0; importances && vertex < shape->vertex_count; vertex++) {
        double expected = whole.sum * at_vertices[vertex].area / whole.area;
        double relative = expected > 0 ? at_vertices[vertex].sum / expected : 0;
        importances[vertex] = (float)((HIDDEN_IMPORTANCE + importances[vertex]) *
                                      sqrt(lesser(LEAST_BENDING + relative, MOST_BENDING)));
    }
    free(opposites);
    free(at_vertices);
    return importances;
}
