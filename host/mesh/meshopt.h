/* Decoding the buffers of glTF's EXT_meshopt_compression. */
#pragma once

#include "base/error.h"

typedef struct mesh_packing {
    const char *mode, *filter; /* as the extension names them */
    size_t count, stride;
} mesh_packing;

/* Returns `count * stride` bytes, to be freed. */
void *mesh_unpack(const mesh_packing *packing, const void *bytes, size_t size, veneer_error *error);
