/* An edit's beginning and end. */
#include "world/edit.h"

#include "world/sources.h"
#include "world/unread_attributes.h"

#include <string.h>

edit edit_begin(veneer_scene *scene, faults errors) {
    /* A scene's first edit is its load. */
    if (!scene->shaders.memory)
        scene->shaders =
            (shader_sources){.caller = &scene->store->caller, .memory = &scene->memory};
    return (edit){.scene = scene,
                  .loader = loader_begin(scene->store, errors),
                  .old_mesh_count = scene->meshes.count,
                  .old_source_count = scene->sources.count,
                  .old_material_count = scene->materials.count,
                  .old_primitive_count = scene->primitives.count};
}

bool edit_failed(const edit *self) {
    return self->loader.errors.count > 0;
}

bool edit_refuse(edit *self, veneer_error *error) {
    faults_add(&self->loader.errors, error);
    return false;
}

static const mesh *triangles_of(const veneer_scene *scene, const primitive *each) {
    return &world_model(scene, each->mesh)->parts[each->part].triangles;
}

static bool is_needed(const veneer_scene *scene, const pending_primitive *pending) {
    return pending->wanted || scene->primitives.items[pending->index].object_count;
}

static void request_geometry(edit *self, const pending_primitive *pending) {
    veneer_scene *scene = self->scene;
    primitive *each = &scene->primitives.items[pending->index];
    const material_instance *material = scene->materials.items[each->material];
    const deformable *deformed =
        each->deformed ? world_model(scene, each->mesh)->parts[each->part].deformed : NULL;
    unsigned traits = material->running.started
                          ? material->passes.traits
                          : shader_traits_of_plugin(&scene->shaders, material->recipe.owner);
    geometry_recipe recipe = {
        .source = deformed ? &deformed->bind : triangles_of(scene, each),
        .deformed = deformed,
        .tangents = (uint8_t)each->tangents,
        /* Simplifying a bind pose would drop the vertices that it bends at. */
        .casts = !deformed && (scene->settings.shadows || scene->settings.ground),
        .uv_set = (uint8_t)material_instance_tangent_uv_set(material),
        .keep_order = material->state.alpha_mode == VENEER_ALPHA_BLEND,
        .own_corners = traits & SHADER_USES_BARYCENTRICS,
        .smooth_normals = traits & SHADER_USES_SMOOTH_NORMALS,
        .patches = traits & SHADER_TESSELLATES,
    };
    veneer_error reported_already;
    attributes_find(&material->passes.attributes, recipe.source, recipe.attribute_columns,
                    &reported_already);
    asset *guessed = each->packed;
    each->packed = geometry_request(&self->loader, &recipe, pending->where);
    asset_release(guessed);
}

static bool check_mesh(const material_instance *material, const mesh *triangles,
                       veneer_error *error) {
    uint8_t columns[MAX_ATTRIBUTES][4];
    return material_instance_check_uvs(material, triangles, error) &&
           (attributes_find(&material->passes.attributes, triangles, columns, error) ||
            fail_within(error, "%s", material->recipe.owner->path));
}

/* A material that lacks UVs or an attribute on a thousand meshes is reported once. */
static bool check_meshes(edit *self) {
    const veneer_scene *scene = self->scene;
    bool *reported = arena_take(&self->loader.memory, scene->materials.count, sizeof *reported);
    for (size_t i = 0; i < self->primitives.count; i++) {
        const pending_primitive *pending = &self->primitives.items[i];
        const primitive *each = &scene->primitives.items[pending->index];
        veneer_error error;
        if (!is_needed(scene, pending) || reported[each->material] ||
            check_mesh(scene->materials.items[each->material], triangles_of(scene, each), &error))
            continue;
        reported[each->material] = true;
        if (!loader_report(&self->loader, pending->where, &error))
            return false;
    }
    return true;
}

/* New meshes are prepared while textures are decoded. That is before `create` defines the macros
 * that settle what a material needs of its mesh, so a few must be prepared again. */
