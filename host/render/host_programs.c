#include "render/host_programs.h"

#define WHOLE_SCREEN(name)                                                                         \
    { "screen/screen.vert", NULL, "screen/" name ".frag" }

static const char *const files[PROGRAM_COUNT][GPU_STAGE_COUNT] = {
    [PROGRAM_SHARED_SURFACE] = {NULL}, /* the prelude around no plugin */
    [PROGRAM_BACKGROUND] = WHOLE_SCREEN("background"),
    [PROGRAM_GROUND] = {"ground.vert", NULL, "ground.frag"},
    [PROGRAM_GROUND_RECEIVER] = {"ground.vert", NULL, "ground_receiver.frag"},
    [PROGRAM_BLOCKER_BOUNDS] = WHOLE_SCREEN("blocker_bounds"),
    [PROGRAM_OCCLUSION_TRACE] = WHOLE_SCREEN("occlusion_trace"),
    [PROGRAM_OCCLUSION_AVERAGE] = WHOLE_SCREEN("occlusion_average"),
    [PROGRAM_OCCLUSION_REFINE] = WHOLE_SCREEN("occlusion_refine"),
    [PROGRAM_OCCLUSION_BLUR] = WHOLE_SCREEN("occlusion_blur"),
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
    if (!library->own[which])
        library->own[which] = variants_find(
            &library->shaders,
            &(program_desc){.files = {files[which][0], files[which][1], files[which][2]}});
    return variants_get(&library->shaders, library->own[which], key, error);
}
