/* Connecting a material's linked program to its plugin: each uniform, block and input that the
 * program reads must be one that the host can feed. */
#pragma once

#include "shader/program.h"

/* Uniforms that the program does not use are NULL. */
typedef struct plugin_uniforms {
    gpu_uniform **params; /* for each parameter that goes straight to a uniform */
    gpu_uniform **listed; /* for each of the plugin's `uniforms` */
} plugin_uniforms;

/* Fills `found` from `memory`. Warnings go to `warned`, unless that is NULL. */
bool interface_connect(const program_desc *desc, const gpu_program *program, client *warned,
                       arena *memory, plugin_uniforms *found, veneer_error *error);
