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

static material_pass settle_pass(const material_instance *self, uint32_t index) {
    const veneer_pass *stated = &self->recipe.owner->descriptor.passes[index];
    const render_state *state = &self->state;
    uint32_t own_blend =
        state->alpha_mode == VENEER_ALPHA_BLEND ? VENEER_BLEND_ALPHA : VENEER_BLEND_OPAQUE;
    uint32_t own_cull = state->double_sided ? VENEER_CULL_NONE : VENEER_CULL_BACK;
    material_pass pass = {
        .index = index,
        .repeats = material_pass_repeats(&self->running, index),
        .raster = {.cull = (uint8_t)(stated->cull ? stated->cull : own_cull),
                   .blend = (uint8_t)(stated->blend ? stated->blend : own_blend),
                   .depth_test = (uint8_t)stated->depth_test,
                   .depth_offset = stated->depth_offset,
                   .depth_offset_slope = stated->depth_offset_slope},
        .masked = state->alpha_mode == VENEER_ALPHA_MASK,
        .reads_scene = stated->reads ||
                       strstr(text_string(&self->running.defines), "#define VN_READS_SCENE 1\n"),
    };
    bool opaque = pass.raster.blend == VENEER_BLEND_OPAQUE;
    pass.raster.depth_write = stated->depth_write ? stated->depth_write == VENEER_WRITE_ON : opaque;
    pass.late = !opaque || pass.reads_scene || !pass.raster.depth_write ||
                stated->depth_test != VENEER_DEPTH_NEARER;
    return pass;
}

/* Whether a pass is blended only for its textures' sake, as leaves and hair are. */
static bool is_partly_solid(const material_instance *self, const material_pass *pass) {
    const veneer_plugin *descriptor = &self->recipe.owner->descriptor;
    if (descriptor->pass_count > 1 || descriptor->passes->depth_write || pass->repeats > 1 ||
        pass->raster.blend != VENEER_BLEND_ALPHA || pass->raster.depth_test != VENEER_DEPTH_NEARER)
        return false;
    for (uint32_t i = 0; param_at(self, i); i++)
        if (param_at(self, i)->role == VENEER_ROLE_OPACITY)
            return self->running.values[i].numbers[0] >= 1;
    return false;
}

/* Solid texels write depth first, which orders even triangles that cross. It is set back a little,
 * so that decals in the same plane still show. */
static material_pass solid_part_of(material_pass pass) {
    pass.solid_only = pass.raster.depth_write = true;
    pass.raster.depth_offset -= 16;
    pass.raster.depth_offset_slope -= 1;
    return pass;
}

static void settle_passes(material_instance *self) {
    const veneer_plugin *descriptor = &self->recipe.owner->descriptor;
    self->passes = arena_take(&self->memory, descriptor->pass_count + 1, sizeof *self->passes);
    bool late = false;
    for (uint32_t i = 0; i < descriptor->pass_count; i++) {
        material_pass pass = settle_pass(self, i);
        if (!pass.repeats)
            continue;
        late = pass.late |= late; /* passes keep their order */
        if (is_partly_solid(self, &pass))
            self->passes[self->pass_count++] = solid_part_of(pass);
        self->passes[self->pass_count++] = pass;
    }
    if (!self->pass_count)
        return;
    /* An outline or an x-ray may come first, and is not the surface. */
    self->surface = self->passes;
    for (uint32_t i = self->pass_count; i-- > 0;)
        if (self->passes[i].raster.cull != VENEER_CULL_FRONT && !self->passes[i].solid_only &&
            self->passes[i].raster.depth_test == VENEER_DEPTH_NEARER)
            self->surface = &self->passes[i];
    const material_pass *surface = self->surface;
    const veneer_pass *stated = &descriptor->passes[surface->index];
    self->casts_shadow = surface->raster.blend < VENEER_BLEND_ADD;
    /* A false alarm costs only time. */
    self->needs_whole_mesh = stated->vertex || surface->masked ||
                             surface->raster.blend != VENEER_BLEND_OPAQUE ||
                             plugin_mentions(descriptor, "discard");
    self->shapes = self->needs_whole_mesh || surface->reads_scene;
}

static void guess_albedo(material_instance *self) {
    bool known = false;
    glm_vec3_one(self->albedo);
    for (uint32_t i = 0; param_at(self, i); i++) {
        uint32_t role = param_at(self, i)->role;
        if (role == VENEER_ROLE_TRANSMISSION) /* what passes through does not bounce */
            glm_vec3_scale(self->albedo, 1 - glm_clamp_zo(self->running.values[i].numbers[0]),
                           self->albedo);
        if (role != VENEER_ROLE_BASE_COLOR && role != VENEER_ROLE_BASE_COLOR_MAP)
            continue;
        float *factor = material_instance_has_texture(self, i)
                            ? ((texture_asset *)self->textures[i]->data)->mean
                            : self->running.values[i].numbers;
        glm_vec3_mul(self->albedo, factor, self->albedo);
        known = true;
    }
    glm_vec3_scale(self->albedo, known ? 1 : 0.5f, self->albedo);
}

bool material_instance_start(material_instance *self, asset_loader *loader) {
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
        settle_passes(self);
        guess_albedo(self);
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
