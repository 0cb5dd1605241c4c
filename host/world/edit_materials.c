/* An edit's second half: settling which material a part has, and making each distinct one once. */
#include "world/edit.h"

#include "asset/slices.h"

#include <string.h>

/* Where to report a fault in a parameter's value. */
static source_location location_of(const material_instance *made, uint32_t param) {
    const scene_material *given = &made->recipe.given;
    const char *name = made->recipe.owner->descriptor.params[param].name;
    for (size_t i = 0; i < given->value_count; i++)
        if (given->values[i].origin && strcmp(given->values[i].name, name) == 0)
            return (source_location){.model = given->values[i].origin};
    const material_value *value = &made->running.values[param];
    return value->in_scene ? (source_location){true, value->place, NULL}
                           : made->recipe.user_location;
}

static texture_request request_for(const edit *self, const material_instance *made, uint32_t param,
                                   const texture_desc *desc) {
    const veneer_scene *scene = self->scene;
    const size_t *given = table_find(&scene->images_by_path, desc->file, strlen(desc->file));
    return (texture_request){
        .desc = desc,
        .pixels = given ? scene->images.items[*given] : NULL,
        .content = made->recipe.owner->descriptor.params[param].content,
        .where = location_of(made, param),
        .model = made->recipe.model,
    };
}

static void request_textures(edit *self, material_instance *made, const mesh *triangles) {
    const veneer_plugin *descriptor = &made->recipe.owner->descriptor;
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        if (!material_instance_has_texture(made, i))
            continue;
        const material_value *value = &made->running.values[i];
        uint32_t sampler = descriptor->params[i].sampler,
                 count = value->slices ? value->item_count : 1;
        texture_request *wanted = arena_take(&self->loader.memory, count, sizeof *wanted);
        for (uint32_t slice = 0; slice < count; slice++)
            wanted[slice] =
                request_for(self, made, i, value->slices ? &value->slices[slice] : &value->texture);
        wanted->triangles = triangles;
        if (!sampler && !wanted->pixels)
            wanted->tiles = edit_find_tiles(self, wanted->desc, triangles);
        made->textures[i] = sampler ? slices_request_asset(&self->loader, sampler, wanted, count)
                                    : texture_request_asset(&self->loader, wanted);
    }
}

static void put_material(edit *self, uint32_t index, material_instance *made,
                         const mesh *triangles) {
    material_instance **place = &self->scene->materials.items[index];
    *ARRAY_PUSH(self->materials) = (pending_material){.index = index, .old = *place};
    *place = made;
    made->serial = ++self->scene->store->cache.serials;
    request_textures(self, made, triangles);
}

static pending_primitive *mark_primitive(edit *self, uint32_t index) {
    primitive *each = &self->scene->primitives.items[index];
    if (each->pending_in == self->loader.serial)
        return NULL;
    each->pending_in = self->loader.serial;
    pending_primitive *pending = ARRAY_PUSH(self->primitives);
    *pending = (pending_primitive){.index = index, .old_geometry = each->packed};
    each->packed = NULL;
    return pending;
}

void edit_remake_primitive(edit *self, uint32_t index) {
    mark_primitive(self, index);
}

void edit_remake_material(edit *self, uint32_t index, const material_recipe *recipe) {
    const veneer_scene *scene = self->scene;
    material_instance *made = material_instance_make(scene->graph, recipe, &self->loader.errors);
    if (!made)
        return;
    const mesh *triangles = NULL;
    for (uint32_t i = 0; i < scene->primitives.count; i++) {
        const primitive *each = &scene->primitives.items[i];
        if (each->material != index)
            continue;
        mark_primitive(self, i);
        triangles =
            triangles ? triangles : &world_model(scene, each->mesh)->parts[each->part].triangles;
    }
    made->numbered_name = scene->materials.items[index]->numbered_name;
    put_material(self, index, made, triangles);
}

/* NULL if it could not be opened or its values are wrong, which has been reported once. */
static const plugin *plugin_of(const edit *self, uint32_t source) {
    const material_source *chosen = &self->scene->sources.items[source];
    return chosen->opened && chosen->faulty_for != self->loader.serial ? chosen->opened->data
                                                                       : NULL;
}

/* Fills in what the sources give. A bare plugin in place of an object's own material takes over
 * that one's values. */
