/* What an INPUT of the drawing commands may be, and loading it. */
#pragma once

#include "input/adjustments.h"
#include "input/starter.h"

typedef enum input_kind { INPUT_SCENE, INPUT_MODEL, INPUT_SHAPE, INPUT_TEXTURE_SET } input_kind;

/* A file named "cube" is taken as that file, and not as the shape. */
input_kind input_kind_of(const char *input);

/* Generates the scene for a shape or a texture set. Its strings go in `pool`. */
bool input_make_scene(const char *input, arena *pool, made_scene *made, veneer_error *error);

/* As veneer_load, with the adjustments. */
veneer_scene *input_load(veneer_renderer *renderer, const veneer_scene_desc *desc,
                         const adjustments *asked, veneer_error *error);
