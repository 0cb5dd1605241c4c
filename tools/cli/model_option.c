#include "cli/model_option.h"

#include "base/text.h"
#include "cli/output.h"

#include <string.h>

model *model_option_load(const char *value, veneer_error *error) {
    for (int shape = 0; shape < MESH_SHAPE_COUNT; shape++)
        if (strcmp(value, mesh_shape_names[shape]) == 0)
            return model_from_shape(shape, error);
    model *loaded = model_load(value, error);
    if (loaded)
        output_protect_model(value, loaded);
    return loaded;
}

bool model_option_check_material(const model *loaded, const char *material, const char *path,
                                 veneer_error *error) {
    const char **names = memory_take(loaded->material_count, sizeof *names);
    bool known = !material;
    for (uint32_t i = 0; i < loaded->material_count; i++) {
        names[i] = loaded->materials[i].name;
        known = known || strcmp(names[i], material) == 0;
    }
    char hint[512];
    if (!known)
        fail(error, "%s: has no material \"%s\"; %s", path, material,
             text_suggest(hint, material, names, loaded->material_count));
    free(names);
    return known;
}