static bool add_sources(const edit *self, uint32_t own, uint32_t replacement,
                        material_recipe *recipe) {
    const veneer_scene *scene = self->scene;
    recipe->source = replacement == VENEER_NONE ? own : replacement;
    const material_source *chosen = &scene->sources.items[recipe->source];
    recipe->owner = plugin_of(self, recipe->source);
    recipe->given = chosen->given;
    recipe->own_location = chosen->in_scene ? (source_location){true, chosen->given.place, NULL}
                                            : recipe->user_location;
    recipe->replaced_source = VENEER_NONE;
    if (replacement == VENEER_NONE || chosen->in_scene || own == scene->default_source)
        return recipe->owner;
    recipe->replaced_source = own;
    recipe->replaced_owner = plugin_of(self, own);
    recipe->replaced = scene->sources.items[own].given;
    return recipe->owner && recipe->replaced_owner;
}

/* Puts the values that veneer_scene_desc.on_param gives into a recipe, and sets `changed` if it
 * gave any. False after an error. */
static bool override_params(edit *self, const char *name, material_recipe *recipe, bool *changed) {
    const veneer_plugin *descriptor = &recipe->owner->descriptor;
    const scene_graph *graph = self->scene->graph;
    arena *pool = &self->loader.memory;
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        const veneer_param *param = &descriptor->params[i];
        const char *origin = "on_param";
        const char *json =
            self->scene->loading->on_param(self->scene->loading->user, name, param, &origin);
        if (!json)
            continue;
        scene_value value;
        veneer_error error;
        if (!scene_parse_value(graph, pool, json, &value, &error) ||
            !material_check_value(graph, pool, param, &value, &(material_value){0}, &error)) {
            error_prefix(&error, "%s: %s.%s", origin, name, param->name);
            return edit_refuse(self, &error);
        }
        value.name = param->name;
        value.origin = arena_string(&self->scene->memory, origin);
        recipe->given = scene_material_copy(pool, &recipe->given, &value);
        *changed = true;
    }
    return true;
}

/* The material with the caller's values in place of its own, or NULL. It takes over `made`. */
static material_instance *with_overrides(edit *self, material_instance *made) {
    material_recipe recipe = made->recipe;
    bool changed = false;
    bool worked = !self->scene->loading || !self->scene->loading->on_param ||
                  override_params(self, made->name, &recipe, &changed);
    if (worked && !changed)
        return made;
    material_instance *remade =
        worked ? material_instance_make(self->scene->graph, &recipe, &self->loader.errors) : NULL;
    material_instance_free(made);
    return remade;
}

/* The material that a recipe gives, or VENEER_NONE after an error. */
static uint32_t material_from(edit *self, uint32_t own, uint32_t replacement,
                              material_recipe *recipe, const mesh *triangles) {
    veneer_scene *scene = self->scene;
    if (!add_sources(self, own, replacement, recipe))
        return VENEER_NONE;
    material_instance *made = material_instance_make(scene->graph, recipe, &self->loader.errors);
    if (!made) {
        scene->sources.items[recipe->replaced_owner ? own : recipe->source].faulty_for =
            self->loader.serial;
        return VENEER_NONE;
    }
    const uint32_t identity[] = {recipe->source, recipe->replaced_source};
    text key = {0};
    text_add_bytes(&key, identity, sizeof identity);
    material_instance_add_key(made, &key);
    size_t count = scene->materials.count;
    size_t found = table_put(&scene->materials_by_values, key.bytes, key.size, count);
    text_free(&key);
    if (found < count) {
        material_instance_free(made);
        return (uint32_t)found;
    }
    /* Only now, so that overrides cannot merge two materials and so renumber the rest. */
    made = with_overrides(self, made);
    if (!made) {
        table_forget_from(&scene->materials_by_values, count);
        return VENEER_NONE;
    }
    ARRAY_PUSH(scene->materials);
    put_material(self, (uint32_t)found, made, triangles);
    return (uint32_t)found;
}

/* Reports a plugin that is an effect where a material is wanted, or the reverse. */
static bool check_kind(edit *self, uint32_t source, bool wants_effect) {
    const plugin *owner = plugin_of(self, source);
    if (!owner || owner->is_effect == wants_effect)
        return true;
    material_source *chosen = &self->scene->sources.items[source];
    veneer_error error;
    if (wants_effect)
        fail(&error,
             "the plugin \"%s\" is a material; an effect defines `vec4 effect(vec2 uv)` in place "
             "of `shade`",
             owner->name);
    else
        fail(&error,
             "the plugin \"%s\" is an effect, not a material; list it in a scene's \"effects\", or "
             "give it to --effect",
             owner->name);
    loader_report(&self->loader, (source_location){chosen->in_scene, chosen->given.place, NULL},
                  &error);
    chosen->faulty_for = self->loader.serial;
    return false;
}

