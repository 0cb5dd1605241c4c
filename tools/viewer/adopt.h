/* Writing into the document what the picture has from elsewhere. */
#pragma once

#include "viewer/viewer.h"

/* The scene that shows what a bare model does. */
cJSON *adopt_bare_model(const viewer *view);
/* Moves the materials that were tried, and what options say of materials and nodes, from the edit's
 * request to its draft; for an input that is no scene yet, the other options too. Returns whether
 * the live scene's materials are then no longer the draft's. */
bool adopt_request(viewer *view);

/* For a node's `animation`. */
cJSON *adopt_clip_name(const veneer_scene *scene, uint32_t node, uint32_t clip);

/* These change the edit's draft. */

/* As scene_json_material. */
cJSON *adopt_material_of(viewer *view, uint32_t object, bool own);
/* Gives an object an entry of `materials`, or gives its material another plugin, which keeps the
 * values that have a role in both. */
void adopt_choice(viewer *view, uint32_t object, const char *name, bool own);
void adopt_visibility(viewer *view, uint32_t node, bool visible);
