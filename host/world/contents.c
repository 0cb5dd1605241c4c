#include "world/contents.h"

#include "world/framing.h"
#include "world/nodes.h"
#include "world/sources.h"

static node_contents read_node(const veneer_scene *scene, uint32_t index) {
    if (!world_has_node(scene, index))
        return (node_contents){.parent = VENEER_NONE};
    const world_node *node = &scene->nodes.items[index];
    const hierarchy_node *placed = &scene->tree.nodes.items[index];
    node_contents read = {.parent = placed->parent,
                          .exists = true,
                          .shown = placed->shown,
                          .name = node->name,
                          .parent_from_local = scene->tree.parent_from_local.items[index],
                          .world_from_local = placed->world_from_local,
                          .source = world_model(scene, node->mesh),
                          .model_node = node->model_node,
                          .camera = nodes_camera_at(scene, index)};
    memcpy(read.data, node->data, sizeof read.data);
    return read;
}

static object_contents read_object(const veneer_scene *scene, const object *each) {
    if (each->node == VENEER_NONE)
        return (object_contents){.node = VENEER_NONE};
    const primitive *shown = &scene->primitives.items[each->primitive];
    const material_recipe *recipe = &scene->materials.items[shown->material]->recipe;
    bool is_own = recipe->source == scene->default_source && !recipe->given.value_count;
    return (object_contents){each->node, shown->part, shown->material, shown->tangents,
                             is_own && scene->nodes.items[each->node].variant == VENEER_NONE};
}

static void read_passes(const material_instance *material, material_contents *read) {
    const material_passes *passes = &material->passes;
    for (uint32_t i = 0; i < passes->count; i++)
        read->pass_count += passes->items[i].repeats;
    const material_pass *surface = passes->surface;
    if (!surface)
        return;
    read->blend = surface->raster.blend;
    read->has_vertex_step = surface->moves_vertices;
    read->by_role.state.double_sided = surface->raster.cull == VENEER_CULL_NONE;
    if (read->blend != VENEER_BLEND_OPAQUE)
        read->by_role.state.alpha_mode = VENEER_ALPHA_BLEND;
}

static texture_contents read_texture(const veneer_param *param, const material_value *value,
                                     const texture_asset *loaded) {
    const image top = loaded->chain_count ? loaded->chains[0].levels[0] : (image){0};
    return (texture_contents){param->name,
                              param->role,
                              value->texture,
                              {top.width, top.height},
                              !(param->flags & VENEER_PARAM_NO_UVS),
                              loaded->tiled};
}

static void read_material(const veneer_scene *scene, uint32_t index, arena *pool,
                          material_contents *read) {
    const material_instance *material = scene->materials.items[index];
    const veneer_plugin *descriptor = &material->recipe.owner->descriptor;
    texture_contents *textures = arena_take(pool, descriptor->param_count + 1, sizeof *textures);
    read->textures = textures;
    read->by_role.name = sources_material_name(scene, index);
    read->by_role.state = material->state;
    read->by_role.state.has_alpha_cutoff = true;
    read->tangent_uv_set = material_instance_tangent_uv_set(material);
    read_passes(material, read);
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        const veneer_param *param = &descriptor->params[i];
        const material_value *value = &material->running.values[i];
        if (value->is_set && param->role != VENEER_ROLE_NONE && param->role < ROLE_COUNT) {
            role_value *role = &read->by_role.roles[param->role];
            *role = (role_value){.stated = true, .texture = value->texture};
            if (param->type != VENEER_TEXTURE)
                memcpy(role->numbers, value->numbers, sizeof role->numbers);
        }
        if (material_instance_has_texture(material, i) && !param->sampler)
            textures[read->texture_count++] =
                read_texture(param, value, material->textures[i]->data);
    }
}

/* A bare model's lights are exposed to suit the picture, which is no part of the model. */
static light_contents read_light(const veneer_scene *scene, const world_light *light) {
    const world_node *node = light->node == VENEER_NONE ? NULL : &scene->nodes.items[light->node];
    const light_desc *own = node && scene->graph->bare_model && node->model_node != VENEER_NONE
                                ? world_model(scene, node->mesh)->nodes[node->model_node].light
                                : NULL;
    return (light_contents){own ? *own : light->desc, light->node};
}

bool veneer_internal_contents(veneer_scene *scene, scene_contents *contents, veneer_error *error) {
    framing_update(scene);
    *contents = (scene_contents){
        .node_count = (uint32_t)scene->nodes.count,
        .object_count = (uint32_t)scene->objects.count,
        .material_count = (uint32_t)scene->materials.count,
        .light_count = (uint32_t)scene->lights.count - scene->rig_count,
        .camera = scene->camera_node == VENEER_NONE ? scene->camera : NULL,
        .is_bare_model = scene->graph->bare_model,
    };
    arena *pool = &contents->memory;
    contents->nodes = arena_try(pool, contents->node_count + 1, sizeof *contents->nodes);
    contents->objects = arena_try(pool, contents->object_count + 1, sizeof *contents->objects);
    contents->materials =
        arena_try(pool, contents->material_count + 1, sizeof *contents->materials);
    contents->lights = arena_take(pool, contents->light_count + 1, sizeof *contents->lights);
    if (!contents->nodes || !contents->objects || !contents->materials)
        return fail_system(error, "out of memory for the scene's %u nodes", contents->node_count);
    for (uint32_t i = 0; i < contents->node_count; i++)
        contents->nodes[i] = read_node(scene, i);
    for (uint32_t i = 0; i < contents->object_count; i++)
        contents->objects[i] = read_object(scene, &scene->objects.items[i]);
    for (uint32_t i = 0; i < contents->material_count; i++)
        read_material(scene, i, pool, &contents->materials[i]);
    for (uint32_t i = 0; i < contents->light_count; i++)
        contents->lights[i] = read_light(scene, &scene->lights.items[i]);
    return true;
}
