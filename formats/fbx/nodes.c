/* Adding the hierarchy to the model. One FBX node becomes a chain of up to three model nodes:
 *
 *   1. its translation and rotation, and usually its scale too
 *   2. its scale, if a child must not inherit that
 *   3. its parts or its camera, if they have a transform that children must not inherit
 *
 * The model node that shows something has the name. So does the first, if there are children or
 * nothing is shown, so that hiding a name hides all that is under it. */
#include "fbx/scene.h"

/* Returns its index. */
static uint32_t add(fbx_scene *scene, model_node made, const fbx_matrix parent_from_local) {
    uint32_t index = scene->build->made->node_count;
    if (scene->file->failed)
        return 0;
    made.name = made.name && *made.name ? made.name : NULL;
    made.parent_from_local = fbx_matrix_to_floats(&parent_from_local);
    builder_refine_transform(scene->build, index, parent_from_local.rows);
    if (!builder_add_node(scene->build, &made))
        fbx_pass_error(scene->file, NULL);
    return index;
}

static void add_chain(fbx_scene *scene, fbx_node *node) {
    model_node chain[3] = {0};
    fbx_matrix transforms[3];
    size_t length = 0;
    transforms[length++] = fbx_matrix_compose(node->translation, node->rotation,
                                              node->is_split ? (vector){1, 1, 1} : node->scale);
    if (node->is_split)
        transforms[length++] = fbx_matrix_compose((vector){0}, FBX_NO_ROTATION, node->scale);

    model_node shown = {0};
    if (node->parts.count && !node->parts.is_skinned) {
        shown = (model_node){.first_part = node->parts.first,
                             .part_count = node->parts.count,
                             .first_weight = node->parts.first_weight};
        transforms[length] = fbx_local_from_part(node, node->parts.origin);
        length += !fbx_matrix_is_identity(&transforms[length]);
    } else if ((shown.camera = fbx_read_camera(scene, node, &shown.frustum))) {
        transforms[length++] = FBX_LOCAL_FROM_CAMERA;
    }
    shown.name = shown.part_count || shown.camera ? node->name : NULL;
    chain[length - 1] = shown;
    chain[0].light = fbx_read_light(scene, node);
    if (node->first_child || (!node->parts.count && !shown.camera))
        chain[0].name = node->name;

    node->unscaled_index = scene->build->made->node_count;
    node->index = node->unscaled_index + node->is_split;
    uint32_t parent =
        node->hangs_from_unscaled ? node->parent->unscaled_index : node->parent->index;
    for (size_t i = 0; i < length; i++) {
        chain[i].parent = parent;
        parent = add(scene, chain[i], transforms[i]);
    }
}

/* Joints alone move a skinned part, so it is at a root. */
static void add_skinned_parts(fbx_scene *scene, const fbx_node *node) {
    fbx_matrix part_from_model;
    fbx_matrix model_from_part = fbx_skinned_space(node, node->parts.origin, &part_from_model);
    for (uint32_t i = 0; i < node->parts.count; i++)
        add(scene,
            (model_node){.name = node->name,
                         .parent = VENEER_NONE,
                         .first_part = node->parts.first + i,
                         .part_count = 1,
                         .first_weight = node->parts.first_weight},
            model_from_part);
}

/* Scenes may name a node by its number, so the order must stay breadth-first. */
bool fbx_add_nodes(fbx_scene *scene) {
    add(scene, (model_node){.parent = VENEER_NONE}, scene->root.model_from_local);
    size_t queued = 0;
    for (fbx_node *child = scene->root.first_child; child; child = child->next_sibling)
        scene->nodes[queued++] = child;
    for (size_t i = 0; i < queued; i++) {
        fbx_node *node = scene->nodes[i];
        add_chain(scene, node);
        if (node->parts.is_skinned)
            add_skinned_parts(scene, node);
        for (fbx_node *child = node->first_child; child; child = child->next_sibling)
            scene->nodes[queued++] = child;
    }
    for (size_t i = 0; i < scene->joint_nodes.count; i++)
        scene->build->made->joints.items[i].node = scene->joint_nodes.items[i]->index;
    return !scene->file->failed;
}
