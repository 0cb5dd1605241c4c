#include "normalmap/reference_audit.h"

#include "base/parallel.h"

/* One ray is traced for each block of texels. Only a block where that ray finds something is traced
 * in full. */
enum { BLOCK_SIDE = 4 };

/* In diagonals of the low-poly. A piece that is larger or higher is an object of its own, which no
 * normal map could stand for. */
static const double MAX_DETAIL_SIZE = 0.25, MAX_DETAIL_HEIGHT = 0.25;

typedef struct audit {
    const projection *rig;
    const atlas *layout;
    const uint32_t *parts;
    const bool *reached;
    map_reference *reference;
} audit;

static bool is_left_out(const audit *work, uint32_t number) {
    return !work->reached[number] &&
           work->rig->shells.items[number].size < MAX_DETAIL_SIZE * work->rig->lows.diagonal;
}

/* The object-space normal of a piece that was left out and that lies over this texel, or zero. */
static vector look_down(const audit *work, int x, int y) {
    const projection *rig = work->rig;
    const facet *owner = atlas_owner(work->layout, x, y);
    if (!owner)
        return (vector){0};
    const placed_part *low = &rig->lows.parts.items[work->parts[owner->part]];
    double weights[3], start = MAX_DETAIL_HEIGHT * rig->lows.diagonal;
    atlas_weights(work->layout, owner, x, y, weights);
    vector corners[3], up = vector_unit(part_face_normal(low, owner->triangle));
    part_corners(low, owner->triangle, corners);
    vector position = triangle_point(corners, weights);
    ray_hit hit = ray_trace(rig->pair.high_scene, low->group,
                            (ray){vector_add(position, up, start), vector_scale(up, -1), start});
    if (!hit.part || !hit.front ||
        !is_left_out(work, shell_number(&rig->shells, hit.part, hit.triangle)))
        return (vector){0};
    /* If some other place on the low-poly is clearly nearer, the piece belongs there. */
    double height = start - hit.distance;
    nearest_query nearer = {
        .point = vector_add(position, up, height), .radius = 0.9 * height, .facing = up};
    if (ray_scene_nearest(rig->pair.low_scene, hit.part->group, nearer).part)
        return (vector){0};
    vector normal = {0};
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = hit.part->triangles->indices[3 * (size_t)hit.triangle + i];
        normal = vector_add(normal, vector_load(hit.part->normals[vertex]), hit.weights[i]);
    }
    return part_normal_to_local(low, normal);
}

static void audit_block(const audit *work, int left, int top) {
    for (int y = top; y < top + BLOCK_SIDE && y < work->layout->height; y++) {
        for (int x = left; x < left + BLOCK_SIDE && x < work->layout->width; x++) {
            vector normal = look_down(work, x, y);
            if (vector_is_zero(normal))
                continue;
            float rgba[4] = {0};
            encoding_encode(normal, rgba);
            image_set(&work->reference->normals, x, y, rgba);
            work->reference->unbaked[(size_t)y * (size_t)work->layout->width + (size_t)x] = true;
        }
    }
}

static void audit_row(void *shared, size_t row) {
    const audit *work = shared;
    int top = (int)row * BLOCK_SIDE;
    for (int left = 0; left < work->layout->width; left += BLOCK_SIDE)
        if (!vector_is_zero(look_down(work, left + BLOCK_SIDE / 2, top + BLOCK_SIDE / 2)))
            audit_block(work, left, top);
}

bool reference_audit(const projection *rig, const atlas *layout, const uint32_t *parts,
                     const bool *reached, map_reference *reference, veneer_error *error) {
    audit work = {rig, layout, parts, reached, reference};
    bool has_work = false;
    for (uint32_t number = 0; number < rig->shells.count; number++)
        has_work |= is_left_out(&work, number);
    if (!has_work)
        return true;
    reference->unbaked = memory_try((size_t)layout->width, (size_t)layout->height, error);
    if (!reference->unbaked)
        return false;
    parallel_for((size_t)(layout->height - 1) / BLOCK_SIDE + 1, audit_row, &work);
    return true;
}
