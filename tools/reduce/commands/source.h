/* The input of `veneer reduce`, as a model in one pose with a way to read its materials. */
#pragma once

#include "export/scene_source.h"

typedef struct reduce_source {
    const model *contents;
    material_shader shader; /* zeroed unless plugins must be run */
    /* One of these two holds the contents. */
    model *loaded;
    scene_source *scene;
} reduce_source;

/* Opens the command's operand, and applies --up and the other options. Close it either way. */
bool source_open(const arguments *given, reduce_source *opened, veneer_error *error);
void source_close(reduce_source *open);
