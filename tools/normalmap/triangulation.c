#include "normalmap/triangulation.h"

#include "normalmap/area.h"

/* Each facet is sampled on a triangular grid with this many rows. */
enum { QUAD_SAMPLES = 5 };

static const double MAX_DEGREES = 25;

/* Gives the two facets of the quad around an edge: first as the quad is split, and then as it would
 * be along its other diagonal. Returns false if the quad is not convex on the map. */
static bool split_quad(const atlas *layout, const shared_edge *edge, facet splits[2][2]) {
    for (int side = 0; side < 2; side++)
        splits[0][side] = splits[1][side] = layout->facets[edge->facets[side]];
    for (int side = 0; side < 2; side++) {
        const facet *other = &splits[0][!side];
        facet *resplit = &splits[1][side];
        int to = edge->ends[side][side], from = 3 - edge->ends[!side][0] - edge->ends[!side][1];
        memcpy(resplit->positions[to], other->positions[from], sizeof resplit->positions[to]);
        memcpy(resplit->normals[to], other->normals[from], sizeof resplit->normals[to]);
        memcpy(resplit->corners[to], other->corners[from], sizeof resplit->corners[to]);
        memcpy(resplit->tangents[TANGENTS_AUTO][to], other->tangents[TANGENTS_AUTO][from],
               sizeof(float[4]));
        if (facet_double_area(resplit) * facet_double_area(other) <= 0)
            return false;
    }
    return true;
}

/* The reference's normal at a point of the model that lies on one of two facets. */
static vector truth_at(const map_reading *map, const map_reference *reference,
                       const facet facets[2], vector point) {
    double best = -INFINITY, place[2] = {0};
    for (const facet *each = facets; each < facets + 2; each++) {
        vector normal = facet_normal(each), corners[3];
        double weights[3], sum = 0;
        for (int i = 0; i < 3; i++)
            corners[i] = vector_add(vector_load(each->positions[i]), point, -1);
        for (int i = 0; i < 3; i++)
            sum += weights[i] =
                vector_dot(vector_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]), normal);
        double depth = fmin(weights[0], fmin(weights[1], weights[2])) / sum;
        for (int axis = 0; depth > best && depth > -1 && axis < 2; axis++)
            place[axis] =
                (weights[0] * each->corners[0][axis] + weights[1] * each->corners[1][axis] +
                 weights[2] * each->corners[2][axis]) /
                sum;
        best = fmax(best, depth);
    }
    return reference_pair(map, reference, (int)floor(place[0]), (int)floor(place[1])).truth;
}

/* The mean error over a quad, supposing that the map was baked for the facets `baked`. The
 * reference was baked for the facets `own`. */
static double quad_degrees(const map_reading *map, const map_reference *reference, map_flips flips,
                           const facet baked[2], const facet own[2]) {
    double sum = 0, count = 1e-9;
    for (int i = 0; i < 2 * QUAD_SAMPLES * QUAD_SAMPLES; i++) {
        const facet *triangle = &own[i % 2];
        int row = i / 2 / QUAD_SAMPLES, column = i / 2 % QUAD_SAMPLES;
        double weights[3] = {(row + 1 / 3.0) / QUAD_SAMPLES, (column + 1 / 3.0) / QUAD_SAMPLES};
        weights[2] = 1 - weights[0] - weights[1];
        if (weights[2] < 0)
            continue;
        /* The two are compared at a texel's centre, which is where they were baked. */
        double place[2] = {0};
        for (int corner = 0; corner < 3; corner++)
            for (int axis = 0; axis < 2; axis++)
                place[axis] += weights[corner] * triangle->corners[corner][axis];
        texel_pair pair =
            reference_pair(map, reference, (int)floor(place[0]), (int)floor(place[1]));
        for (int side = 0; side < 2; side++) {
            triangle = &baked[side];
            facet_weights(triangle, floor(place[0]) + 0.5, floor(place[1]) + 0.5, weights);
            if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0)
                break;
        }
        vector truth = truth_at(map, reference, own, weights_blend(weights, triangle->positions));
        if (!pair.owner || vector_is_zero(truth))
            continue;
        frame axes = facet_frame(triangle, weights, BASIS_FILE);
        vector mapped = frame_to_object(&axes, flipped(pair.stored, flips));
        sum += fmin(degrees_of(vector_add(mapped, truth, -1)), MAX_DEGREES);
        count++;
    }
    return sum / count;
}

double triangulation_mismatch_share(const map_reading *map, const map_reference *reference,
                                    chart_flips flips) {
    const atlas *layout = map->layout;
    /* A dense mesh has too few texels in a quad to tell, and too many quads to try. */
    const double min_quad_texels = 8, min_degrees = 0.5;
    double resplit = 0, total = atlas_surface_area(layout);
    for (size_t i = 0; i < layout->edges.count; i++) {
        const shared_edge *edge = &layout->edges.items[i];
        facet splits[2][2];
        if (edge->cut || edge->hard ||
            fabs(facet_double_area(&layout->facets[edge->facets[0]])) < min_quad_texels ||
            !split_quad(layout, edge, splits))
            continue;
        map_flips own = flips_of(flips, splits[0][0].chart);
        double degrees = quad_degrees(map, reference, own, splits[0], splits[0]);
        if (degrees > min_degrees &&
            quad_degrees(map, reference, own, splits[1], splits[0]) < 0.6 * degrees)
            resplit += facet_surface_area(&splits[0][0]) + facet_surface_area(&splits[0][1]);
    }
    return total > 0 ? resplit / total : 0;
}
