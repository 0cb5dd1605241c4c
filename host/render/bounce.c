#include "render/bounce.h"

#include "render/shadow_atlas.h"
#include "render/shadow_maps.h"
#include "render/sky_views.h"
#include "shader/bindings.h"

/* As in shaders/host/bounce_layout.glsl. */
enum { TILE_SIZE = 128, LAYERS = 16, WORDS_A_TEXEL = 1 + 2 * LAYERS };

static bool clear(bounce_buffers *bounce, size_t which, veneer_error *error) {
    size_t size = sizeof(uint32_t) * WORDS_A_TEXEL * SKY_GROUP_VIEWS * TILE_SIZE * TILE_SIZE;
    gpu_buffer *words = &bounce->words[which];
    if (!words->size) {
        if (!gpu_buffer_reserve(words, size, GPU_RARELY_WRITTEN, "bounced light", error))
            return false;
        bounce->texels[which] = gpu_texture_of_buffer(words, GPU_R32UI);
    }
    gpu_buffer_clear(words);
    return true;
}

bool bounce_draw(const frame *current, veneer_error *error) {
    bounce_buffers *bounce = &current->own->bounce;
    size_t own = current->set % 2, before = 1 - own;
    if (!clear(bounce, own, error) || (current->set == 1 && !clear(bounce, before, error)))
        return false;
    /* The last set's views are still in the atlas, unless another viewport was drawn since. */
    if (!sky_views_draw(current, current->set - 1, error))
        return false;
    shadow_maps_bind(current);
    sky_views_bind(current, 0, 1);
    gpu_texture_bind(UNIT_BOUNCE, bounce->texels[before], (gpu_sampler){0});
    gpu_buffer_bind_storage(&bounce->words[own], BLOCK_SKY);

    light_view views[SKY_GROUP_VIEWS];
    sky_views_plan_first_group(current, views);
    const atlas_request wanted = {.views = views,
                                  .count = SKY_GROUP_VIEWS,
                                  .tile_size = TILE_SIZE,
                                  .columns = SKY_COLUMNS,
                                  .writes = output_get(OUTPUT_BOUNCE),
                                  .seen_from_behind = true};
    shadow_atlas *atlas = &current->gpu->shadows.bounce;
    shadow_atlas_forget(atlas);
    if (!shadow_atlas_draw(current, atlas, &wanted, error))
        return false;
    gpu_buffer_await_shaders();
    return true;
}

gpu_texture bounce_texels(const frame *current) {
    return current->own->bounce.texels[current->set % 2];
}
