/* Settling which material each object has, and making each distinct one once. */
#include "render/loader.h"

#include <string.h>

/* The only plugin that the host knows by name: for what no one gave a material. */
#define DEFAULT_PLUGIN "pbr"

static uint32_t add_bare_plugin(loader *load, const char *name, bool by_name) {
    *ARRAY_PUSH(load->choices) = (choice){.given = {.plugin = name, .by_name = by_name}};
    return (uint32_t)load->choices.count - 1;
}

/* A material that the caller names: one of the scene's, else a plugin. */
static uint32_t choice_named(loader *load, const char *name) {
    const size_t *known = table_find(&load->choices_by_name, name, strlen(name));
    if (known)
        return (uint32_t)*known;
    const veneer_scene *scene = load->scene;
    uint32_t index = 0;
    while (index < scene->material_name_count &&
           !text_same_letters(scene->material_names[index], name))
        index++;
    if (index == scene->material_name_count)
        index = add_bare_plugin(load, name, true);
    return (uint32_t)table_put(&load->choices_by_name, name, strlen(name), index);
}

/* A bare plugin in place of an object's own material takes over that one's values. */
static bool needs_own(const loader *load, uint32_t replacement) {
    return replacement == VENEER_NONE || !load->choices.items[replacement].in_scene;
}

static bool want_plugins(loader *load) {
    const scene_graph *graph = load->scene->graph;
    bool carry_on = true;
    /* A check looks at every material; a render opens only the plugins that it uses. */
    for (uint32_t i = 0; carry_on && i < load->choices.count; i++)
        if (i != load->default_choice && (load->errors.report || i >= graph->material_count))
            carry_on = load_want_plugin(load, i);
    for (size_t i = 0; carry_on && i < load->desc->override_count; i++)
        carry_on = load_want_plugin(load, choice_named(load, load->desc->overrides[i].material));
    if (carry_on && load->choice_for_all != VENEER_NONE)
        carry_on = load_want_plugin(load, load->choice_for_all);
    if (!needs_own(load, load->choice_for_all) && !load->desc->override_count)
        return carry_on;
    for (size_t i = 0; carry_on && i < graph->node_count; i++) {
        const scene_node *node = &graph->nodes[i];
        if (node->mesh != VENEER_NONE && node->material != VENEER_NONE)
            carry_on = load_want_plugin(load, node->material);
        else if (node->mesh != VENEER_NONE && load->choice_for_all == VENEER_NONE)
            carry_on = load_want_plugin(load, load->default_choice);
        for (size_t p = 0; carry_on && node->extras && p < node->extras->part_count; p++)
            carry_on = load_want_plugin(load, node->extras->parts[p].material);
    }
    return carry_on;
}

bool load_list_choices(loader *load) {
    veneer_scene *scene = load->scene;
    const scene_graph *graph = scene->graph;
    scene->material_names = arena_take(&scene->memory, graph->material_count, sizeof(char *));
    for (size_t i = 0; i < graph->material_count; i++) {
        const char *name = graph->materials[i].name;
        *ARRAY_PUSH(load->choices) = (choice){.given = graph->materials[i], .in_scene = true};
        if (name) {
            scene->material_names[scene->material_name_count++] = name;
            table_put(&load->choices_by_name, name, strlen(name), i);
        }
    }
    load->default_choice = add_bare_plugin(load, DEFAULT_PLUGIN, false);
    const veneer_scene_desc *desc = load->desc;
    load->choice_for_all = desc->material ? choice_named(load, desc->material) : VENEER_NONE;
    for (size_t i = 0; i < desc->override_count; i++)
        table_put(&load->choices_by_object, &desc->overrides[i].object, sizeof(uint32_t),
                  choice_named(load, desc->overrides[i].material));
    return want_plugins(load);
}

/* NULL if its plugin or values are wrong, which has been reported once. */
static const choice *checked_choice(loader *load, uint32_t index) {
    choice *chosen = &load->choices.items[index];
    if (!chosen->checked && chosen->opened && chosen->opened->data)
        chosen->values = material_check_values(load->scene->graph, &load->scene->memory,
                                               chosen->opened->data, &chosen->given, &load->errors);
    chosen->checked = true;
    return chosen->values ? chosen : NULL;
}

