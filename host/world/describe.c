/* Questions about a loaded scene. */
#include "world/clips.h"
#include "world/framing.h"
#include "world/nodes.h"
#include "world/objects.h"
#include "world/players.h"
#include "world/sources.h"

#include <string.h>

veneer_scene_info veneer_describe_scene(veneer_scene *scene) {
    if (!scene)
        return (veneer_scene_info){.first_node = VENEER_NONE};
    framing_update(scene);
    veneer_scene_info info = {
        .node_count = (uint32_t)scene->nodes.count,
        .object_count = (uint32_t)scene->objects.count,
        .material_count = (uint32_t)scene->materials.count,
        .light_count = (uint32_t)scene->lights.count,
        .material_names = scene->material_keys.items,
        .material_name_count = (uint32_t)scene->material_keys.count,
        .draw_calls = scene->last_frame.draw_calls,
        .objects_drawn = scene->last_frame.objects_drawn,
        .animated = scene->last_frame.animated,
        .refinements_left = scene->last_frame.refinements_left,
        .duration = players_duration(&scene->playing),
        .first_node = scene->tree.first_root,
    };
    for (uint32_t i = 0; i < scene->primitives.count; i++)
        if (scene->primitives.items[i].shown_count)
            info.triangle_count += (uint64_t)scene->primitives.items[i].shown_count *
                                   (world_geometry(scene, i)->index_count / 3);
    box bounds = cull_whole(&scene->batched.bounds).bounds;
    memcpy(info.bounds, &bounds, sizeof info.bounds);
    memcpy(info.origin, scene->tree.origin, sizeof info.origin);
    return info;
}

veneer_node_info veneer_describe_node(const veneer_scene *scene, uint32_t node) {
    if (!world_has_node(scene, node))
        return (veneer_node_info){.parent = VENEER_NONE,
                                  .first_child = VENEER_NONE,
                                  .next_sibling = VENEER_NONE,
                                  .scene_node = VENEER_NONE,
                                  .removed = true,
                                  .clip = VENEER_NONE};
    const hierarchy_node *placed = &scene->tree.nodes.items[node];
    const world_node *own = &scene->nodes.items[node];
    const model *held = clips_model_at(scene, node);
    return (veneer_node_info){.name = own->name,
                              .parent = placed->parent,
                              .first_child = placed->first_child,
                              .next_sibling = placed->next,
                              .scene_node = own->scene_node,
                              .in_model = own->model_node != VENEER_NONE,
                              .visible = !placed->hidden,
                              .has_camera = nodes_camera_at(scene, node) != NULL,
                              .clip_count = held ? (uint32_t)held->clips.count : 0,
                              .clip = held && own->player ? world_player(scene, node)->clip
                                                          : VENEER_NONE};
}

static void add_place(text *name, const scene_graph *graph, const scene_node *node) {
    if (node->parent != VENEER_NONE)
        add_place(name, graph, &graph->nodes[node->parent]);
    text_add(name, "%s[%u]", node->parent == VENEER_NONE ? "nodes" : ".children", node->position);
}

/* The scene's node and, where that holds a model of several parts, the model's: "car/wheel". */
static void add_name(text *name, const veneer_scene *scene, const world_node *node) {
    const scene_graph *graph = scene->graph;
    const world_mesh *shown = &scene->meshes.items[node->mesh];
    const model *loaded = world_model(scene, node->mesh);
    if (node->scene_node != VENEER_NONE && !graph->bare_model) {
        const scene_node *holder = &graph->nodes[node->scene_node];
        if (holder->name)
            text_add(name, "%s", holder->name);
        else
            add_place(name, graph, holder);
        if (loaded->node_count == 1 || loaded->part_count == 1)
            return;
        text_add(name, "/");
    }
    if (node->name || !shown->path)
        text_add(name, "%s", node->name ? node->name : shown->name);
    else
        text_add(name, "%s[%u]", path_name(shown->path), node->model_node);
}

veneer_object_info veneer_describe_object(veneer_scene *scene, uint32_t index) {
    if (!world_has_object(scene, index))
        return (veneer_object_info){.node = VENEER_NONE, .material = VENEER_NONE};
    framing_update(scene);
    const object *each = &scene->objects.items[index];
    veneer_object_info info = {.node = each->node};
    info.material = scene->primitives.items[each->primitive].material;
    info.triangle_count = world_geometry(scene, each->primitive)->index_count / 3;
    text name = {0};
    add_name(&name, scene, &scene->nodes.items[each->node]);
    text_format(info.name, sizeof info.name, "%s", text_string(&name));
    text_free(&name);
    box bounds = object_bounds(scene, index);
    memcpy(info.bounds, &bounds, sizeof info.bounds);
    return info;
}

veneer_material_info veneer_describe_material(const veneer_scene *scene, uint32_t material) {
    if (!scene || material >= scene->materials.count)
        return (veneer_material_info){.name = "", .plugin = ""};
    const plugin *owner = scene->materials.items[material]->recipe.owner;
    return (veneer_material_info){.name = sources_material_name(scene, material),
                                  .plugin = owner->name,
                                  .param_count = owner->descriptor.param_count,
                                  .is_effect = owner->is_effect};
}

veneer_param_info veneer_describe_param(const veneer_scene *scene, uint32_t material,
                                        uint32_t param) {
    static const veneer_param none = {.name = "", .description = "", .initial_text = ""};
    if (param >= veneer_describe_material(scene, material).param_count)
        return (veneer_param_info){.name = "", .declared = &none, .text = ""};
    const material_instance *described = scene->materials.items[material];
    const material_value *value = &described->running.values[param];
    const veneer_param *declared = &described->recipe.owner->descriptor.params[param];
    veneer_param_info info = {
        .name = declared->name,
        .is_set = value->is_set,
        .declared = declared,
        .text = material_instance_has_texture(described, param) ? value->texture.file : value->text,
    };
    if (material_instance_has_texture(described, param)) {
        const texture_desc *texture = &value->texture;
        info.embedded = texture->bytes;
        info.embedded_size = texture->size;
        info.directx_green = texture->directx_green;
        for (int i = 0; i < 2; i++)
            info.repeat[i] = texture->transformed ? hypotf(texture->image_from_uv[0][i],
                                                           texture->image_from_uv[1][i])
                                                  : 1;
    }
    memcpy(info.numbers, value->numbers, sizeof info.numbers);
    material_format_value(declared, value, info.value, sizeof info.value);
    return info;
}

const float *veneer_describe_array(const veneer_scene *scene, uint32_t material, uint32_t param,
                                   uint32_t *item_count) {
    *item_count = 0;
    if (param >= veneer_describe_material(scene, material).param_count)
        return NULL;
    const material_value *value = &scene->materials.items[material]->running.values[param];
    *item_count = value->array ? value->item_count : 0;
    return value->array;
}
