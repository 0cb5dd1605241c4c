/* The edits of veneer.h that concern nodes. */
#include "world/framing.h"
#include "world/nodes.h"
#include "world/objects.h"
#include "world/players.h"

#include <string.h>

enum { PREFETCHED_NODES = 32 };

static bool check_node(const veneer_scene *scene, uint32_t node, veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    if (node == VENEER_NONE)
        return fail(error, "%s: the node is VENEER_NONE, as it is when none was found or added",
                    scene->graph->path);
    return world_has_node(scene, node) ||
           fail(error, "%s: it has no node %u", scene->graph->path, node);
}

uint32_t veneer_add_node(veneer_scene *scene, uint32_t parent, const veneer_node_desc *desc,
                         veneer_error *error) {
    if (parent == VENEER_NONE ? !world_check(scene, error) : !check_node(scene, parent, error))
        return VENEER_NONE;
    edit change = edit_begin(scene, (faults){.first = error});
    const world_node top = {.source = VENEER_NONE};
    const world_node *above = parent == VENEER_NONE ? &top : &scene->nodes.items[parent];
    scene_node node = {
        .name = desc->name && *desc->name ? desc->name : NULL,
        .parent = VENEER_NONE,
        .mesh =
            desc->mesh ? edit_mesh(&change, desc->mesh, NULL, (source_location){0}) : VENEER_NONE,
        .material = desc->material ? edit_source_named(&change, desc->material) : above->source,
        .hidden = desc->hidden,
        .no_shadow = above->no_shadow,
        .parent_from_local = desc->parent_from_local ? affine_from_columns(desc->parent_from_local)
                                                     : AFFINE_IDENTITY,
    };
    memcpy(node.data, desc->data, sizeof node.data);
    node_plan plan = {.nodes = &node, .count = 1, .replacement = VENEER_NONE};
    if ((!desc->material || edit_want_source(&change, node.material)) &&
        nodes_want_sources(&change, &plan) && edit_read_files(&change))
        nodes_plan(&change, &plan);
    uint32_t added = edit_end(&change) ? nodes_add(scene, parent, &plan) : VENEER_NONE;
    node_plan_free(&plan);
    scene->framing_stale |= added != VENEER_NONE && !scene->last_frame.number;
    return added;
}

static void forget_name(veneer_scene *scene, uint32_t node) {
    world_node *named = &scene->nodes.items[node];
    if (named->name && scene->has_node_names)
        name_index_remove(&scene->node_names, named->name, named->model_node != VENEER_NONE, node);
    nodes_free_name(named);
    if (name_index_is_wasteful(&scene->node_names)) {
        name_index_free(&scene->node_names);
        scene->has_node_names = false;
    }
}

void veneer_remove_node(veneer_scene *scene, uint32_t node) {
    if (!world_has_node(scene, node))
        return;
    for (uint32_t at = node; at != VENEER_NONE; at = hierarchy_next(&scene->tree, node, at, true)) {
        players_forget_node(scene, at);
        objects_remove(scene, at);
        forget_name(scene, at);
        if (at == scene->camera_node) {
            scene->camera = NULL;
            scene->camera_node = VENEER_NONE;
        }
    }
    hierarchy_remove(&scene->tree, node);
    size_t kept = 0;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const world_light *light = &scene->lights.items[i];
        if (light->node == VENEER_NONE || world_has_node(scene, light->node))
            scene->lights.items[kept++] = *light;
    }
    scene->lights.count = kept;
    scene->versions.any++;
}

bool veneer_set_parent(veneer_scene *scene, uint32_t node, uint32_t parent, veneer_error *error) {
    if (!check_node(scene, node, error) ||
        (parent != VENEER_NONE && !check_node(scene, parent, error)))
        return false;
    if (!hierarchy_set_parent(&scene->tree, node, parent))
        return fail(error, "%s: node %u cannot go under node %u, which is itself or lies below it",
                    scene->graph->path, node, parent);
    players_note_edit(scene, node);
    return true;
}

void veneer_set_visible(veneer_scene *scene, uint32_t node, bool visible) {
    if (!world_has_node(scene, node))
        return;
    hierarchy_touch(&scene->tree, node);
    scene->tree.nodes.items[node].hidden = !visible;
}

uint32_t veneer_find_node(veneer_scene *scene, const char *name) {
    if (!scene || !name)
        return VENEER_NONE;
    for (uint32_t i = 0; !scene->has_node_names && i < scene->nodes.count; i++)
        nodes_list_name(scene, i);
    scene->has_node_names = true;
    return name_index_find(&scene->node_names, name);
}

void veneer_get_transform(const veneer_scene *scene, uint32_t node, float parent_from_local[16]) {
    affine_to_columns(world_has_node(scene, node) ? &scene->tree.parent_from_local.items[node]
                                                  : &AFFINE_IDENTITY,
                      parent_from_local);
}

void veneer_set_transform(veneer_scene *scene, uint32_t node, const float parent_from_local[16]) {
    if (!world_has_node(scene, node))
        return;
    if (scene->framing_stale)
        framing_update(scene);
    hierarchy_touch(&scene->tree, node);
    if (scene->playing.players.count)
        players_note_edit(scene, node);
    affine *own = &scene->tree.parent_from_local.items[node];
    *own = affine_from_columns(parent_from_local);
    /* Callers mostly go in order, and the last frame left these in other processors' caches. */
    __builtin_prefetch(own + PREFETCHED_NODES, 1);
}

/* The node, and those below it that have the same source and are not below one that has another. */
static number_list list_heirs(const veneer_scene *scene, uint32_t node) {
    number_list heirs = {0};
    for (uint32_t at = node; at != VENEER_NONE;) {
        bool inherits = scene->nodes.items[at].source == scene->nodes.items[node].source;
        if (inherits)
            *ARRAY_PUSH(heirs) = at;
        at = hierarchy_next(&scene->tree, node, at, inherits);
    }
    return heirs;
}

static void plan_material(edit *change, uint32_t node, uint32_t source, object_changes *planned) {
    const veneer_scene *scene = change->scene;
    for (uint32_t i = scene->nodes.items[node].first_object;
         i != VENEER_NONE && !edit_failed(change); i = scene->objects.items[i].next) {
        const primitive old = scene->primitives.items[scene->objects.items[i].primitive];
        const primitive_request wanted = {old.mesh,
                                          old.part,
                                          old.tangents,
                                          source,
                                          VENEER_NONE,
                                          {.model = scene->meshes.items[old.mesh].path},
                                          scene->nodes.items[node].variant,
                                          old.deformed};
        *ARRAY_PUSH(*planned) = (object_change){i, edit_primitive(change, &wanted)};
    }
}

bool veneer_set_material(veneer_scene *scene, uint32_t node, const char *material,
                         veneer_error *error) {
    if (!check_node(scene, node, error))
        return false;
    edit change = edit_begin(scene, (faults){.first = error});
    uint32_t source = material ? edit_source_named(&change, material) : VENEER_NONE;
    number_list heirs = list_heirs(scene, node);
    object_changes planned = {0};
    if (edit_want_source(&change, source) && edit_read_files(&change))
        for (size_t i = 0; i < heirs.count; i++)
            plan_material(&change, heirs.items[i], source, &planned);
    bool worked = edit_end(&change);
    for (size_t i = 0; worked && i < heirs.count; i++)
        scene->nodes.items[heirs.items[i]].source = source;
    for (size_t i = 0; worked && i < planned.count; i++)
        object_set_primitive(scene, planned.items[i].object, planned.items[i].primitive);
    free(heirs.items);
    free(planned.items);
    return worked;
}
