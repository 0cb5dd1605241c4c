#include "render/bounce.h"

#include "render/shadow_atlas.h"
#include "render/sky_views.h"
#include "shader/bindings.h"

#include <string.h>

/* As in shaders/host/bounce_layout.glsl. */
enum { SIDE = 128, WORDS_A_TEXEL = 1 + 32 };

bool bounce_draw(const frame *current, veneer_error *error) {
    bounce_buffer *bounce = &current->shared->bounce;
    if (!gpu_buffer_reserve(&bounce->words,
                            sizeof(uint32_t) * WORDS_A_TEXEL * SIDE * SIDE * SKY_RUN_VIEWS,
                            GPU_RARELY_WRITTEN, "bounced light", error))
        return false;
    if (!bounce->texels.name)
        bounce->texels = gpu_texture_of_buffer(&bounce->words, GPU_R32UI);
    gpu_buffer_clear(&bounce->words);
    gpu_buffer_bind_storage(&bounce->words, BLOCK_SKY);
    memset(bounce->atlas.views, 0, sizeof bounce->atlas.views);
    const atlas_request wanted = {current->gpu->shadows.sky.views, SKY_RUN_VIEWS, SIDE, 4,
                                  .output = OUTPUT_BOUNCE};
    if (!shadow_atlas_draw(current, &bounce->atlas, &wanted, error))
        return false;
    gpu_buffer_await_shaders();
    gpu_texture_bind(UNIT_BOUNCE, bounce->texels, (gpu_sampler){0});
    return true;
}
