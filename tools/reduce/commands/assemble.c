#include "reduce/commands/assemble.h"

/* Adds the triangles that have the finish, if there are any. */
static bool add_part(const assembly *pieces, uint32_t finish, bool *marks, model *made,
                     veneer_error *error) {
    bool used = false;
    for (uint32_t triangle = 0; triangle < pieces->low->index_count / 3; triangle++) {
        uint32_t material = pieces->source_materials[triangle];
        used |= marks[triangle] =
            (material == VENEER_NONE ? 0 : pieces->plan->finish_of[material]) == finish;
    }
    if (!used)
        return true;
    model_material *material = &made->materials[made->material_count];
    *material = material_plan_complete(pieces->plan, finish);
    if (pieces->plan->finish_count == 1 || !*material->name)
        material->name = pieces->name;
    model_part *part = &made->parts[made->part_count++];
    part->material = made->material_count++;
    return mesh_copy(pieces->low, &part->triangles, error) &&
           mesh_select(&part->triangles, marks, true, error);
}

bool assemble_gltf(const assembly *pieces, const char *path, gltf_files *files,
                   veneer_error *error) {
    *files = (gltf_files){0};
    uint32_t finish_count = pieces->plan->finish_count;
    model_node node = {
        .name = pieces->name, .parent = VENEER_NONE, .parent_from_local = pieces->world_from_low};
    model made = {.nodes = &node,
                  .node_count = 1,
                  .parts = memory_take(finish_count, sizeof *made.parts),
                  .materials = memory_take(finish_count, sizeof *made.materials)};
    bool *marks = memory_try(pieces->low->index_count / 3, sizeof *marks, error);
    bool done = marks != NULL;
    for (uint32_t finish = 0; done && finish < finish_count; finish++)
        done = add_part(pieces, finish, marks, &made, error);
    node.part_count = made.part_count;
    done = done && gltf_write(&made, path, files, error);
    for (uint32_t i = 0; i < made.part_count; i++)
        mesh_free(&made.parts[i].triangles);
    free(marks);
    free(made.parts);
    free(made.materials);
    return done;
}
