#include "model/model.h"

model *model_from_shape(int shape, veneer_error *error) {
    model *made = memory_take(1, sizeof *made);
    made->nodes = memory_take(1, sizeof *made->nodes);
    made->parts = memory_take(1, sizeof *made->parts);
    made->materials = memory_take(1, sizeof *made->materials);
    made->node_count = made->part_count = made->material_count = 1;
    made->nodes[0] =
        (model_node){.parent = VENEER_NONE, .parent_from_local = AFFINE_IDENTITY, .part_count = 1};
    made->materials[0].name = "";
    if (mesh_shape(shape, &made->parts[0].triangles, error))
        return made;
    model_free(made);
    return NULL;
}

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
