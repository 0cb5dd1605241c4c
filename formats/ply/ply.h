/* Stanford's polygon format, as text or binary in either byte order. */
#pragma once

#include "model/builder.h"

bool ply_read(builder *build, const char *bytes, size_t size);
