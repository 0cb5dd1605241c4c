/* Building programs: the host's own, and materials' around a plugin's steps. */
#pragma once

#include "gpu/program.h"
#include "shader/source.h"

typedef struct program_desc {
    const char *defines;
    /* The host's own programs: names of files, or NULL. */
    const char *files[GPU_STAGE_COUNT];
    /* Materials: the plugin, one of its passes, and its textures' declarations. With neither files
     * nor a plugin, it is the prelude around no steps. */
    const plugin *owner;
    const veneer_pass *pass;
    const char *textures;
    bool reads_scene;
} program_desc;

/* Holds the asset whose `on_gpu` is the gpu_program, shared by all that have the same text. */
asset *program_get(source_files *files, asset_cache *cache, const program_desc *desc,
                   veneer_error *error);
