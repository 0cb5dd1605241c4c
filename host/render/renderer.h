/* What a renderer's scenes share. */
#pragma once

#include "gpu/device.h"
#include "gpu/draw.h"
#include "gpu/program.h"
#include "gpu/target.h"
#include "plugin/plugin.h"
#include "render/assets.h"

#include <pthread.h>

struct veneer_renderer {
    veneer_renderer_desc desc;
    plugin_folders folders;
    pthread_mutex_t callback_lock;
    arena memory;
    asset_cache assets;
    ARRAY(veneer_scene *) scenes;

    bool started; /* GL is loaded, so the rest may exist */
    const char *gl_name;
    gpu_layout no_vertices;
    gpu_buffer frame_block;
    gpu_target samples, pixels;
    gpu_program *overlay;
    table samplers; /* from options to an index into the list */
    ARRAY(gpu_sampler) sampler_list;
};

/* Begins GL work, which gpu_leave ends. */
bool renderer_enter(veneer_renderer *renderer, gpu_saved *saved, veneer_error *error);
gpu_sampler renderer_sampler(veneer_renderer *renderer, const texture_desc *options);

/* The user's callbacks. Safe on any thread. */
PRINTF_LIKE(2) void renderer_warn(veneer_renderer *renderer, const char *format, ...);
void renderer_note_file(veneer_renderer *renderer, const char *path);
/* Counts one more file as done. */
void renderer_note_progress(veneer_renderer *renderer, size_t *done, size_t count);