uint32_t edit_effect(edit *self, uint32_t source) {
    uint32_t instance = self->scene->sources.items[source].instance;
    if (instance != VENEER_NONE)
        source = self->scene->materials.items[instance]->recipe.source;
    if (!check_kind(self, source, true))
        return VENEER_NONE;
    return instance != VENEER_NONE
               ? instance
               : material_from(self, source, VENEER_NONE, &(material_recipe){0}, NULL);
}

static bool has_no_material(const model_material *stated) {
    for (size_t role = 0; role < ROLE_COUNT; role++)
        if (stated->roles[role].stated)
            return stated->is_default;
    return true;
}

static uint32_t material_for(edit *self, const primitive_request *wanted) {
    veneer_scene *scene = self->scene;
    uint32_t own = wanted->source == VENEER_NONE ? scene->default_source : wanted->source;
    uint32_t instance = scene->sources.items[own].instance;
    uint32_t chosen = instance != VENEER_NONE ? scene->materials.items[instance]->recipe.source
                      : wanted->replacement != VENEER_NONE ? wanted->replacement
                                                           : own;
    if (!check_kind(self, chosen, false))
        return VENEER_NONE;
    if (instance != VENEER_NONE)
        return instance;
    const world_mesh *named = &scene->meshes.items[wanted->mesh];
    const model *loaded = files_model(named->held);
    const model_part *part = &loaded->parts[wanted->part];
    const model_material *stated =
        named->path ? model_part_material(loaded, wanted->part, wanted->variant) : NULL;

    bool may_be_clay = scene->allows_clay && wanted->replacement == VENEER_NONE && stated &&
                       !part->triangles.colors && has_no_material(stated) &&
                       strcmp(scene->sources.items[own].given.plugin,
                              scene->sources.items[scene->default_source].given.plugin) == 0;

    const uint64_t use[] = {(uint64_t)own << 32 | wanted->replacement, (uintptr_t)stated,
                            may_be_clay};
    const size_t *known = table_find(&scene->materials_by_use, use, sizeof use);
    if (known)
        return (uint32_t)*known;
    material_recipe recipe = {
        .stated = stated,
        /* Only glTF says which faces to cull. The programs that write other formats show both. */
        .both_sides = stated && scene->graph->bare_model,
        .may_be_clay = may_be_clay,
        .user_location = wanted->where,
        .model = named->path ? named->path : named->name,
    };
    uint32_t found = material_from(self, own, wanted->replacement, &recipe, &part->triangles);
    if (found != VENEER_NONE)
        table_put(&scene->materials_by_use, use, sizeof use, found);
    return found;
}

uint32_t edit_primitive_like(edit *self, const primitive *wanted, source_location where) {
    veneer_scene *scene = self->scene;
    const uint32_t parts[] = {wanted->mesh, wanted->part, wanted->material, wanted->tangents,
                              wanted->deformed};
    uint32_t index = (uint32_t)table_put(&scene->primitives_by_parts, parts, sizeof parts,
                                         scene->primitives.count);
    if (index == scene->primitives.count)
        *ARRAY_PUSH(scene->primitives) =
            (primitive){wanted->mesh, wanted->part, wanted->material, wanted->tangents,
                        .deformed = wanted->deformed};
    pending_primitive *pending =
        scene->primitives.items[index].packed ? NULL : mark_primitive(self, index);
    if (pending) {
        pending->wanted = true;
        pending->where = where;
    }
    return index;
}

uint32_t edit_primitive(edit *self, const primitive_request *wanted) {
    const primitive like = {wanted->mesh, wanted->part, material_for(self, wanted),
                            wanted->tangents, .deformed = wanted->deformed};
    return like.material == VENEER_NONE ? VENEER_NONE
                                        : edit_primitive_like(self, &like, wanted->where);
}

void edit_check_source(edit *self, uint32_t source) {
    material_from(self, source, VENEER_NONE, &(material_recipe){0}, NULL);
}
