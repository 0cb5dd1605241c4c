/* Changes to the JSON of the edit under way, given in terms of the scene on screen. */
#pragma once

#include "viewer/viewer.h"

/* The "material" with which a node shows a model as it looks on its own. NULL if it needs none. */
cJSON *draft_bare_material(const char *model_path);
/* A new scene that looks the same as the bare model on screen. */
cJSON *draft_for_bare_model(const viewer *view);
/* The value for a node's "animation" key that selects this clip. */
cJSON *draft_clip_name(const veneer_scene *scene, uint32_t node, uint32_t clip);

/* The functions below need an edit: see editor_begin. */

/* The JSON of a node or, for a node inside a model, of its holder. */
cJSON *draft_node(viewer *view, uint32_t node);
/* The scene's "lights". Adding that key would remove the default lights, so a new list starts with
 * copies of them. */
cJSON *draft_lights(viewer *view);
/* The object that holds the plugin and the parameters of an item of "effects". A plugin's bare name
 * becomes such an object. */
cJSON *draft_open_effect(cJSON *root, cJSON *entry);
/* The JSON object of an object's material, as scene_json_material gives it. */
cJSON *draft_material(viewer *view, uint32_t object, bool own);
/* The same if the scene already has such an object, else NULL. */
const cJSON *draft_find_material(viewer *view, uint32_t object);
/* Gives an object an entry of "materials", or gives its material another plugin, which keeps the
 * values whose role it knows. With `own`, no other object changes. */
void draft_choose_material(viewer *view, uint32_t object, const char *name, bool own);
void draft_set_visible(viewer *view, uint32_t node, bool visible);
