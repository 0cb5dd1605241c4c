/* Finding and replacing the nodes that name a model's file. */
#pragma once

#include "viewer/viewer.h"

/* The file that a node names. NULL if it has no mesh, or has a shape. */
const char *models_file_of(const viewer *view, uint32_t node);
/* The selected model's node or, if no model is selected, the first. VENEER_NONE if there is none.
 */
uint32_t models_current(const viewer *view);
/* A node that names this file: the selected one if it does, else the first. Or VENEER_NONE. */
uint32_t models_find(const viewer *view, const char *path);
bool models_are_same_file(const char *path, const char *other);

/* The keys of a node that say what it shows, ending with NULL. */
extern const char *const model_keys[];
/* A node with just this mesh, whose path becomes absolute, as it looks on its own. */
cJSON *models_make_node(const char *path);
/* Whether a node has no material, or only the one that models_make_node gives. */
bool models_has_plain_material(const cJSON *node);
/* Within an edit, gives a node the model_keys of `source`, whose paths are absolute. */
void models_replace(viewer *view, uint32_t node, const cJSON *source);
