#include "model/model.h"

void model_free(model *loaded) {
    if (!loaded)
        return;
    for (uint32_t i = 0; i < loaded->part_count; i++)
        mesh_free(&loaded->parts[i].triangles);
    free(loaded->nodes);
    free(loaded->parts);
    free(loaded->materials);
    free(loaded->warnings);
    free(loaded->files);
    arena_free(&loaded->memory);
    free(loaded);
}
