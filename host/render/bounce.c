#include "render/bounce.h"

#include "render/shadow_atlas.h"
#include "render/sky_views.h"
#include "shader/bindings.h"

#include <string.h>

/* As in shaders/host/bounce_layout.glsl. */
enum { SHRINK = 5, WORDS_A_TEXEL = 1 + 32 };

bool bounce_draw(const frame *current, veneer_error *error) {
    bounce_buffer *bounce = &current->shared->bounce;
    int side = sky_views_tile_size(current) / SHRINK;
    size_t size = sizeof(uint32_t) * WORDS_A_TEXEL * SKY_RUN_VIEWS * side * side;
    if (size > bounce->words.size) {
        if (!gpu_buffer_reserve(&bounce->words, size, GPU_RARELY_WRITTEN, "bounced light", error))
            return false;
        gpu_texture_destroy(&bounce->texels);
        bounce->texels = gpu_texture_of_buffer(&bounce->words, GPU_R32UI);
    }
    gpu_buffer_clear(&bounce->words);
    gpu_buffer_bind_storage(&bounce->words, BLOCK_SKY);
    memset(bounce->atlas.views, 0, sizeof bounce->atlas.views);
    const atlas_request wanted = {current->gpu->shadows.sky.views, SKY_RUN_VIEWS, side, 4,
                                  .output = OUTPUT_BOUNCE};
    if (!shadow_atlas_draw(current, &bounce->atlas, &wanted, error))
        return false;
    gpu_buffer_await_shaders();
    gpu_texture_bind(UNIT_BOUNCE, bounce->texels, (gpu_sampler){0});
    return true;
}
