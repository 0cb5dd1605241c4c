/* Thumbnails of textures, made on a background thread. */
#pragma once

#include <veneer/veneer.h>

typedef struct previews previews;

typedef struct preview {
    unsigned texture;  /* 0 until it is ready, and for a file that cannot be read */
    int width, height; /* of the whole image */
} preview;

previews *previews_create(void);
/* Accepts NULL. */
void previews_destroy(previews *all);
/* GL. The thumbnail of a texture parameter that is set. If it is not ready, ask again when the
 * window is next woken. */
preview previews_get(previews *all, const veneer_param_info *param);
