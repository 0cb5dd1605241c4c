#include "render/renderer.h"

#include <string.h>

const char *veneer_version(void) {
    return VENEER_VERSION;
}

veneer_renderer *veneer_create(const veneer_renderer_desc *desc, veneer_error *error) {
    const char *shaders = desc->shader_folder;
    if (shaders && !file_stamp_of(shaders).inode) {
        fail(error, "%s: no such folder of shaders", shaders);
        return NULL;
    }
    veneer_renderer *renderer = memory_take(1, sizeof *renderer);
    renderer->desc = *desc;
    renderer->desc.shader_folder = arena_string(&renderer->memory, shaders);
    renderer->folders =
        plugin_folders_make(&renderer->memory, desc->plugin_folders, desc->plugin_folder_count);
    renderer->gl_name = "";
    pthread_mutex_init(&renderer->callback_lock, NULL);
    return renderer;
}

void veneer_destroy(veneer_renderer *renderer) {
    if (!renderer)
        return;
    while (renderer->scenes.count)
        veneer_unload(renderer->scenes.items[0]);
    for (size_t i = 0; i < renderer->samplers.count; i++)
        gpu_sampler_destroy(&renderer->sampler_list.items[i]);
    gpu_program_destroy(renderer->overlay);
    gpu_target_destroy(&renderer->samples);
    gpu_target_destroy(&renderer->pixels);
    gpu_buffer_destroy(&renderer->frame_block);
    gpu_layout_destroy(&renderer->no_vertices);
    table_free(&renderer->samplers);
    free(renderer->sampler_list.items);
    free(renderer->scenes.items);
    free(renderer->assets.all.items);
    pthread_mutex_destroy(&renderer->callback_lock);
    arena_free(&renderer->memory);
    free(renderer);
}

const char *veneer_gl_renderer(const veneer_renderer *renderer) {
    return renderer->gl_name;
}

void veneer_finish(veneer_renderer *renderer) {
    if (renderer->started)
        gpu_finish();
}

bool renderer_enter(veneer_renderer *renderer, gpu_saved *saved, veneer_error *error) {
    if (!renderer->started) {
        if (!gpu_start(renderer->desc.get_gl_function, error))
            return false;
        renderer->started = true;
        renderer->gl_name = arena_string(&renderer->memory, gpu_renderer_name());
        renderer->no_vertices = gpu_layout_create(NULL, 0, NULL);
    }
    gpu_enter(saved);
    return true;
}

gpu_sampler renderer_sampler(veneer_renderer *renderer, const texture_desc *options) {
    const float key[] = {options->wrap[0],         options->wrap[1],        options->mips,
                         options->magnify_nearest, options->minify_nearest, options->anisotropy};
    size_t index = table_put(&renderer->samplers, key, sizeof key, renderer->sampler_list.count);
    if (index == renderer->sampler_list.count)
        *ARRAY_PUSH(renderer->sampler_list) = gpu_sampler_create(options);
    return renderer->sampler_list.items[index];
}

static void call(veneer_renderer *renderer, void (*callback)(void *, const char *),
                 const char *words) {
    pthread_mutex_lock(&renderer->callback_lock);
    if (callback)
        callback(renderer->desc.user, words);
    pthread_mutex_unlock(&renderer->callback_lock);
}

void renderer_warn(veneer_renderer *renderer, const char *format, ...) {
    text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vadd(&message, format, arguments);
    va_end(arguments);
    call(renderer, renderer->desc.on_warning, text_string(&message));
    text_free(&message);
}

void renderer_note_file(veneer_renderer *renderer, const char *path) {
    call(renderer, renderer->desc.on_file, path);
}

void renderer_note_progress(veneer_renderer *renderer, size_t *done, size_t count) {
    pthread_mutex_lock(&renderer->callback_lock);
    ++*done;
    if (renderer->desc.on_progress)
        renderer->desc.on_progress(renderer->desc.user, *done, count);
    pthread_mutex_unlock(&renderer->callback_lock);
}
