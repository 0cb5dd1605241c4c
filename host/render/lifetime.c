/* The functions of veneer.h that make and destroy renderers and scenes. */
#include "gpu/device.h"
#include "plugin/guard.h"
#include "render/bounce.h"
#include "render/occlusion.h"
#include "render/prepare.h"
#include "world/load.h"

const char *veneer_version(void) {
    return VENEER_VERSION;
}

void veneer_guard_plugins(const veneer_guard_desc *desc) {
    guard_begin(desc);
}

static program_library new_library(veneer_renderer *renderer) {
    return (program_library){
        .shaders = {.files.caller = &renderer->store.caller, .cache = &renderer->store.cache}};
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
    renderer->programs = new_library(renderer);
    return renderer;
}

void veneer_destroy(veneer_renderer *renderer) {
    if (!renderer)
        return;
    while (renderer->scenes.count)
        veneer_unload(renderer->scenes.items[0]);
    shader_library_free(&renderer->programs.shaders);
    assets_collect_all(&renderer->store.cache);
    samplers_destroy(&renderer->samplers);
    gpu_target *targets[] = {&renderer->samples, &renderer->pixels, &renderer->behind,
                             &renderer->sum, &renderer->callers};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        gpu_target_destroy(targets[i]);
    for (size_t i = 0; i < COUNT_OF(renderer->occlusion); i++)
        occlusion_destroy(&renderer->occlusion[i]);
    bounce_destroy(&renderer->bounce);
    gpu_buffer_destroy(&renderer->frame_block);
    gpu_staging_destroy(&renderer->staging);
    gpu_layout_destroy(&renderer->no_vertices);
    free(renderer->scenes.items);
    free(renderer->store.cache.all.items);
    pthread_mutex_destroy(&renderer->store.caller.lock);
    arena_free(&renderer->memory);
    free(renderer);
}

const char *veneer_gl_renderer(const veneer_renderer *renderer) {
    return renderer->gl_name;
}

veneer_scene *veneer_load(veneer_renderer *renderer, const veneer_scene_desc *desc,
                          veneer_error *error) {
    veneer_scene *scene = world_load(&renderer->store, desc, error);
    if (!scene)
        return NULL;
    scene->renderer = memory_take(1, sizeof *scene->renderer);
    *scene->renderer = (scene_renderer){.shared = renderer, .programs = new_library(renderer)};
    return *ARRAY_PUSH(renderer->scenes) = scene;
}

void veneer_list_files(veneer_renderer *renderer, const veneer_scene_desc *desc) {
    world_list_files(&renderer->store, desc);
}

void veneer_unload(veneer_scene *scene) {
    if (!scene)
        return;
    veneer_renderer *renderer = scene->renderer->shared;
    for (size_t i = 0; i < renderer->scenes.count; i++)
        if (renderer->scenes.items[i] == scene)
            renderer->scenes.items[i] = renderer->scenes.items[--renderer->scenes.count];
    renderer->refined = (refinement){0}; /* the next scene may have this one's address */
    renderer->unloaded_since_frame = renderer->pixels.framebuffer != 0;
    prepare_destroy(scene->renderer);
    world_free(scene);
    assets_collect(&renderer->store.cache, true);
}
