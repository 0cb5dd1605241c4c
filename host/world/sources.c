#include "world/sources.h"

#include <string.h>

uint32_t sources_find_key(const veneer_scene *scene, const char *key) {
    const size_t *found = table_find(&scene->sources_by_name, key, strlen(key));
    return found && scene->sources.items[*found].given.name ? (uint32_t)*found : VENEER_NONE;
}

const char *sources_material_name(const veneer_scene *scene, uint32_t material) {
    const material_instance *self = scene->materials.items[material];
    bool shared = self->numbered_name &&
                  (*table_find(&scene->name_counts, self->name, strlen(self->name)) > 1 ||
                   sources_find_key(scene, self->name) != VENEER_NONE);
    return shared ? self->numbered_name : self->name;
}

void sources_number_material(veneer_scene *scene, material_instance *added) {
    if (added->recipe.given.name)
        return;
    table_put(&scene->name_counts, added->name, strlen(added->name), 0);
    size_t number = ++*table_find(&scene->name_counts, added->name, strlen(added->name));
    added->numbered_name = arena_format(&scene->memory, "%s#%zu", added->name, number);
}