static void make_everything(edit *self) {
    veneer_scene *scene = self->scene;
    for (size_t i = 0; i < self->primitives.count; i++)
        if (is_needed(scene, &self->primitives.items[i]) && !self->primitives.items[i].old_geometry)
            request_geometry(self, &self->primitives.items[i]);
    bool carry_on = loader_run(&self->loader);
    for (size_t i = 0; carry_on && i < self->materials.count; i++)
        carry_on = material_instance_start(scene->materials.items[self->materials.items[i].index],
                                           &scene->shaders, &self->loader);
    if (carry_on)
        check_meshes(self);
    if (edit_failed(self))
        return;
    for (size_t i = 0; i < self->primitives.count; i++)
        if (is_needed(scene, &self->primitives.items[i]))
            request_geometry(self, &self->primitives.items[i]);
    loader_run(&self->loader);
    unread_attributes_warn(self->scene, self->old_mesh_count);
}

static void undo(edit *self) {
    veneer_scene *scene = self->scene;
    for (size_t i = 0; i < self->primitives.count; i++) {
        primitive *each = &scene->primitives.items[self->primitives.items[i].index];
        asset_release(each->packed);
        each->packed = self->primitives.items[i].old_geometry;
    }
    for (size_t i = 0; i < self->materials.count; i++) {
        material_instance **each = &scene->materials.items[self->materials.items[i].index];
        material_instance_free(*each);
        *each = self->materials.items[i].old;
    }
    while (scene->meshes.count > self->old_mesh_count)
        asset_release(scene->meshes.items[--scene->meshes.count].held);
    while (scene->sources.count > self->old_source_count)
        asset_release(scene->sources.items[--scene->sources.count].opened);
    shader_traits_forget(&scene->shaders);
    table_forget_from(&scene->meshes_by_name, scene->meshes.count);
    table_forget_from(&scene->sources_by_name, scene->sources.count);
    table_forget_from(&scene->materials_by_use, scene->materials.count = self->old_material_count);
    table_forget_from(&scene->materials_by_values, scene->materials.count);
    table_forget_from(&scene->primitives_by_parts,
                      scene->primitives.count = self->old_primitive_count);
}

/* Objects whose bounds may have changed are those of the primitives that this edit marked. */
static void touch_pending_objects(const edit *self) {
    veneer_scene *scene = self->scene;
    for (size_t i = 0; i < scene->objects.count; i++) {
        const object *each = &scene->objects.items[i];
        if (each->node != VENEER_NONE &&
            scene->primitives.items[each->primitive].pending_in == self->loader.serial)
            hierarchy_touch(&scene->tree, each->node);
    }
}

/* Whether shadow maps that were drawn with one material are right for the other. */
static bool casts_alike(const material_instance *a, const material_instance *b) {
    return !a->passes.has_own_shape && !b->passes.has_own_shape &&
           a->passes.blocks_light == b->passes.blocks_light;
}

static void keep(edit *self) {
    veneer_scene *scene = self->scene;
    bool bounds_changed = false;
    for (size_t i = 0; i < self->materials.count; i++) {
        material_instance *old = self->materials.items[i].old;
        material_instance *made = scene->materials.items[self->materials.items[i].index];
        if (!old) {
            sources_number_material(scene, made);
            continue;
        }
        bounds_changed |= made->running.displacement != old->running.displacement;
        scene->versions.casters += !casts_alike(made, old);
        material_instance_free(old);
    }
    for (size_t i = 0; i < self->primitives.count; i++) {
        const pending_primitive *pending = &self->primitives.items[i];
        const primitive *each = &scene->primitives.items[pending->index];
        bounds_changed |= each->object_count && each->packed != pending->old_geometry;
        asset_release(pending->old_geometry);
    }
    if (bounds_changed)
        touch_pending_objects(self);
    scene->versions.any++;
    scene->versions.resources += self->materials.count || self->primitives.count;
}

bool edit_end(edit *self) {
    if (!edit_failed(self) || self->loader.errors.report)
        make_everything(self);
    bool worked = !edit_failed(self);
    if (worked)
        keep(self);
    else
        undo(self);
    assets_collect(&self->scene->store->cache, false);
    loader_free(&self->loader);
    table_free(&self->plugins);
    free(self->materials.items);
    free(self->primitives.items);
    return worked;
}
