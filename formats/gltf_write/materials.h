/* Materials, with the Khronos extensions for their layers. */
#pragma once

#include "model/model.h"

struct document;

/* For gltf_write. The materials keep their numbers. */
void write_materials(struct document *self);

/* Whether glTF can hold the material's textures. It cannot hold a <UDIM> pattern, a sheared texture
 * transform, or two maps that must share an image but are placed differently. */
bool gltf_material_fits(const model_material *material);
