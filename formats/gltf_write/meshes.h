/* Within gltf_write/: meshes, with their morph targets and material variants. */
#pragma once

#include "gltf_write/document.h"
#include "gltf_write/tree.h"

/* Writes the parts of each of the model's nodes as a mesh, and gives it to that node in the tree.
 */
void write_meshes(document *self, node_tree *tree);
