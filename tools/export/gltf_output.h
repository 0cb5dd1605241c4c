/* Storing a .glb, or a .gltf and its files, through the output transaction of cli/output.h. */
#pragma once

#include "gltf_write/gltf_write.h"

/* Call it before the long work. */
bool gltf_output_plan(const char *path, veneer_error *error);
/* Stages what gltf_write made for that path. The buffer and images of a .gltf replace only files of
 * the .gltf that is being replaced, and only if Veneer wrote that one. */
bool gltf_output_stage(const gltf_files *files, veneer_error *error);
