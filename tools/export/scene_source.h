/* A scene as the high-poly of a bake: its triangles as a plain model, and its materials as a shader
 * that runs their plugins at the points that rays hit. */
#pragma once

#include "bake/material.h"
#include "cli/command.h"

typedef struct scene_source scene_source;

/* Whether the input is more than a model file with its own materials. */
bool scene_source_is_needed(const arguments *given, const char *path, const char *material);

/* Opens a session, which reads OPTION_PLUGINS, OPTION_GPU and OPTIONS_ADJUSTMENTS if the command
 * has them, and protects the scene's files. `material` replaces all the scene's materials, or is
 * NULL. Use the source on this thread only. */
scene_source *scene_source_open(const arguments *given, const char *path, const char *material,
                                veneer_error *error);
/* One node for each object that shows, in its file's own pose and as its vertex step leaves it. */
const model *scene_source_model(const scene_source *source);
/* Its `evaluate` is NULL if the model's own materials say all, and then no OpenGL is needed. */
material_shader scene_source_shader(scene_source *source);
/* Accepts NULL. */
void scene_source_close(scene_source *source);
