#include "reduce/commands/maps.h"

#include "atlas/pad.h"
#include "bake/bake.h"
#include "bake/sets.h"
#include "cli/terminal.h"
#include "gltf_write/maps.h"

/* With fewer rays for each texel, occlusion is baked at half the size and blurred a little. That
 * trades its finest detail for a map with little noise. */
enum { LEAST_FULL_SIZE_RAYS = 32 };

typedef struct baking {
    const maps_desc *desc;
    projection rig;
    material_set *materials;
    bake_result full, half;
    int bar;
} baking;

affine maps_world_from_low(const model *source) {
    affine placed = AFFINE_IDENTITY;
    for (int axis = 0; source->recentred && axis < 3; axis++)
        placed.rows[axis][3] = source->nodes[0].parent_from_local.rows[axis][3];
    return placed;
}

static void show_progress(void *user, size_t done, size_t count) {
    progress_update(((const baking *)user)->bar, done, count);
}

/* `pass` has the maps and their settings, and gets the rest here. */
static bool bake_pass(baking *work, const char *label, bake_desc pass, int size,
                      bake_result *result, veneer_error *error) {
    set_layout laid = {0};
    work->bar = progress_begin(label);
    bool done = set_lay_out(&(set_desc){.lows = &work->rig.lows}, &(texture_set){0}, size, size,
                            &laid, error);
    pass.rig = &work->rig;
    pass.layout = &laid.layout;
    pass.parts = laid.parts;
    pass.materials = work->materials;
    pass.shader = work->desc->shader;
    pass.padding = PAD_EVERYWHERE;
    pass.progress = show_progress;
    pass.user = work;
    done = done && bake_maps(&pass, result, error);
    progress_end(work->bar);
    set_layout_free(&laid);
    return done;
}

/* Weighs each texel and its two neighbours by 1, 2 and 1, along `count` texels that are `stride`
 * apart. That reaches no farther than the padding around an island. */
static void blur_line(uint8_t *texels, size_t count, size_t stride) {
    unsigned before = texels[0];
    for (size_t i = 0; i < count; i++) {
        unsigned own = texels[i * stride], after = i + 1 < count ? texels[(i + 1) * stride] : own;
        texels[i * stride] = (uint8_t)((before + 2 * own + after + 2) / 4);
        before = own;
    }
}

static bool bake_half_size_occlusion(baking *work, veneer_error *error) {
    size_t side = (size_t)work->desc->size / 2;
    bake_desc pass = {
        .wanted = {[BAKE_OCCLUSION] = true}, .samples = 1, .rays = 4 * work->desc->rays};
    if (!bake_pass(work, "occlusion", pass, (int)side, &work->half, error))
        return false;
    uint8_t *texels = work->half.maps[BAKE_OCCLUSION].pixels;
    for (size_t row = 0; row < side; row++)
        blur_line(texels + row * side, side, 1);
    for (size_t column = 0; column < side; column++)
        blur_line(texels + column, side, side);
    return true;
}

static bool bake_all(baking *work, veneer_error *error) {
    const maps_desc *desc = work->desc;
    bake_desc pass = {.type = desc->normal_type, .samples = desc->samples, .rays = desc->rays};
    memcpy(pass.wanted, desc->wanted, sizeof pass.wanted);
    pass.wanted[BAKE_OCCLUSION] &= desc->rays >= LEAST_FULL_SIZE_RAYS;
    if (!bake_pass(work, "baking", pass, desc->size, &work->full, error))
        return false;
    if (pass.wanted[BAKE_OCCLUSION])
        return image_change_type(&work->full.maps[BAKE_OCCLUSION], IMAGE_U8, error);
    return !desc->wanted[BAKE_OCCLUSION] || bake_half_size_occlusion(work, error);
}

static bool wear_maps(const baking *work, model_material *material, arena *pool,
                      veneer_error *error) {
    const image *maps[BAKE_MAP_COUNT] = {0};
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        if (work->desc->wanted[map])
            maps[map] = work->full.maps[map].pixels ? &work->full.maps[map] : &work->half.maps[map];
    return gltf_wear_maps(material,
                          &(gltf_maps){.base_color = maps[BAKE_COLOR],
                                       .opacity = maps[BAKE_OPACITY],
                                       .normal = maps[BAKE_NORMAL],
                                       .occlusion = maps[BAKE_OCCLUSION],
                                       .roughness = maps[BAKE_ROUGHNESS],
                                       .metallic = maps[BAKE_METALLIC],
                                       .emissive = maps[BAKE_EMISSIVE],
                                       .placement.wrap = {WRAP_CLAMP, WRAP_CLAMP},
                                       .emissive_strength = (float)work->full.emissive_scale},
                          pool, error);
}

static void find_materials(const baking *work, uint32_t *source_materials) {
    for (uint32_t triangle = 0; triangle < work->desc->low->index_count / 3; triangle++) {
        high_point found;
        project_points(&work->rig, &(low_point){0, triangle, {1.0 / 3, 1.0 / 3, 1.0 / 3}}, 1,
                       &found);
        source_materials[triangle] =
            found.hit.part ? work->desc->source->parts[found.hit.part->number].material
                           : VENEER_NONE;
    }
}

bool maps_bake(const maps_desc *desc, model_material *material, uint32_t *source_materials,
               arena *pool, veneer_error *error) {
    model_part part = {.triangles = *desc->low};
    model_node node = {.parent = VENEER_NONE,
                       .parent_from_local = maps_world_from_low(desc->source),
                       .part_count = 1};
    const model low = {.nodes = &node,
                       .parts = &part,
                       .materials = material,
                       .node_count = 1,
                       .part_count = 1,
                       .material_count = 1,
                       .recentred = desc->source->recentred};
    baking work = {.desc = desc};
    unsigned fields = desc->shader.evaluate ? 0 : bake_material_fields(desc->wanted);
    bool done =
        projection_begin(&(projection_desc){.low = &low, .high = desc->source, .distance = -1},
                         &work.rig, error) &&
        (work.materials = materials_load(desc->source, &work.rig.highs, fields, error)) &&
        bake_all(&work, error) && wear_maps(&work, material, pool, error);
    if (done)
        find_materials(&work, source_materials);
    bake_result_free(&work.full);
    bake_result_free(&work.half);
    materials_free(work.materials);
    projection_free(&work.rig);
    return done;
}
