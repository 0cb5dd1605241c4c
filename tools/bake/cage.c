#include "bake/cage.h"

#include "atlas/smooth.h"
#include "bake/rays.h"
#include "base/table.h"

static size_t count_corners(const part_list *list) {
    size_t count = 0;
    for (size_t i = 0; i < list->parts.count; i++)
        count += list->parts.items[i].triangles->index_count;
    return count;
}

static void list_corners(const part_list *list, float (*positions)[3]) {
    for (size_t i = 0; i < list->parts.count; i++) {
        const placed_part *part = &list->parts.items[i];
        for (uint32_t corner = 0; corner < part->triangles->index_count; corner++)
            vector_store(part_position(part, part->triangles->indices[corner]), *positions++);
    }
}

/* The parts of one node are one surface, cut only by its materials. */
static bool smooth_nodes(const part_list *lows, cage *made, veneer_error *error) {
    const placed_part *parts = lows->parts.items;
    for (size_t first = 0, end = 0; first < lows->parts.count; first = end) {
        ARRAY(bool) quads = {0};
        for (; end < lows->parts.count && parts[end].node == parts[first].node; end++)
            for (uint32_t i = 0; i < parts[end].triangles->index_count / 3; i++)
                *ARRAY_PUSH(quads) = parts[end].triangles->quads && parts[end].triangles->quads[i];
        uint32_t count = 3 * (uint32_t)quads.count;
        float(*outward)[3] = made->parts[first].outward;
        bool smoothed =
            smooth_normals(made->parts[first].positions, count, quads.items, outward, error);
        free(quads.items);
        if (!smoothed)
            return false;
        for (uint32_t i = 0; affine_determinant(&parts[first].world_from_local) < 0 && i < count;
             i++)
            vector_store(vector_scale(vector_load(outward[i]), -1), outward[i]);
    }
    return true;
}

bool cage_build(const part_list *lows, cage *made, veneer_error *error) {
    size_t count = count_corners(lows);
    *made = (cage){memory_take(lows->parts.count, sizeof *made->parts), count};
    cage_part *parts = made->parts;
    parts[0] = (cage_part){memory_try(count, sizeof(float[3]), error),
                           memory_try(count, sizeof(float[3]), error)};
    if (!parts[0].positions || !parts[0].outward)
        return false;
    for (size_t i = 1; i < lows->parts.count; i++) {
        uint32_t before = lows->parts.items[i - 1].triangles->index_count;
        parts[i] = (cage_part){parts[i - 1].positions + before, parts[i - 1].outward + before};
    }
    list_corners(lows, parts[0].positions);
    return smooth_nodes(lows, made, error);
}

/* Whether corners that meet on the low-poly meet on the cage too, and lie outside it on the whole.
 */
static bool corresponds(const cage *built, float (*shell)[3]) {
    table firsts = {0};
    size_t parted = 0, inside = 0;
    for (size_t i = 0; i < built->corner_count; i++) {
        const float *position = built->parts[0].positions[i];
        size_t first = table_put(&firsts, position, sizeof(float[3]), i);
        parted += !vector_is_zero(vector_between(shell[first], shell[i]));
        inside += vector_dot(vector_between(position, shell[i]),
                             vector_load(built->parts[0].outward[i])) < 0;
    }
    table_free(&firsts);
    return parted * 50 <= built->corner_count && inside * 10 <= built->corner_count;
}

/* For a cage whose triangles are in another order, or are others altogether. */
static bool project(cage *built, const part_list *shells, veneer_error *error) {
    ray_scene *scene = ray_scene_create(shells, error);
    size_t outside = 0;
    for (size_t i = 0; scene && i < built->corner_count; i++) {
        float *outward = built->parts[0].outward[i];
        ray out = {vector_load(built->parts[0].positions[i]), vector_load(outward), INFINITY, 0};
        ray_hit hit = ray_trace(scene, out);
        outside += !hit.part;
        vector_store(vector_scale(out.direction, hit.part ? hit.distance : 0), outward);
    }
    ray_scene_free(scene);
    return scene && (outside * 4 <= built->corner_count ||
                     fail(error, "does not enclose the low-poly: %.0f%% of its corners lie outside",
                          100.0 * (double)outside / (double)built->corner_count));
}

bool cage_fit(cage *built, const model *shell, const model *low, veneer_error *error) {
    part_list shells = {0};
    parts_place(shell, low, &shells);
    size_t count = count_corners(&shells);
    float(*corners)[3] = memory_try(count, sizeof *corners, error);
    bool fitted = corners != NULL;
    if (fitted)
        list_corners(&shells, corners);
    if (fitted && count == built->corner_count && corresponds(built, corners)) {
        cage_part all = built->parts[0];
        for (size_t i = 0; i < count; i++) {
            vector way = vector_between(all.positions[i], corners[i]);
            /* A corner that was not moved keeps its direction. */
            vector_store(vector_add(way, vector_load(all.outward[i]), 1e-7 * shells.diagonal),
                         all.outward[i]);
        }
    } else {
        fitted = fitted && project(built, &shells, error);
    }
    free(corners);
    free(shells.parts.items);
    return fitted;
}

void cage_free(cage *built) {
    if (built->parts) {
        free(built->parts[0].positions);
        free(built->parts[0].outward);
    }
    free(built->parts);
    *built = (cage){0};
}
