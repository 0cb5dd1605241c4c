/* Building programs: the host's own, and materials' programs around a plugin's steps. */
#pragma once

#include "asset/shader_source.h"
#include "gpu/program.h"

typedef struct program_desc {
    const char *defines; /* lines of GLSL that precede every stage */

    /* For a program of the host's own: its files under shaders/host. Otherwise all NULL. */
    const char *files[GPU_STAGE_COUNT];

    /* For drawing meshes: the file under shaders/host that writes the result. */
    const char *output_file;
    bool records_debug; /* that file defines vn_debug_call */
    /* For a material. Without these, meshes are drawn by the prelude alone. */
    const plugin *owner;
    const char *vertex_steps, *fragment_steps; /* the GLSL of one pass; each may be NULL */
    const char *textures;                      /* the declarations of its texture parameters */
    bool reads_scene;
    bool is_screen_function; /* it runs an effect or draws a buffer, and draws no mesh */
    bool shades_hits;        /* it runs the fragment steps where rays have hit, and draws no mesh */
    bool draws_patches;      /* the vertex step runs in the tessellation evaluation stage */
} program_desc;

/* Such as "fragment". */
const char *program_stage_name(gpu_stage kind);
/* The text of one stage, which is empty if the program lacks that stage. Free it either way. */
bool program_assemble(shader_sources *sources, const program_desc *desc, gpu_stage kind,
                      shader_stage *stage, veneer_error *error);
/* Holds the asset whose `on_gpu` is the gpu_program. Programs with the same text share one. */
asset *program_get(shader_sources *sources, asset_cache *cache, const program_desc *desc,
                   veneer_error *error);
