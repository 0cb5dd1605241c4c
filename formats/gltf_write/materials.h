/* Within gltf_write/: materials, with the Khronos extensions for their layers. */
#pragma once

#include "gltf_write/document.h"

/* They keep their numbers. */
void write_materials(document *self);
