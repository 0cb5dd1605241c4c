/* How an image's mip levels are to be made. */
#pragma once

#include "image/image.h"

typedef struct mipmap_desc {
    uint32_t content;   /* VENEER_CONTENT_* */
    bool directx_green; /* inverts green */
    bool cutout;        /* weighs colour by alpha */
    bool premultiplied; /* as in image_levels */
    /* The file's own levels from 1 on, which take the place of those that would be made. */
    const image *own_levels;
    int own_level_count;
} mipmap_desc;
