/* Within gltf_write/: nodes, with their meshes, skins, cameras and lights. */
#pragma once

#include "gltf_write/document.h"
#include "gltf_write/tree.h"

void write_nodes(document *self, node_tree *tree);
