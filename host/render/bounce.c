#include "render/bounce.h"

#include "render/shadow_atlas.h"
#include "render/sky_views.h"
#include "shader/bindings.h"

#include <string.h>

/* As in shaders/host/bounce_layout.glsl. */
enum { SIDE = 128, WORDS_A_TEXEL = 1 + 2 * 16 };

static bool empty(bounce_buffer *bounce, size_t which, veneer_error *error) {
    size_t size = sizeof(uint32_t) * WORDS_A_TEXEL * SKY_RUN_VIEWS * SIDE * SIDE;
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
    bounce_buffer *bounce = &current->shared->bounce;
    size_t own = current->set % 2, before = 1 - own;
    if (!empty(bounce, own, error) || (current->set == 1 && !empty(bounce, before, error)))
        return false;
    sky_views_bind(current, 0);
    gpu_texture_bind(UNIT_BOUNCE, bounce->texels[before], (gpu_sampler){0});
    gpu_buffer_bind_storage(&bounce->words[own], BLOCK_SKY);
    light_view views[SKY_RUN_VIEWS];
    sky_views_foresee(current, views);
    memset(bounce->atlas.views, 0, sizeof bounce->atlas.views);
    const atlas_request wanted = {views, SKY_RUN_VIEWS, SIDE, 4, .output = OUTPUT_BOUNCE};
    if (!shadow_atlas_draw(current, &bounce->atlas, &wanted, error))
        return false;
    gpu_buffer_await_shaders();
    gpu_texture_bind(UNIT_BOUNCE, bounce->texels[own], (gpu_sampler){0});
    return true;
}

void bounce_destroy(bounce_buffer *bounce) {
    for (size_t i = 0; i < COUNT_OF(bounce->words); i++) {
        gpu_texture_destroy(&bounce->texels[i]);
        gpu_buffer_destroy(&bounce->words[i]);
    }
    gpu_target_destroy(&bounce->atlas.target);
}
