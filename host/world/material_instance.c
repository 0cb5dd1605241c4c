#include "world/material_instance.h"

#include <cglm/vec3.h>
#include <string.h>

static const veneer_param *param_at(const material_instance *self, uint32_t index) {
    const veneer_plugin *descriptor = &self->recipe.owner->descriptor;
    return index < descriptor->param_count ? &descriptor->params[index] : NULL;
}

static scene_value copy_value(arena *pool, scene_value value) {
    value.name = arena_string(pool, value.name);
    value.text = arena_string(pool, value.text);
    value.texture.file = arena_string(pool, value.texture.file);
    scene_value *items = value.items ? arena_take(pool, value.count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < value.count; i++)
        items[i] = copy_value(pool, value.items[i]);
    value.items = items;
    return value;
}

scene_material scene_material_copy(arena *pool, const scene_material *given,
                                   const scene_value *change) {
    scene_material copy = *given;
    scene_value *values = arena_take(pool, given->value_count + 1, sizeof *values);
    copy.values = values;
    copy.value_count = 0;
    for (size_t i = 0; i < given->value_count; i++)
        if (!change || !text_same_letters(given->values[i].name, change->name))
            values[copy.value_count++] = copy_value(pool, given->values[i]);
    if (change)
        values[copy.value_count++] = copy_value(pool, *change);
    return copy;
}

static bool make_offer(material_instance *self, const scene_graph *graph, material_offer *offer,
                       faults *errors) {
    material_recipe *recipe = &self->recipe;
    material_offer_model(offer, recipe->stated);
    if (recipe->both_sides && !recipe->stated->state.has_double_sided)
        offer->state.has_double_sided = offer->state.double_sided = true;
    if (!recipe->replaced_owner)
        return true;
    recipe->replaced = scene_material_copy(&self->memory, &recipe->replaced, NULL);
    const material_value *values = material_check_values(
        graph, &self->memory, recipe->replaced_owner, &recipe->replaced, errors);
    if (values)
        material_offer_scene(offer, recipe->replaced_owner, &recipe->replaced, values);
    return values != NULL;
}

/* White would wash out a model's form, since the studio lights it nearly to the top of the range.
 * Returns false if the material says what it is made of. */
static bool offer_clay(const plugin *owner, const material_value *values, material_offer *offer) {
    for (uint32_t i = 0; i < owner->descriptor.param_count; i++) {
        uint32_t role = owner->descriptor.params[i].role;
        if (values[i].is_set &&
            (role == VENEER_ROLE_BASE_COLOR || role == VENEER_ROLE_BASE_COLOR_MAP ||
             role == VENEER_ROLE_METALLIC || role == VENEER_ROLE_METALLIC_MAP ||
             role == VENEER_ROLE_TRANSMISSION || role == VENEER_ROLE_TRANSMISSION_MAP))
            return false;
    }
    offer->by_role[VENEER_ROLE_BASE_COLOR] =
        (material_value){.is_set = true, .text = "", .numbers = {0.36f, 0.34f, 0.31f}};
    /* In place of glTF's default, which is a rough metal. */
    offer->by_role[VENEER_ROLE_METALLIC].is_set = false;
    offer->by_role[VENEER_ROLE_ROUGHNESS].is_set = false;
    return true;
}

material_instance *material_instance_make(const scene_graph *graph, const material_recipe *recipe,
                                          faults *errors) {
    material_instance *self = memory_take(1, sizeof *self);
    const plugin *owner = recipe->owner;
    self->recipe = *recipe;
    self->recipe.given = scene_material_copy(&self->memory, &recipe->given, NULL);
    self->textures = arena_take(&self->memory, owner->descriptor.param_count, sizeof(asset *));
    material_offer offer;
    material_value *values =
        make_offer(self, graph, &offer, errors)
            ? material_check_values(graph, &self->memory, owner, &self->recipe.given, errors)
            : NULL;
    self->running = (veneer_material){.owner = owner, .values = values};
    if (!values) {
        material_instance_free(self);
        return NULL;
    }
    self->is_clay = recipe->may_be_clay && offer_clay(owner, values, &offer);
    self->state = material_complete(owner, &self->recipe.given, &offer, values);
    self->name = recipe->given.name                        ? recipe->given.name
                 : recipe->stated && *recipe->stated->name ? recipe->stated->name
                                                           : owner->name;
    self->running.name = self->name;
    return self;
}

