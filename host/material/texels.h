/* The host's copy of the texels that a callback gave a sampler. */
#pragma once

#include "base/error.h"

#include <veneer/plugin.h>

typedef struct kept_texels {
    veneer_texels shape; /* with no side zero; its `bytes` or `floats` are `data` */
    void *data;          /* freed with free() */
    size_t size;
    uint64_t version; /* grows when they change; zero until they are given */
} kept_texels;

bool texels_keep(kept_texels *kept, const veneer_texels *given, veneer_error *error);
