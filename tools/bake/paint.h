/* The high-poly's base colour: its materials' factors and textures, and its vertex colours. */
#pragma once

#include "bake/rays.h"
#include "image/image.h"

typedef struct paint {
    const model *painted;
    image *textures; /* one for each material; empty where it has none */
} paint;

/* Free it either way. */
bool paint_load(const model *painted, paint *loaded, veneer_error *error);
void paint_free(paint *loaded);
/* Linear. */
vector paint_at(const paint *loaded, const ray_hit *hit);
