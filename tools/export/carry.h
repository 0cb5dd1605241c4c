/* What of a scene's material can go to glTF without being baked. */
#pragma once

#include "export/look.h"

/* The material by its roles, with the images of one UDIM tile unless `tile` is zero. */
model_material carry_material(surface_list *list, uint32_t scene_material, int tile);
/* Whether glTF holds it as it is. If not, `mode` says what must be baked. */
bool carries_whole(const surface_list *list, uint32_t scene_material, const model_material *carried,
                   look_mode *mode);
/* Clears all that the maps of this mode replace, and any other texture that glTF cannot hold. */
void carry_only_the_rest(model_material *carried, look_mode mode);

bool material_has_textures(const model_material *material, int uv_set);
/* Whether it has clearcoat, sheen, transmission or another of glTF's layers. */
bool material_has_layers(const model_material *material);
