/* Small pictures of textures, made in the background. */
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
/* GL. Of a texture that is set. Ask again whenever the window is woken. */
preview previews_get(previews *all, const veneer_param_info *param);
