#include "world/unread_attributes.h"

#include <string.h>

/* Adds a name of one model's to the set. Returns whether it is new. */
static bool add_name(table *names, uint32_t mesh_index, const char *name) {
    char key[256];
    text_format(key, sizeof key, "%u %s", mesh_index, name);
    bool is_new = !table_find(names, key, strlen(key));
    table_put(names, key, strlen(key), 0);
    return is_new;
}

static void add_read_names(const veneer_scene *scene, const primitive *each, table *names) {
    const mesh *triangles = &world_model(scene, each->mesh)->parts[each->part].triangles;
    uint8_t columns[MAX_ATTRIBUTES][4] = {0};
    veneer_error ignored;
    attributes_find(&scene->materials.items[each->material]->passes.attributes, triangles, columns,
                    &ignored);
    for (int i = 0; i < MAX_ATTRIBUTES; i++)
        for (int k = 0; k < 4 && columns[i][k]; k++)
            add_name(names, each->mesh, triangles->custom_names[columns[i][k] - 1]);
}

void unread_attributes_warn(const veneer_scene *scene, size_t first_mesh) {
    if (first_mesh == scene->meshes.count)
        return;
    table settled = {0}; /* the names that are read, or warned of */
    for (size_t i = 0; i < scene->primitives.count; i++)
        if (scene->primitives.items[i].mesh >= first_mesh)
            add_read_names(scene, &scene->primitives.items[i], &settled);
    for (uint32_t i = (uint32_t)first_mesh; i < scene->meshes.count; i++) {
        const model *loaded = world_model(scene, i);
        text unread = {0};
        for (uint32_t part = 0; loaded && part < loaded->part_count; part++) {
            const mesh *triangles = &loaded->parts[part].triangles;
            for (uint32_t k = 0; k < triangles->custom_count; k++)
                if (add_name(&settled, i, triangles->custom_names[k]))
                    text_add(&unread, "%s%.40s", unread.size ? ", " : "",
                             triangles->custom_names[k]);
        }
        const world_mesh *named = &scene->meshes.items[i];
        if (unread.size)
            client_warn(&scene->store->caller, "%s: these vertex attributes are ignored: %.400s",
                        named->path ? named->path : named->name, unread.bytes);
        text_free(&unread);
    }
    table_free(&settled);
}
