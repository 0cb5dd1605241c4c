/* The edits of veneer.h that take meshes and images from memory. */
#include "model/from_data.h"
#include "world/edit.h"

#include <string.h>

bool veneer_set_mesh(veneer_scene *scene, const char *name, const veneer_mesh_data *data,
                     veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    const size_t *known = table_find(&scene->meshes_by_name, name, strlen(name));
    if (known && scene->meshes.items[*known].path)
        return fail(error, "%s: that is the name of a model file in the scene", name);
    model *made = model_from_data(name, data, error);
    if (!made)
        return false;
    asset *held = files_add_model(&scene->store->cache, made);
    if (!known) {
        table_put(&scene->meshes_by_name, name, strlen(name), scene->meshes.count);
        *ARRAY_PUSH(scene->meshes) = (world_mesh){arena_string(&scene->memory, name), NULL, held};
        return true;
    }
    uint32_t index = (uint32_t)*known;
    asset *old = scene->meshes.items[index].held;
    scene->meshes.items[index].held = held;
    edit change = edit_begin(scene, (faults){.first = error});
    for (uint32_t i = 0; i < scene->primitives.count; i++)
        if (scene->primitives.items[i].mesh == index)
            edit_remake_primitive(&change, i);
    bool worked = edit_end(&change) || fail_within(error, "%s", name);
    scene->meshes.items[index].held = worked ? held : old;
    asset_release(worked ? old : held);
    return worked;
}

static bool reads_image(const material_instance *material, const char *path) {
    for (uint32_t i = 0; i < material->recipe.owner->descriptor.param_count; i++) {
        if (!material_instance_has_texture(material, i))
            continue;
        /* A cube, an array or a volume may be a list of images. */
        const material_value *value = &material->running.values[i];
        const texture_desc *images = value->slices ? value->slices : &value->texture;
        for (uint32_t k = 0; k < (value->slices ? value->item_count : 1); k++)
            if (strcmp(images[k].file, path) == 0)
                return true;
    }
    return false;
}

bool veneer_set_image(veneer_scene *scene, const char *name, const veneer_image *pixels,
                      veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    asset *held = texture_add_pixels(&scene->store->cache, pixels, error);
    if (!held)
        return fail_within(error, "%s", name);
    edit change = edit_begin(scene, (faults){.first = error});
    const char *path = scene_path(scene->graph, &change.loader.memory, name);
    size_t index = table_put(&scene->images_by_path, path, strlen(path), scene->images.count);
    if (index == scene->images.count)
        ARRAY_PUSH(scene->images);
    asset *old = scene->images.items[index];
    scene->images.items[index] = held;
    for (uint32_t i = 0; i < scene->materials.count; i++)
        if (reads_image(scene->materials.items[i], path))
            edit_remake_material(&change, i, &scene->materials.items[i]->recipe);
    bool worked = edit_end(&change);
    scene->images.items[index] = worked ? held : old;
    asset_release(worked ? old : held);
    return worked;
}
