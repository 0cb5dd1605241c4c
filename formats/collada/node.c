#include "collada/reader.h"

#include <string.h>

bool collada_read_nodes(collada_file *file) {
    if (!collada_check(file, file->scene.node_count <= file->rest.size))
        return false;
    file->nodes = memory_try(file->scene.node_count, sizeof *file->nodes, file->build->error);
    for (size_t i = 0; file->nodes && i < file->scene.node_count; i++) {
        collada_node *node = &file->nodes[i];
        wire_node header;
        reply_read(&file->rest, &header, sizeof header);
        const char *name = collada_read_string(file);
        *node = (collada_node){.name = *name ? name : NULL, header.parent, header.mesh_count};
        node->meshes = reply_take(&file->rest, header.mesh_count, sizeof(uint32_t));
        if (!collada_check(file, header.parent < i || header.parent == VENEER_NONE))
            return false;
        memcpy(&node->parent_from_local, header.parent_from_local, sizeof(affine));
        node->model_from_local = header.parent == VENEER_NONE
                                     ? node->parent_from_local
                                     : affine_multiply(&file->nodes[header.parent].model_from_local,
                                                       &node->parent_from_local);
    }
    return file->nodes != NULL;
}

/* NULL if there is no such mesh. */
static const collada_mesh *mesh_at(const collada_file *file, const collada_node *node,
                                   size_t index) {
    uint32_t number;
    memcpy(&number, node->meshes + index * sizeof number, sizeof number);
    return collada_check(file, number < file->scene.mesh_count) ? &file->meshes[number] : NULL;
}

/* A model node's parts must be consecutive, and share one set of morph weights. A mesh that does
 * not fit that rule gets a child node of its own. */
static bool place_node(collada_file *file, collada_node *given) {
    builder *build = file->build;
    model_node node = {.name = given->name,
                       .parent = given->parent == VENEER_NONE ? VENEER_NONE
                                                              : file->nodes[given->parent].placed,
                       .parent_from_local = given->parent_from_local};
    given->placed = build->made->node_count;
    for (uint32_t i = 0; i < given->mesh_count; i++) {
        const collada_mesh *shown = mesh_at(file, given, i);
        if (!shown)
            return false;
        if (shown->part == VENEER_NONE || shown->skinned)
            continue;
        if (node.part_count &&
            (shown->part != node.first_part + node.part_count || shown->weight_count)) {
            if (!builder_add_node(build, &node))
                return false;
            node = (model_node){
                .name = node.name, .parent = given->placed, .parent_from_local = AFFINE_IDENTITY};
        }
        if (node.part_count++ == 0) {
            node.first_part = shown->part;
            node.first_weight = shown->first_weight;
        }
    }
    return builder_add_node(build, &node);
}

static bool place_skinned_meshes(collada_file *file, const collada_node *given) {
    for (uint32_t i = 0; i < given->mesh_count; i++) {
        const collada_mesh *shown = mesh_at(file, given, i);
        if (shown->part != VENEER_NONE && shown->skinned &&
            !builder_add_node(file->build, &(model_node){.name = given->name,
                                                         .parent = VENEER_NONE,
                                                         given->model_from_local,
                                                         .first_part = shown->part,
                                                         .part_count = 1,
                                                         .first_weight = shown->first_weight}))
            return false;
    }
    return true;
}

bool collada_place_nodes(collada_file *file) {
    for (size_t i = 0; i < file->scene.node_count; i++)
        if (!place_node(file, &file->nodes[i]) || !place_skinned_meshes(file, &file->nodes[i]))
            return false;
    for (size_t i = 0; i < file->build->made->joints.count; i++) {
        model_joint *joint = &file->build->made->joints.items[i];
        joint->node = file->nodes[joint->node].placed;
    }
    return true;
}
