#include "model/model.h"

#include "base/text.h"

#include <string.h>

void model_free(model *loaded) {
    if (!loaded)
        return;
    for (uint32_t i = 0; i < loaded->part_count; i++) {
        mesh_free(&loaded->parts[i].triangles);
        if (loaded->parts[i].deformed)
            mesh_free(&loaded->parts[i].deformed->bind);
    }
    for (size_t i = 0; i < loaded->deformations.count; i++)
        deformation_free(&loaded->deformations.items[i]);
    free(loaded->deformations.items);
    free(loaded->clips.items);
    free(loaded->joints.items);
    free(loaded->weights.items);
    free(loaded->weight_names.items);
    free(loaded->nodes);
    free(loaded->parts);
    free(loaded->materials);
    free(loaded->warnings);
    free(loaded->files);
    arena_free(&loaded->memory);
    free(loaded);
}

uint32_t model_find_variant(const model *loaded, const char *name) {
    uint32_t found = VENEER_NONE;
    for (uint32_t i = 0; i < loaded->variant_count; i++) {
        if (strcmp(loaded->variants[i], name) == 0)
            return i;
        if (text_same_letters(loaded->variants[i], name))
            found = i;
    }
    return found;
}

const model_material *model_part_material(const model *loaded, uint32_t part, uint32_t variant) {
    const model_part *chosen = &loaded->parts[part];
    for (uint32_t i = 0; i < chosen->mapping_count; i++)
        if (chosen->mappings[i].variant == variant)
            return &loaded->materials[chosen->mappings[i].material];
    return &loaded->materials[chosen->material];
}
