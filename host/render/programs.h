/* Building programs: the host's own, and materials' around a plugin's steps. */
#pragma once

#include "render/source.h"

typedef struct program_desc {
    const char *defines;
    /* The host's own programs: names of files, or NULL. */
    const char *files[GPU_STAGE_COUNT];
    /* Materials: the plugin, and its textures' declarations. */
    const plugin *owner;
    const char *textures;
} program_desc;

/* The program belongs to `holder`, and is shared with all that have the same text. Without a holder
 * it is the caller's. */
gpu_program *programs_get(source_files *files, asset_holder *holder, const program_desc *desc,
                          veneer_error *error);
