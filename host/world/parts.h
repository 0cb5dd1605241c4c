/* A node's `parts` and `hide`, which name a model's materials and nodes: by name, or as "#3". */
#pragma once

#include "world/edit.h"

/* Reports each name that the model lacks. */
void parts_check(edit *change, const scene_node *node, const model *loaded);
/* The source that replaces one of the model's materials on one of the model's nodes. */
uint32_t parts_source(const scene_node *node, const model *loaded, uint32_t model_node_index,
                      const model_material *stated);
bool parts_hide(const scene_node *node, const model *loaded, uint32_t model_node_index);
