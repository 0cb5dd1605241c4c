/* DDS and KTX2 files around given texels, laid out as their specifications say. */
#pragma once

#include "support/support.h"

#include "base/text.h"

typedef struct gpu_file {
    uint32_t format; /* DXGI's number for a DDS, and Vulkan's for a KTX2 */
    uint32_t width, height;
    const void *levels[4];
    size_t sizes[4];
    /* Of a KTX2 alone. */
    bool zstd;
    const char *key, *value;
} gpu_file;

/* Free the result. */
text dds_file(const gpu_file *desc);
text ktx2_file(const gpu_file *desc);
