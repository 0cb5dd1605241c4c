#include "render/shadow_atlas.h"

#include "render/object_pass.h"
#include "render/uniform_blocks.h"

#include <string.h>

/* The error that a simplified mesh may have, in texels. It must stay well within the normal offset
 * of shaders/host/shadows.glsl, or a surface would be shadowed by its own LOD. */
static const float MAX_LOD_ERROR = 0.25f;

void shadow_atlas_forget(shadow_atlas *atlas) {
    memset(atlas->views, 0, sizeof atlas->views);
    atlas->dependencies = 0;
}

static bool send_views(shadow_atlas *atlas, const atlas_request *wanted, projection *projections,
                       veneer_error *error) {
    view_block blocks[MAX_TILES];
    for (int i = 0; i < wanted->count; i++) {
        projections[i] = light_view_project(&wanted->views[i], wanted->tile_size);
        blocks[i] = view_block_of(&projections[i]);
    }
    return gpu_buffer_replace(&atlas->view_blocks, blocks, (size_t)wanted->count * sizeof *blocks,
                              "shadows", error);
}

static bool draw_tile(const frame *current, shadow_atlas *atlas, const atlas_request *wanted,
                      int index, const projection *seen, bool is_clear, veneer_error *error) {
    int size = wanted->tile_size;
    const int rectangle[] = {index % wanted->columns * size, index / wanted->columns * size, size,
                             size};
    if (!is_clear)
        gpu_target_clear_part(&atlas->target, rectangle);
    gpu_viewport(rectangle);
    const light_view *light = &wanted->views[index];
    float texel = fmaxf(light->size[0], light->size[1]) / (float)size;
    object_pass casters = {
        .writes = output_get(OUTPUT_SHADOW_DEPTH),
        .seen = seen,
        .view_blocks = &atlas->view_blocks,
        .view_index = (size_t)index,
        .list = &current->gpu->shadows.casters,
        .max_lod_error = seen->view.orthographic ? MAX_LOD_ERROR * texel : 0,
    };
    bool drawn = object_pass_run(current, &casters, error);
    atlas->views[index] = drawn ? *light : (light_view){0};
    atlas->dependencies |= casters.dependencies;
    atlas->tiles_drawn++;
    return drawn;
}

static bool draw_outdated_tiles(const frame *current, shadow_atlas *atlas,
                                const atlas_request *wanted, veneer_error *error) {
    int outdated[MAX_TILES], count = 0;
    for (int i = 0; i < wanted->count; i++)
        if (!SAME_BYTES(atlas->views[i], wanted->views[i]))
            outdated[count++] = i;
    if (!count)
        return true;
    projection projections[MAX_TILES];
    if (!send_views(atlas, wanted, projections, error))
        return false;
    gpu_target_bind(&atlas->target);
    bool all = count == wanted->count;
    if (all) {
        shadow_atlas_forget(atlas);
        gpu_target_clear(&atlas->target, (float[4]){0});
    }
    for (int i = 0; i < count; i++)
        if (!draw_tile(current, atlas, wanted, outdated[i], &projections[outdated[i]], all, error))
            return false;
    return true;
}

bool shadow_atlas_draw(const frame *current, shadow_atlas *atlas, const atlas_request *wanted,
                       veneer_error *error) {
    int rows = (wanted->count + wanted->columns - 1) / wanted->columns;
    const gpu_target_desc desc = {wanted->columns * wanted->tile_size, rows * wanted->tile_size,
                                  .depth_format = GPU_DEPTH32F};
    caster_inputs inputs = caster_inputs_of(current->scene, current->wanted, &current->camera.view);
    if (!SAME_BYTES(desc, atlas->target.desc) ||
        atlas->casters_version != current->scene->versions.casters ||
        atlas->dependencies & caster_inputs_compare(&inputs, &atlas->inputs))
        shadow_atlas_forget(atlas);
    atlas->casters_version = current->scene->versions.casters;
    atlas->inputs = inputs;
    if (!gpu_target_ensure(&atlas->target, &desc, error) ||
        !draw_outdated_tiles(current, atlas, wanted, error))
        return false;
    /* A caster that moves with the time animates the picture, even from outside the frustum. */
    current->own->stats.animated |= (atlas->dependencies & DEPENDS_ON_TIME) != 0;
    return true;
}

void shadow_atlas_destroy(shadow_atlas *atlas) {
    gpu_target_destroy(&atlas->target);
    gpu_buffer_destroy(&atlas->view_blocks);
}
