/* Putting an image into a texture slot of a material. */
#pragma once

#include "input/map_names.h"
#include "viewer/viewer.h"

/* The kind of map that a file's name suggests, or NULL. */
const map_meaning *textures_meaning(viewer *view, const char *file);
/* The channel of such a map that feeds this parameter, as in map_meaning.fills. Zero if the map
 * does not fit the parameter. */
char textures_fit(const map_meaning *meaning, const veneer_param *param);

/* Puts the image into the first slot of each role that its kind of map fits. A map that `is_baked`
 * goes only into slots that are read by UVs. Returns the names of those slots, or
 * NULL if there are none. */
const char *textures_assign_by_meaning(viewer *view, material_user user, const char *file,
                                       const map_meaning *meaning, bool is_baked);
/* The new texture keeps the old one's tiling. Its channel, inversion and green direction follow
 * from its name, unless it `is_a_copy` of the old one, whose options then stay. */
void textures_assign(viewer *view, material_user user, uint32_t param, const char *file,
                     bool is_a_copy);
