/* Within gltf_write/: clips, as glTF animations. */
#pragma once

#include "gltf_write/document.h"
#include "gltf_write/tree.h"

void write_clips(document *self, const node_tree *tree);
