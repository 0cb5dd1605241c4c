/* A scene's life. A load is one edit of an empty scene. */
#pragma once

#include "world/world.h"

veneer_scene *world_load(asset_store *store, const veneer_scene_desc *desc, veneer_error *error);
/* Its assets are let go of, for assets_collect. */
void world_free(veneer_scene *scene);
void world_list_files(asset_store *store, const veneer_scene_desc *desc);