/* All that tells one look from another, without a struct's padding. */
static void add_values_key(text *key, const look *made) {
    const render_state *state = &made->state;
    const float settings[] = {state->double_sided, (float)state->alpha_mode, state->alpha_cutoff};
    text_add_bytes(key, made->name, strlen(made->name) + 1);
    text_add_bytes(key, settings, sizeof settings);
    for (uint32_t i = 0; i < made->material.owner->descriptor.param_count; i++) {
        const material_value *value = &made->material.values[i];
        text_add_bytes(key, &value->is_set, sizeof value->is_set);
        text_add_bytes(key, value->numbers, sizeof value->numbers);
        const texture_desc *t = &value->texture;
        if (!value->is_set || !t->file)
            continue;
        const float options[] = {
            t->wrap[0],    t->wrap[1],       t->magnify_nearest, t->minify_nearest, t->mips,
            t->anisotropy, (float)t->uv_set, t->transformed,     t->directx_green,  t->condition};
        text_add_bytes(key, t->file, strlen(t->file) + 1);
        text_add_bytes(key, (const void *)&t->bytes, sizeof t->bytes);
        text_add_bytes(key, options, sizeof options);
        text_add_bytes(key, t->image_from_uv, sizeof t->image_from_uv);
    }
}

static void add_look(loader *load, const look *made, blame user, map_site site) {
    veneer_scene *scene = load->scene;
    const veneer_plugin *descriptor = &made->material.owner->descriptor;
    size_t count = descriptor->param_count;
    look *added = *ARRAY_PUSH(scene->looks) = arena_take(&scene->memory, 1, sizeof *added);
    *added = *made;
    added->material.values = memcpy(arena_take(&scene->memory, count + 1, sizeof(material_value)),
                                    made->material.values, count * sizeof(material_value));
    added->maps = arena_take(&scene->memory, count, sizeof(asset *));
    for (size_t i = 0; i < count; i++) {
        const material_value *value = &added->material.values[i];
        if (descriptor->params[i].type != VENEER_TEXTURE || !value->is_set)
            continue;
        if (!value->texture.bytes)
            renderer_note_file(scene->renderer, value->texture.file);
        added->maps[i] =
            maps_request(&load->maps, &scene->assets, &load->work, &value->texture,
                         descriptor->params[i].content,
                         value->in_scene ? (blame){true, value->place, NULL} : user, site);
    }
}

/* The look of a choice on a model's material, or VENEER_NONE after an error. */
static uint32_t look_for(loader *load, uint32_t own, uint32_t replacement,
                         const model_material *stated, blame user, map_site site) {
    material_offer offer;
    material_offer_model(&offer, stated);
    /* Only glTF says which faces to cull. The programs that write other formats show both. */
    if (load->scene->graph->bare_model && stated && !stated->state.has_double_sided)
        offer.state.has_double_sided = offer.state.double_sided = true;
    if (replacement != VENEER_NONE && own != load->default_choice && needs_own(load, replacement)) {
        const choice *replaced = checked_choice(load, own);
        if (!replaced)
            return VENEER_NONE;
        material_offer_scene(&offer, replaced->opened->data, &replaced->given, replaced->values);
    }
    uint32_t index = replacement == VENEER_NONE ? own : replacement;
    const choice *chosen = checked_choice(load, index);
    if (!chosen)
        return VENEER_NONE;
    const plugin *owner = chosen->opened->data;
    material_value values[LIMIT_PARAMS];
    memcpy(values, chosen->values, owner->descriptor.param_count * sizeof *values);
    const look made = {
        .material = {.owner = owner, .values = values},
        .state = material_complete(owner, &chosen->given, &offer, values),
        .name = chosen->given.name        ? chosen->given.name
                : stated && *stated->name ? stated->name
                                          : owner->name,
        .where = chosen->in_scene ? (blame){true, chosen->given.place, NULL} : user,
        .uv_set_count = 2,
    };
    const uint32_t identity[] = {index, chosen->in_scene ? index : own};
    text key = {0};
    text_add_bytes(&key, identity, sizeof identity);
    add_values_key(&key, &made);
    size_t count = load->scene->looks.count;
    size_t found = table_put(&load->looks_by_values, key.bytes, key.size, count);
    text_free(&key);
    if (found == count)
        add_look(load, &made, user, site);
    return (uint32_t)found;
}

static uint32_t geometry_for(loader *load, geometry_recipe recipe, blame user) {
    veneer_scene *scene = load->scene;
    size_t count = scene->geometries.count;
    size_t found = table_put(&load->geometries_by_recipe, &recipe, sizeof recipe, count);
    if (found == count) {
        geometry_recipe *kept = arena_take(&load->memory, 1, sizeof *kept);
        *kept = recipe;
        const asset *packed = geometry_request(&scene->assets, &load->work, kept, user);
        ARRAY_PUSH(scene->geometries)->packed = packed;
    }
    return (uint32_t)found;
}

