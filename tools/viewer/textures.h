/* Putting a file in a texture slot of the subject's material. */
#pragma once

#include "input/map_names.h"
#include "viewer/viewer.h"

/* What a file's name says that it holds, or NULL. */
const map_meaning *textures_meaning(viewer *view, const char *file);
/* The channel, as in map_meaning.fills, that such a file has for a parameter; else zero. */
char textures_fit(const map_meaning *meaning, const veneer_param *param);

/* It is placed as the map before it was, and read as its name says or, if it `is_a_copy` of that
 * map, as that was. */
void textures_assign(viewer *view, uint32_t param, const char *file, bool is_a_copy);
