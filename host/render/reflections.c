#include "render/reflections.h"

#include "render/rays/lobes.h"
#include "render/shadow_maps.h"
#include "shader/bindings.h"

bool reflections_draw(const frame *current, veneer_error *error) {
    const ray_kind reflected = {
        .trace.program = PROGRAM_REFLECTION_TRACE,
        /* Materials look the sky up for themselves, so it is needed only for glass to tint. */
        .sky.program = current->gpu->any_transparent ? PROGRAM_REFLECTION_SKY : PROGRAM_NONE,
        .mirror_flag = RAY_MIRROR};
    object_pass glossy = object_pass_of_camera(current, current->lobes, &current->own->glossy);
    if (!object_pass_list(current, &glossy, error))
        return false;
    shadow_maps_bind(current);
    for (surface_layer layer = 0; layer < frame_layer_count(current); layer++)
        if (!lobes_trace(current, &glossy, layer, &reflected,
                         &current->shared->lobes.reflected[layer], error))
            return false;
    return true;
}

void reflections_bind(const frame *current, surface_layer layer) {
    gpu_texture_bind(UNIT_REFLECTIONS, current->shared->lobes.reflected[layer].color,
                     samplers_exact(&current->shared->samplers));
}
