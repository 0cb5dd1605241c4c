/* The functions of veneer.h that make and destroy renderers and scenes. */
#include "gpu/device.h"
#include "plugin/guard.h"
#include "render/occlusion.h"
#include "render/prepare.h"
#include "render/rays/lobes.h"
#include "render/transparency.h"
#include "world/load.h"

const char *veneer_version(void) {
    return VENEER_VERSION;
}

void veneer_guard_plugins(const veneer_guard_desc *desc) {
    guard_begin(desc);
}

static program_library new_library(veneer_renderer *renderer, shader_sources *sources) {
    return (program_library){.shaders = {.sources = sources, .cache = &renderer->store.cache}};
}

veneer_renderer *veneer_create(const veneer_renderer_desc *desc, veneer_error *error) {
    const char *shaders = desc->shader_folder;
    if (shaders && !file_stamp_of(shaders).inode) {
        fail(error, "%s: no such folder of shaders", shaders);
        return NULL;
    }
    veneer_renderer *renderer = memory_take(1, sizeof *renderer);
    asset_store *store = &renderer->store;
    store->caller.desc = *desc;
    store->caller.desc.shader_folder = arena_string(&renderer->memory, shaders);
    pthread_mutex_init(&store->caller.lock, NULL);
    store->folders =
        plugin_folders_make(&renderer->memory, desc->plugin_folders, desc->plugin_folder_count);
    renderer->gl_name = "";
    renderer->overlay_sources =
        (shader_sources){.caller = &store->caller, .memory = &renderer->memory};
    renderer->overlay_programs = new_library(renderer, &renderer->overlay_sources);
    return renderer;
}

void veneer_destroy(veneer_renderer *renderer) {
    if (!renderer)
        return;
    while (renderer->scenes.count)
        veneer_unload(renderer->scenes.items[0]);
    shader_library_free(&renderer->overlay_programs.shaders);
    assets_collect_all(&renderer->store.cache);
    samplers_destroy(&renderer->samplers);
    gpu_target_destroy(&renderer->samples);
    gpu_target_destroy(&renderer->pixels);
    gpu_target_destroy(&renderer->scene_copy);
    transparency_destroy(&renderer->fragments);
    gpu_buffer_destroy(&renderer->sky_block);
    gpu_target_destroy(&renderer->half_filtered);
    occlusion_destroy(&renderer->reflected_occlusion);
    lobes_destroy(&renderer->lobes);
    gpu_target_destroy(&renderer->scene_normals);
    gpu_target_destroy(&renderer->effect_pictures[0]);
    gpu_target_destroy(&renderer->effect_pictures[1]);
    gpu_target_destroy(&renderer->effect_depth);
    gpu_target_destroy(&renderer->callers);
    gpu_buffer_destroy(&renderer->frame_block);
    gpu_buffer_destroy(&renderer->camera_block);
    gpu_staging_destroy(&renderer->staging);
    gpu_layout_destroy(&renderer->no_vertices);
    free(renderer->scenes.items);
    free(renderer->store.cache.all.items);
    pthread_mutex_destroy(&renderer->store.caller.lock);
    arena_free(&renderer->memory);
    free(renderer);
}

const char *veneer_gl_renderer(const veneer_renderer *renderer) {
    return renderer ? renderer->gl_name : "";
}

veneer_scene *veneer_load(veneer_renderer *renderer, const veneer_scene_desc *desc,
                          veneer_error *error) {
    if (!renderer) {
        fail(error, NO_RENDERER);
        return NULL;
    }
    veneer_scene *scene = world_load(&renderer->store, desc, error);
    if (!scene)
        return NULL;
    scene->renderer = memory_take(1, sizeof *scene->renderer);
    scene->renderer->shared = renderer;
    scene->renderer->programs = new_library(renderer, &scene->shaders);
    return *ARRAY_PUSH(renderer->scenes) = scene;
}

void veneer_list_files(veneer_renderer *renderer, const veneer_scene_desc *desc) {
    if (!renderer)
        return;
    world_list_files(&renderer->store, desc);
}

void veneer_unload(veneer_scene *scene) {
    if (!scene)
        return;
    veneer_renderer *renderer = scene->renderer->shared;
    for (size_t i = 0; i < renderer->scenes.count; i++)
        if (renderer->scenes.items[i] == scene)
            renderer->scenes.items[i] = renderer->scenes.items[--renderer->scenes.count];
    renderer->unloaded_since_frame = renderer->pixels.framebuffer != 0;
    prepare_destroy(scene->renderer);
    world_free(scene);
    assets_collect(&renderer->store.cache, true);
}
