/* STL, as text or binary. Its normals are often zero or stale, and are not read. */
#pragma once

#include "model/builder.h"

bool stl_read(builder *build, const char *bytes, size_t size);
