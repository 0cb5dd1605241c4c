/* Within gltf_write/: a model's one list of joints, as glTF skins. */
#pragma once

#include "gltf_write/document.h"
#include "gltf_write/tree.h"

/* The skin that a node's mesh follows. Its joints are a range of the model's. */
typedef struct node_skin {
    uint32_t index; /* in the file, or VENEER_NONE if the node has no skinned part */
    uint32_t first_joint;
    /* The joint for vertices that no joint holds. It follows the last of the range. */
    uint32_t rest_joint;
} node_skin;

/* Writes the skins, adding the nodes that they need to the tree. Returns the skin of each of the
 * model's nodes; free that. */
node_skin *write_skins(document *self, node_tree *tree);

/* Adds the attributes JOINTS_n and WEIGHTS_n for a mesh. `by` is NULL for a rigid one. */
void put_influences(document *self, text *attributes, const mesh *triangles, const deformation *by,
                    const node_skin *skin);
