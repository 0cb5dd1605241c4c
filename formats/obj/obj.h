/* Wavefront OBJ, with its MTL libraries. */
#pragma once

#include "model/builder.h"

bool obj_read(builder *build, const char *bytes, size_t size);
