/* Questions about a loaded scene. */
#include "render/scene.h"

#include <assert.h>
#include <string.h>

static const struct {
    const char *name;
    int bits;
} channels[VENEER_CHANNEL_COUNT] = {
    [VENEER_CHANNEL_COLOR] = {"color", 8},
    [VENEER_CHANNEL_NORMAL] = {"normal", 16},
    [VENEER_CHANNEL_GEOMETRIC_NORMAL] = {"geometric_normal", 16},
    [VENEER_CHANNEL_TANGENT] = {"tangent", 16},
    [VENEER_CHANNEL_HANDEDNESS] = {"handedness", 8},
    [VENEER_CHANNEL_UV] = {"uv", 16},
    [VENEER_CHANNEL_ALBEDO] = {"albedo", 8},
    [VENEER_CHANNEL_MATERIAL_ID] = {"material_id", 8},
    [VENEER_CHANNEL_OBJECT_ID] = {"object_id", 8},
    [VENEER_CHANNEL_INVALID] = {"invalid", 8},
};

const char *veneer_channel_name(veneer_channel channel) {
    assert(channel < VENEER_CHANNEL_COUNT);
    return channels[channel].name;
}

int veneer_channel_bits(veneer_channel channel) {
    assert(channel < VENEER_CHANNEL_COUNT);
    return channels[channel].bits;
}

veneer_scene_info veneer_describe_scene(veneer_scene *scene) {
    batches_update(scene);
    const batches *batched = &scene->batched;
    veneer_scene_info info = {
        .node_count = scene->tree.count,
        .object_count = scene->object_count,
        .material_count = (uint32_t)scene->looks.count,
        .light_count = (uint32_t)scene->lights.lights.count,
        .material_names = scene->material_names,
        .material_name_count = scene->material_name_count,
        .draw_calls = scene->draw_calls,
        .objects_drawn = batched->objects_in_view,
        .animated = scene->animated,
    };
    for (const batch *each = batched->list.items; each < batched->list.items + batched->list.count;
         each++)
        info.triangle_count += (uint64_t)(each[1].first_slot - each->first_slot) *
                               (scene_geometry_at(scene, each->geometry)->index_count / 3);
    box bounds = cull_bounds(&batched->bounds);
    memcpy(info.bounds, &bounds, sizeof info.bounds);
    return info;
}

static void add_place(text *name, const scene_graph *graph, const scene_node *node) {
    if (node->parent != VENEER_NONE)
        add_place(name, graph, &graph->nodes[node->parent]);
    text_add(name, "%s[%u]", node->parent == VENEER_NONE ? "nodes" : ".children", node->position);
}

/* The scene's node and, where that holds a model of several parts, the model's: "car/wheel". */
static void add_name(text *name, const veneer_scene *scene, uint32_t index) {
    const scene_graph *graph = scene->graph;
    const hierarchy_node *node = &scene->tree.nodes[index];
    const scene_node *holder = &graph->nodes[node->scene_node];
    const scene_model *shown = &scene->models[holder->mesh];
    if (holder->name && !graph->bare_model)
        text_add(name, "%s", holder->name);
    else if (!graph->bare_model)
        add_place(name, graph, holder);
    if (!graph->bare_model &&
        (!shown->path || shown->loaded->node_count == 1 || shown->loaded->part_count == 1))
        return;
    text_add(name, "%s", name->size ? "/" : "");
    if (scene_node_name(scene, index))
        text_add(name, "%s", scene_node_name(scene, index));
    else
        text_add(name, "%s[%u]", path_name(shown->path), node->model_node);
}

veneer_object_info veneer_describe_object(veneer_scene *scene, uint32_t index) {
    assert(index < scene->object_count);
    batches_update(scene);
    const object *each = &scene->objects[index];
    veneer_object_info info = {
        .node = each->node,
        .material = each->look,
        .triangle_count = scene_geometry_at(scene, each->geometry)->index_count / 3,
    };
    text name = {0};
    add_name(&name, scene, each->node);
    text_format(info.name, sizeof info.name, "%s", text_string(&name));
    text_free(&name);
    box bounds = batches_object_bounds(scene, index);
    memcpy(info.bounds, &bounds, sizeof info.bounds);
    return info;
}

veneer_material_info veneer_describe_material(const veneer_scene *scene, uint32_t material) {
    assert(material < scene->looks.count);
    const look *self = scene->looks.items[material];
    return (veneer_material_info){.name = self->name,
                                  .plugin = self->material.owner->name,
                                  .param_count = self->material.owner->descriptor.param_count};
}

veneer_param_info veneer_describe_param(const veneer_scene *scene, uint32_t material,
                                        uint32_t param) {
    assert(param < veneer_describe_material(scene, material).param_count);
    const veneer_material *described = &scene->looks.items[material]->material;
    const veneer_param *declared = &described->owner->descriptor.params[param];
    veneer_param_info info = {.name = declared->name, .is_set = described->values[param].is_set};
    material_format_value(declared, &described->values[param], info.value, sizeof info.value);
    return info;
}