static uint32_t own_choice(const loader *load, const scene_node *node, const char *part_name) {
    const scene_extras *extras = node->extras;
    uint32_t own = node->material == VENEER_NONE ? load->default_choice : node->material;
    for (size_t i = 0; extras && i < extras->part_count; i++) {
        if (strcmp(extras->parts[i].name, part_name) == 0)
            return extras->parts[i].material;
        if (text_same_letters(extras->parts[i].name, part_name))
            own = extras->parts[i].material;
    }
    return own;
}

const pairing *load_pair(loader *load, const scene_node *node, uint32_t part, uint32_t index) {
    veneer_scene *scene = load->scene;
    const scene_model *named = &scene->models[node->mesh];
    const model_part *shown = &named->loaded->parts[part];
    const model_material *stated = &named->loaded->materials[shown->material];
    const size_t *single = table_find(&load->choices_by_object, &index, sizeof index);
    uint32_t own = own_choice(load, node, stated->name);
    uint32_t replacement = single ? (uint32_t)*single : load->choice_for_all;

    const uint32_t use[] = {node->mesh, part, node->tangents, own, replacement};
    size_t found = table_put(&load->pairings_by_use, use, sizeof use, load->pairings.count);
    if (found == load->pairings.count) {
        const mesh *triangles = &shown->triangles;
        pairing made = {.uv_set_count = !triangles->uvs[0]  ? 0
                                        : triangles->uvs[1] ? 2
                                                            : 1,
                        .where = {true, node->place, named->path}};
        map_site site = {named->path ? named->path : scene->graph->meshes[node->mesh].name,
                         triangles};
        made.look = look_for(load, own, replacement, stated, made.where, site);
        if (made.look != VENEER_NONE) {
            const look *used = scene->looks.items[made.look];
            const geometry_recipe recipe = {triangles, node->tangents,
                                            (uint16_t)look_tangent_uv_set(used),
                                            used->state.alpha_mode == VENEER_ALPHA_BLEND};
            made.geometry = geometry_for(load, recipe, made.where);
        }
        *ARRAY_PUSH(load->pairings) = made;
    }
    const pairing *paired = &load->pairings.items[found];
    return paired->look == VENEER_NONE ? NULL : paired;
}

static bool has_its_maps(const look *self) {
    for (uint32_t i = 0; i < self->material.owner->descriptor.param_count; i++)
        if (self->maps[i] && !self->maps[i]->data)
            return false;
    return true;
}

static bool start_look(loader *load, look *self) {
    veneer_error error;
    if (!has_its_maps(self) || look_start(self, &load->scene->shadings, &error))
        return true;
    const veneer_material *material = &self->material;
    uint32_t param = material->refused_param;
    if (param != VENEER_NONE && material->values[param].in_scene)
        return loader_report(load, (blame){true, material->values[param].place, NULL}, &error);
    if (param != VENEER_NONE)
        error_prefix(&error, "plugin \"%s\", parameter \"%s\"", material->owner->name,
                     material->owner->descriptor.params[param].name);
    return loader_report(load, self->where, &error);
}

bool load_start_looks(loader *load) {
    veneer_scene *scene = load->scene;
    for (uint32_t i = 0; load->errors.report && i < scene->graph->material_count; i++)
        if (!load->choices.items[i].checked)
            look_for(load, i, VENEER_NONE, NULL, (blame){0}, (map_site){0});
    bool carry_on = tasks_run(&load->work, scene->renderer, scene->graph, &load->errors);
    for (size_t i = 0; carry_on && i < scene->looks.count; i++)
        carry_on = start_look(load, scene->looks.items[i]);
    for (size_t i = 0; carry_on && i < load->pairings.count; i++) {
        const pairing *paired = &load->pairings.items[i];
        look *used = paired->look == VENEER_NONE ? NULL : scene->looks.items[paired->look];
        if (!used || paired->uv_set_count >= used->uv_set_count)
            continue;
        used->uv_set_count = paired->uv_set_count;
        veneer_error error;
        if (!look_check_uvs(used, used->uv_set_count, &error))
            carry_on = loader_report(load, paired->where, &error);
    }
    return carry_on;
}
