/* Bringing the GPU's copy of a scene up to date with its edits. */
#pragma once

#include "render/renderer.h"

/* Uploads new meshes and textures, and settles new materials' programs. */
bool prepare_scene(veneer_scene *scene, veneer_error *error);
void prepare_destroy(scene_renderer *gpu);
