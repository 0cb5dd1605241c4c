/* Writing a model as glTF 2.0. Nothing here creates a file: the caller stores the bytes. */
#pragma once

#include "gltf_write/files.h"
#include "gltf_write/materials.h"

/* Whether the path ends in .glb or .gltf. */
bool gltf_has_extension(const char *path);

/* Encodes the model. A `path` that ends in .gltf gets its buffer and images as further files beside
 * it, and any other path gets a single GLB. Free `files` whether or not this succeeds.
 *
 * - A mesh that has UVs but no tangents is given MikkTSpace tangents.
 * - Materials are read as the `pbr` plugin reads them, and a role that is not stated has that
 *   plugin's default. Each material must pass gltf_material_fits.
 * - A PNG or JPEG is copied unchanged if its channels are where glTF wants them. Other images are
 *   repacked as PNG.
 * - A height map becomes a normal map. Its role's first number is the depth from white to black, as
 *   a share of the image's width. */
bool gltf_write(const model *source, const char *path, gltf_files *files, veneer_error *error);
void gltf_files_free(gltf_files *files);
/* Whether `json` is a .gltf that gltf_write made, and names this file as its own. */
bool gltf_wrote_side_file(const char *json, const gltf_file *file);
