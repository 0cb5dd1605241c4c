/* Decoding the buffers of KHR_meshopt_compression and EXT_meshopt_compression. */
#pragma once

#include "base/error.h"

/* No codec does better than two bits for 256 bytes. */
enum { MESHOPT_BEST_RATIO = 1024 };

typedef struct mesh_packing {
    const char *mode, *filter; /* as the extension names them */
    size_t count, stride;
} mesh_packing;

/* Returns `count * stride` bytes, to be freed. */
void *mesh_unpack(const mesh_packing *packing, const void *bytes, size_t size, veneer_error *error);
