#include "bake/cage.h"

#include "bake/rays.h"
#include "bake/smooth.h"
#include "base/table.h"

/* The originals come first in the list, and only they are baked. */
static size_t count_corners(const part_list *list) {
    bool has_copies = list->original_count < list->parts.count;
    return 3 * (size_t)(has_copies ? list->parts.items[list->original_count].first_triangle
                                   : list->triangle_count);
}

static void list_corners(const part_list *list, float (*positions)[3]) {
    for (size_t i = 0; i < list->original_count; i++) {
        const placed_part *part = &list->parts.items[i];
        for (uint32_t corner = 0; corner < part->triangles->index_count; corner++)
            memcpy(*positions++, part->positions[part->triangles->indices[corner]],
                   sizeof(float[3]));
    }
}

/* The parts of one node are smoothed together, since only their materials divide them. */
static bool smooth_nodes(const part_list *lows, cage *made, veneer_error *error) {
    const placed_part *parts = lows->parts.items;
    for (size_t first = 0, end = 0; first < lows->original_count; first = end) {
        ARRAY(bool) quads = {0};
        for (; end < lows->original_count && parts[end].node == parts[first].node; end++)
            for (uint32_t i = 0; i < part_triangle_count(&parts[end]); i++)
                *ARRAY_PUSH(quads) = parts[end].triangles->quads && parts[end].triangles->quads[i];
        uint32_t count = 3 * (uint32_t)quads.count;
        size_t start = 3 * (size_t)parts[first].first_triangle;
        float(*outward)[3] = made->outward + start;
        bool smoothed = smooth_normals(made->positions + start, count, quads.items, outward, error);
        free(quads.items);
        if (!smoothed)
            return false;
        for (uint32_t i = 0; parts[first].mirrored && i < count; i++)
            vector_store(vector_scale(vector_load(outward[i]), -1), outward[i]);
    }
    return true;
}

bool cage_build(const part_list *lows, cage *made, veneer_error *error) {
    size_t count = count_corners(lows);
    *made = (cage){memory_try(count, sizeof(float[3]), error),
                   memory_try(count, sizeof(float[3]), error), count};
    if (!made->positions || !made->outward)
        return false;
    list_corners(lows, made->positions);
    return smooth_nodes(lows, made, error);
}

/* Whether the given corners are the low-poly's, in the same order: nearly all that meet on the
 * low-poly meet on the cage too, and most lie outside the low-poly. */
static bool corresponds(const cage *built, float (*given)[3]) {
    table firsts = {0};
    size_t parted = 0, inside = 0;
    for (size_t i = 0; i < built->corner_count; i++) {
        const float *position = built->positions[i];
        size_t first = table_put(&firsts, position, sizeof(float[3]), i);
        parted += !vector_is_zero(vector_between(given[first], given[i]));
        inside +=
            vector_dot(vector_between(position, given[i]), vector_load(built->outward[i])) < 0;
    }
    table_free(&firsts);
    return parted * 50 <= built->corner_count && inside * 10 <= built->corner_count;
}

/* Fits a cage whose triangles are not the low-poly's, by a ray from each corner. */
static bool project(cage *built, const part_list *given, veneer_error *error) {
    ray_scene *scene = ray_scene_create(given, error);
    if (!scene)
        return false;
    size_t outside = 0;
    for (size_t i = 0; i < built->corner_count; i++) {
        ray out = {vector_load(built->positions[i]), vector_load(built->outward[i]), INFINITY};
        ray_hit hit = ray_trace(scene, GROUP_ANY, out);
        outside += !hit.part;
        vector_store(vector_scale(out.direction, hit.part ? hit.distance : 0), built->outward[i]);
    }
    ray_scene_free(scene);
    return outside * 4 <= built->corner_count ||
           fail(error, "does not enclose the low-poly: %.0f%% of its corners lie outside",
                100.0 * (double)outside / (double)built->corner_count);
}

bool cage_fit(cage *built, const model *outer, const model *low, veneer_error *error) {
    part_list given = {0};
    bool fitted = parts_place(outer, low, &given, error);
    size_t count = fitted ? count_corners(&given) : 0;
    float(*corners)[3] = fitted ? memory_try(count, sizeof *corners, error) : NULL;
    fitted = corners != NULL;
    if (fitted)
        list_corners(&given, corners);
    if (fitted && count == built->corner_count && corresponds(built, corners)) {
        for (size_t i = 0; i < count; i++) {
            vector offset = vector_between(built->positions[i], corners[i]);
            /* A corner that was not moved keeps its direction. */
            vector_store(vector_add(offset, vector_load(built->outward[i]), 1e-7 * given.diagonal),
                         built->outward[i]);
        }
    } else {
        fitted = fitted && project(built, &given, error);
    }
    free(corners);
    parts_free(&given);
    return fitted;
}

void cage_free(cage *built) {
    free(built->positions);
    free(built->outward);
    *built = (cage){0};
}
