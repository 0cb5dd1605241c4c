/* glTF 2.0, as JSON or GLB. */
#pragma once

#include "model/builder.h"

bool gltf_read(builder *build, const char *bytes, size_t size);
