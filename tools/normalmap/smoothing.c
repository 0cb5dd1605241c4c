#include "normalmap/smoothing.h"

#include "base/forest.h"

/* The cosine of 55 degrees: more than between the sides of a 7-sided cylinder. */
static const double COS_STEEP_EDGE = 0.574;

/* Each corner gets the sum of `weighted` over the corners that smooth edges join it to. */
static void average_corners(const atlas *layout, const float (*weighted)[3], double least_cosine,
                            uint32_t *parents, float (*normals)[3]) {
    uint32_t corner_count = (uint32_t)(3 * layout->facet_count);
    forest_begin(parents, corner_count);
    for (size_t i = 0; i < layout->edges.count; i++) {
        const shared_edge *edge = &layout->edges.items[i];
        vector first = vector_load(weighted[3 * edge->facets[0]]);
        vector second = vector_load(weighted[3 * edge->facets[1]]);
        if (vector_dot(first, second) <
            least_cosine * sqrt(vector_dot(first, first) * vector_dot(second, second)))
            continue;
        for (int end = 0; end < 2; end++)
            forest_join(parents, 3 * edge->facets[0] + edge->ends[0][end],
                        3 * edge->facets[1] + edge->ends[1][end]);
    }
    for (uint32_t corner = 0; corner < corner_count; corner++)
        for (int axis = 0; axis < 3; axis++)
            normals[forest_root(parents, corner)][axis] += weighted[corner][axis];
    for (uint32_t corner = 0; corner < corner_count; corner++)
        memmove(normals[corner], normals[forest_root(parents, corner)], sizeof *normals);
}

/* Each facet's normal, scaled by the facet's angle at each of its corners. */
static void weigh_by_angle(const atlas *layout, float (*weighted)[3]) {
    for (size_t i = 0; i < layout->facet_count; i++) {
        const float(*at)[3] = layout->facets[i].positions;
        vector normal = facet_normal(&layout->facets[i]);
        for (int corner = 0; corner < 3; corner++) {
            double angle = vector_angle(vector_between(at[corner], at[(corner + 1) % 3]),
                                        vector_between(at[corner], at[(corner + 2) % 3]));
            vector_store(vector_scale(normal, angle), weighted[3 * i + (size_t)corner]);
        }
    }
}

bool other_normals_make(const atlas *layout, other_normals *made, veneer_error *error) {
    size_t corner_count = 3 * layout->facet_count;
    *made = (other_normals){layout, memory_try(corner_count, sizeof *made->smooth, error),
                            memory_try(corner_count, sizeof *made->by_angle, error)};
    float(*weighted)[3] = memory_try(corner_count, sizeof *weighted, error);
    uint32_t *parents = memory_try(corner_count, sizeof *parents, error);
    bool allocated = made->smooth && made->by_angle && weighted && parents;
    if (allocated) {
        weigh_by_angle(layout, weighted);
        average_corners(layout, (const float(*)[3])weighted, -2, parents, made->smooth);
        average_corners(layout, (const float(*)[3])weighted, COS_STEEP_EDGE, parents,
                        made->by_angle);
    }
    free(weighted);
    free(parents);
    return allocated;
}

void other_normals_free(other_normals *normals) {
    free(normals->smooth);
    free(normals->by_angle);
    *normals = (other_normals){0};
}

void facet_frames_make(const other_normals *normals, const facet *triangle, facet_frames *made) {
    const float(*at)[3] = triangle->positions, (*uv)[2] = triangle->corners;
    double sign = triangle->mirrored ? -1 : 1;
    vector along_u =
        vector_add(vector_scale(vector_between(at[0], at[1]), sign * (uv[0][1] - uv[2][1])),
                   vector_between(at[0], at[2]), sign * (uv[1][1] - uv[0][1]));
    size_t first = 3 * (size_t)(triangle - normals->layout->facets);
    vector face = facet_normal(triangle);
    made->triangle = triangle;
    for (size_t corner = 0; corner < 3; corner++) {
        const vector choices[NORMAL_SET_COUNT] = {
            [NORMALS_SMOOTH] = vector_unit(vector_load(normals->smooth[first + corner])),
            [NORMALS_BY_ANGLE] = vector_unit(vector_load(normals->by_angle[first + corner])),
            [NORMALS_FLAT] = face};
        for (normal_set set = NORMALS_SMOOTH; set < NORMAL_SET_COUNT; set++) {
            vector_store(choices[set], made->normals[set][corner]);
            vector_store(vector_unit(vector_across(along_u, choices[set])),
                         made->tangents[set][corner]);
        }
    }
}

frame facet_frames_at(const facet_frames *frames, normal_set set, const double weights[3]) {
    if (set == NORMALS_OWN)
        return facet_frame(frames->triangle, weights, BASIS_FILE);
    frame made = {.tangent = weights_blend(weights, frames->tangents[set]),
                  .normal = weights_blend(weights, frames->normals[set])};
    made.bitangent =
        vector_scale(vector_cross(made.normal, made.tangent), frames->triangle->mirrored ? -1 : 1);
    return made;
}