void material_instance_free(material_instance *self) {
    if (!self)
        return;
    material_stop(&self->running);
    for (uint32_t i = 0; param_at(self, i); i++)
        asset_release(self->textures[i]);
    arena_free(&self->memory);
    free(self);
}

void material_instance_add_key(const material_instance *self, text *key) {
    const render_state *state = &self->state;
    const float settings[] = {state->double_sided, (float)state->alpha_mode, state->alpha_cutoff};
    text_add_bytes(key, self->name, strlen(self->name) + 1);
    text_add_bytes(key, settings, sizeof settings);
    for (uint32_t i = 0; param_at(self, i); i++) {
        const material_value *value = &self->running.values[i];
        const texture_desc *t = &value->texture;
        if (!value->is_set)
            continue;
        text_add_bytes(key, &i, sizeof i);
        text_add_bytes(key, value->numbers, sizeof value->numbers);
        if (!t->file)
            continue;
        const float options[] = {
            t->wrap[0],    t->wrap[1],       t->magnify_nearest, t->minify_nearest, t->mips,
            t->anisotropy, (float)t->uv_set, t->transformed,     t->directx_green,  t->condition};
        text_add_bytes(key, t->file, strlen(t->file) + 1);
        text_add_bytes(key, (const void *)&t->bytes, sizeof t->bytes);
        text_add_bytes(key, options, sizeof options);
        text_add_bytes(key, t->image_from_uv, sizeof t->image_from_uv);
        text_add_bytes(key, &t->remap, sizeof t->remap);
    }
}

bool material_instance_has_texture(const material_instance *self, uint32_t param) {
    return param_at(self, param)->type == VENEER_TEXTURE && self->running.values[param].is_set;
}

int material_instance_tangent_uv_set(const material_instance *self) {
    for (uint32_t i = 0; param_at(self, i); i++)
        if (material_instance_has_texture(self, i) && !param_at(self, i)->sampler &&
            param_at(self, i)->content >= VENEER_CONTENT_TANGENT_NORMALS)
            return self->running.values[i].texture.uv_set;
    return 0;
}

bool material_instance_check_uvs(const material_instance *self, const mesh *triangles,
                                 veneer_error *error) {
    int uv_set_count = !triangles->uvs[0] ? 0 : triangles->uvs[1] ? 2 : 1;
    for (uint32_t i = 0; param_at(self, i); i++) {
        if (material_instance_has_texture(self, i) &&
            !(param_at(self, i)->flags & VENEER_PARAM_NO_UVS) &&
            self->running.values[i].texture.uv_set >= uv_set_count)
            return fail(error,
                        "the mesh has no %s, which the texture \"%s\" of material \"%s\" needs",
                        uv_set_count ? "second set of UVs" : "UVs (texture coordinates)",
                        param_at(self, i)->name, self->name);
    }
    return true;
}

/* A surface step that moves its position covers no more of the screen than its mesh does, so it
 * needs no bound. If it has one, the depth ranges of the camera and the lights make room for it. */
static void widen_bounds(material_instance *self) {
    float stated = material_stated_displacement(&self->running);
    if (self->passes.traits & SHADER_MOVES_POSITION && !isinf(stated))
        self->running.displacement = fmaxf(self->running.displacement, stated);
}

bool material_instance_start(material_instance *self, shader_sources *shaders,
                             asset_loader *loader) {
    veneer_material *material = &self->running;
    for (uint32_t i = 0; param_at(self, i); i++) {
        if (!self->textures[i])
            continue;
        if (!self->textures[i]->data)
            return true; /* which was reported */
        if (param_at(self, i)->sampler)
            continue;
        const texture_asset *loaded = self->textures[i]->data;
        texture_announce(loader, self->textures[i]);
        if (!loaded->applies)
            material->values[i] = material_initial_value(param_at(self, i));
    }
    veneer_error error;
    if (material_start(material, &error)) {
        self->passes = material_passes_settle(material, &self->state, shaders, &self->memory);
        widen_bounds(self);
        self->looks = material_looks_guess(material, self->textures, &self->passes);
        return true;
    }
    uint32_t param = material->refused_param;
    if (param != VENEER_NONE && material->values[param].in_scene)
        return loader_report(loader, (source_location){true, material->values[param].place, NULL},
                             &error);
    if (param != VENEER_NONE)
        error_prefix(&error, "plugin \"%s\", parameter \"%s\"", material->owner->name,
                     param_at(self, param)->name);
    return loader_report(loader, self->recipe.own_location, &error);
}
