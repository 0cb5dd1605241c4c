#include "render/screen.h"

#define WHOLE_SCREEN(name)                                                                         \
    { "screen.vert", NULL, name ".frag" }

static const char *const files[PROGRAM_COUNT][GPU_STAGE_COUNT] = {
    [PROGRAM_BACKGROUND] = WHOLE_SCREEN("background"),
    [PROGRAM_FRAMES] = {"frames.vert", "frames.geom", "lines.frag"},
    [PROGRAM_SELECTION] = {"selection.vert", NULL, "lines.frag"},
    [PROGRAM_GROUND] = {"ground.vert", NULL, "ground.frag"},
    [PROGRAM_TRACE_SKY] = WHOLE_SCREEN("trace_sky"),
    [PROGRAM_REFINE_SKY] = WHOLE_SCREEN("refine_sky"),
    [PROGRAM_AVERAGE_SKY] = WHOLE_SCREEN("average_sky"),
    [PROGRAM_SMOOTH_SKY] = WHOLE_SCREEN("smooth_sky"),
    [PROGRAM_SHADOW_PEAKS] = WHOLE_SCREEN("shadow_peaks"),
    [PROGRAM_BEHIND] = WHOLE_SCREEN("copy_behind"),
    [PROGRAM_RESOLVE] = WHOLE_SCREEN("resolve"),
    [PROGRAM_ACCUMULATE] = WHOLE_SCREEN("accumulate"),
    [PROGRAM_MEAN] = WHOLE_SCREEN("mean"),
    [PROGRAM_IMPORT] = WHOLE_SCREEN("import"),
    [PROGRAM_EXPORT_COLOR] = WHOLE_SCREEN("export_color"),
    [PROGRAM_EXPORT_DEPTH] = WHOLE_SCREEN("export_depth"),
    [PROGRAM_OVERLAY] = WHOLE_SCREEN("overlay"),
};

variant_set *screen_programs(program_library *library, host_program which) {
    if (!library->own[which])
        library->own[which] = variants_find(
            &library->shaders,
            &(program_desc){.files = {files[which][0], files[which][1], files[which][2]}});
    return library->own[which];
}

const variant *screen_use(program_library *library, host_program which, variant_key key,
                          const float *values, size_t count, veneer_error *error) {
    const variant *found =
        variants_get(&library->shaders, screen_programs(library, which), key, error);
    if (found) {
        gpu_program_use(found->program);
        gpu_uniform_set(found->values, values, count);
    }
    return found;
}

bool screen_pass(const frame *current, const screen_draw *wanted, veneer_error *error) {
    if (!screen_use(&current->gpu->programs, wanted->program, current->screen_key, wanted->values,
                    wanted->value_count, error))
        return false;
    for (int i = 0; i < (int)COUNT_OF(wanted->inputs) && wanted->inputs[i].name; i++)
        gpu_texture_bind(i, wanted->inputs[i], samplers_exact(&current->shared->samplers));
    gpu_layout_use(current->shared->no_vertices);
    gpu_raster_set(wanted->raster);
    gpu_draw_numbered(wanted->shape, wanted->vertex_count ? wanted->vertex_count : 3);
    current->scene->last_frame.draw_calls++;
    return true;
}
