#include "render/host_programs.h"

#include "gpu/device.h"

#define WHOLE_SCREEN(name)                                                                         \
    { "screen/screen.vert", NULL, ("screen/" name ".frag") }

#define COMPUTED(name)                                                                             \
    { [GPU_COMPUTE] = ("screen/" name ".comp") }

static const char *const files[PROGRAM_COUNT][GPU_STAGE_COUNT] = {
    [PROGRAM_SHARED_SURFACE] = {NULL}, /* the prelude around no plugin */
    [PROGRAM_BACKGROUND] = WHOLE_SCREEN("background"),
    [PROGRAM_GROUND] = {"ground.vert", NULL, "ground.frag"},
    [PROGRAM_GROUND_RECEIVER] = {"ground.vert", NULL, "ground_receiver.frag"},
    [PROGRAM_BLOCKER_BOUNDS] = WHOLE_SCREEN("blocker_bounds"),
    [PROGRAM_OCCLUSION_TRACE] = COMPUTED("occlusion_trace"),
    [PROGRAM_REFLECTION_SKY] = WHOLE_SCREEN("reflection_sky"),
    [PROGRAM_REFLECTION_TRACE] = COMPUTED("reflection_trace"),
    [PROGRAM_REFLECTION_BOUNCE] = COMPUTED("reflection_bounce"),
    [PROGRAM_REFLECTION_SORT] = WHOLE_SCREEN("reflection_sort"),
    [PROGRAM_REFLECTION_PACK] = COMPUTED("reflection_pack"),
    [PROGRAM_REFLECTION_BLUR] = COMPUTED("reflection_blur"),
    [PROGRAM_REFRACTION_TRACE] = COMPUTED("refraction_trace"),
    [PROGRAM_REFRACTION_SKY] = WHOLE_SCREEN("refraction_sky"),
    [PROGRAM_REFRACTION_MEAN] = COMPUTED("refraction_mean"),
    [PROGRAM_OCCLUSION_FILTER] = COMPUTED("occlusion_filter"),
    [PROGRAM_COPY_SCENE] = WHOLE_SCREEN("copy_scene"),
    [PROGRAM_LIST_SORT] = {"screen/list_tiles.vert", NULL, "screen/list_sort.frag"},
    [PROGRAM_LIST_COMPOSE] = {"screen/list_tiles.vert", NULL, "screen/list_compose.frag"},
    [PROGRAM_LIST_DEPTH] = {"screen/list_tiles.vert", NULL, "screen/list_depth.frag"},
    [PROGRAM_EFFECT_INPUT] = WHOLE_SCREEN("effect_input"),
    [PROGRAM_TANGENT_FRAMES] = {"tangent_frames.vert", "tangent_frames.geom", "lines.frag"},
    [PROGRAM_SELECTION] = {"selection.vert", NULL, "lines.frag"},
    [PROGRAM_RESOLVE] = WHOLE_SCREEN("resolve"),
    [PROGRAM_ACCUMULATE] = WHOLE_SCREEN("accumulate"),
    [PROGRAM_MEAN] = WHOLE_SCREEN("mean"),
    [PROGRAM_COMPOSITE_IMPORT] = WHOLE_SCREEN("composite_import"),
    [PROGRAM_COMPOSITE_COLOR] = WHOLE_SCREEN("composite_color"),
    [PROGRAM_COMPOSITE_DEPTH] = WHOLE_SCREEN("composite_depth"),
    [PROGRAM_OVERLAY] = WHOLE_SCREEN("overlay"),
};

const variant *host_program_get(program_library *library, host_program which, variant_key key,
                                veneer_error *error) {
    if (!library->own[which]) {
        program_desc desc = {0};
        memcpy(desc.files, files[which], sizeof desc.files);
        if (desc.files[GPU_COMPUTE] && !host_program_is_compute(which))
            desc = (program_desc){.files = {"screen/screen.vert", NULL, desc.files[GPU_COMPUTE]}};
        library->own[which] = variants_find(&library->shaders, &desc);
    }
    return variants_get(&library->shaders, library->own[which], key, error);
}

bool host_program_is_compute(host_program which) {
    return files[which][GPU_COMPUTE] && !gpu_is_software();
}
