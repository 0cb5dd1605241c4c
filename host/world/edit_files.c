/* An edit's first half: from names to the files that they stand for. */
#include "world/edit.h"

#include "world/sources.h"

#include <string.h>

/* A mesh's name is a shape's, or else a file's, which has an extension. */
static bool request_mesh(edit *self, world_mesh *added, const char *path, source_location where,
                         veneer_error *error) {
    int shape = 0;
    while (shape < MESH_SHAPE_COUNT && !text_same_letters(added->name, mesh_shape_names[shape]))
        shape++;
    char hint[512];
    if (shape == MESH_SHAPE_COUNT && !strchr(added->name, '.'))
        return fail(error, "\"%s\" is neither a shape nor a model file; %s", added->name,
                    text_suggest(hint, added->name, mesh_shape_names, MESH_SHAPE_COUNT));
    if (shape == MESH_SHAPE_COUNT)
        added->path =
            path ? path : scene_path(self->scene->graph, &self->scene->memory, added->name);
    added->held = files_request_model(&self->loader, added->path, shape, where);
    return true;
}

uint32_t edit_mesh(edit *self, const char *name, const char *path, source_location where) {
    veneer_scene *scene = self->scene;
    size_t index = table_put(&scene->meshes_by_name, name, strlen(name), scene->meshes.count);
    if (index == scene->meshes.count) {
        world_mesh *added = ARRAY_PUSH(scene->meshes);
        added->name = arena_string(&scene->memory, name);
        veneer_error error;
        if (!request_mesh(self, added, path, where, &error))
            loader_report(&self->loader, where, &error);
    }
    return (uint32_t)index;
}

uint32_t edit_add_source(edit *self, const scene_material *given, bool in_scene) {
    veneer_scene *scene = self->scene;
    size_t index = scene->sources.count;
    *ARRAY_PUSH(scene->sources) =
        (material_source){.given = *given, .in_scene = in_scene, .instance = VENEER_NONE};
    if (given->name) {
        table_put(&scene->sources_by_name, given->name, strlen(given->name), index);
        *table_find(&scene->sources_by_name, given->name, strlen(given->name)) = index;
    }
    return (uint32_t)index;
}

/* One that goes by its plugin's name is not meant: that name is the bare plugin. */
static uint32_t find_instance(const veneer_scene *scene, const char *name) {
    for (uint32_t i = 0; i < scene->materials.count; i++)
        if (strcmp(sources_material_name(scene, i), name) == 0 &&
            strcmp(scene->materials.items[i]->recipe.owner->name, name) != 0)
            return i;
    return VENEER_NONE;
}

uint32_t edit_source_named(edit *self, const char *name) {
    veneer_scene *scene = self->scene;
    const size_t *known = table_find(&scene->sources_by_name, name, strlen(name));
    if (known)
        return (uint32_t)*known;
    for (size_t i = 0; i < scene->material_keys.count; i++)
        if (text_same_letters(scene->material_keys.items[i], name))
            return sources_find_key(scene, scene->material_keys.items[i]);
    const scene_material bare = {.plugin = arena_string(&scene->memory, name), .by_name = true};
    uint32_t index = edit_add_source(self, &bare, false);
    scene->sources.items[index].instance = find_instance(scene, name);
    return (uint32_t)table_put(&scene->sources_by_name, name, strlen(name), index);
}

/* A bare name that is no plugin's may have been meant for one of the scene's materials. */
static void suggest_material(const veneer_scene *scene, const char *typed, veneer_error *error) {
    const char *nearest =
        text_nearest(typed, scene->material_keys.items, scene->material_keys.count);
    if (nearest)
        fail(error, "unknown material \"%s\"; did you mean \"%s\"?", typed, nearest);
    else if (scene->material_keys.count)
        error_prefix(error, "not in \"materials\"");
}

bool edit_want_source(edit *self, uint32_t source) {
    veneer_scene *scene = self->scene;
    source = source == VENEER_NONE ? scene->default_source : source;
    material_source *wanted = &scene->sources.items[source];
    if (wanted->wanted_by == self->loader.serial || wanted->instance != VENEER_NONE ||
        (wanted->opened && wanted->opened->data))
        return true;
    wanted->wanted_by = self->loader.serial;
    asset_release(wanted->opened);
    wanted->opened = NULL;
    const char *name = wanted->given.plugin;
    const size_t *known = table_find(&self->plugins, name, strlen(name));
    if (known) {
        wanted->opened = asset_share(scene->sources.items[*known].opened);
        return true;
    }
    source_location where = {wanted->in_scene, wanted->given.place, NULL};
    veneer_error error;
    const char *path = plugin_find(&self->loader.memory, &scene->store->folders, name, &error);
    if (!path && wanted->given.by_name)
        suggest_material(scene, name, &error);
    if (!path)
        return loader_report(&self->loader, where, &error);
    wanted->opened = files_request_plugin(&self->loader, path, where);
    table_put(&self->plugins, name, strlen(name), source);
    return true;
}

bool edit_read_files(edit *self) {
    if ((edit_failed(self) && !self->loader.errors.report) || !loader_run(&self->loader))
        return false;
    for (size_t i = self->old_mesh_count; i < self->scene->meshes.count; i++)
        files_announce_model(&self->loader, self->scene->meshes.items[i].held);
    return true;
}
