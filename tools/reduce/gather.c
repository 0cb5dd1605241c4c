#include "reduce/gather.h"

#include "base/limits.h"
#include "reduce/geometry.h"

typedef struct gathering {
    mesh *whole;
    size_t vertex_capacity, index_capacity;
} gathering;

/* A flat-shaded part has six times as many vertices as positions. Only the first at each position
 * is copied, which saves most of the memory. */
static bool add_part(gathering *work, const mesh *part, const affine *world_from_local,
                     veneer_error *error) {
    mesh *whole = work->whole;
    if ((size_t)whole->index_count + part->index_count > 3 * (size_t)LIMIT_TRIANGLES)
        return fail(error, "with all of its instances, it has over the limit of %d triangles",
                    LIMIT_TRIANGLES);
    uint32_t *numbers = vertices_find_twins(
        &(mesh){.vertex_count = part->vertex_count, .positions = part->positions}, error);
    size_t count = whole->vertex_count;
    for (uint32_t vertex = 0; numbers && vertex < part->vertex_count; vertex++)
        count += numbers[vertex] == vertex;
    bool done = numbers &&
                memory_reserve(&whole->positions, count, &work->vertex_capacity,
                               sizeof *whole->positions, error) &&
                memory_reserve(&whole->indices, (size_t)whole->index_count + part->index_count,
                               &work->index_capacity, sizeof *whole->indices, error);
    for (uint32_t vertex = 0; done && vertex < part->vertex_count; vertex++) {
        if (numbers[vertex] != vertex) {
            numbers[vertex] = numbers[numbers[vertex]];
            continue;
        }
        float *position = whole->positions[numbers[vertex] = whole->vertex_count++];
        affine_apply(world_from_local, part->positions[vertex], 1, position);
        done = isfinite((double)position[0] + position[1] + position[2]) ||
               fail(error, "a node's transform puts its mesh beyond the range of floats");
    }
    bool mirrored = affine_determinant(world_from_local) < 0;
    for (uint32_t corner = 0; done && corner < part->index_count; corner++)
        whole->indices[whole->index_count++] =
            numbers[part->indices[mirrored ? corner + 2 - 2 * (corner % 3) : corner]];
    free(numbers);
    return done;
}

bool gather_model(const model *source, mesh *whole, material_use *uses, veneer_error *error) {
    *whole = (mesh){0};
    gathering work = {.whole = whole};
    affine *worlds = memory_try(source->node_count, sizeof *worlds, error);
    bool done = worlds != NULL;
    for (uint32_t i = 0; done && i < source->node_count; i++) {
        const model_node *node = &source->nodes[i];
        worlds[i] = node->parent == VENEER_NONE
                        ? node->parent_from_local
                        : affine_multiply(&worlds[node->parent], &node->parent_from_local);
        for (int axis = 0; source->recentred && i == 0 && axis < 3; axis++)
            worlds[i].rows[axis][3] = 0;
        for (uint32_t k = 0; done && k < node->part_count; k++) {
            const model_part *part = &source->parts[node->first_part + k];
            uses[part->material].scale = cbrt(fabs(affine_determinant(&worlds[i])));
            uint32_t first = whole->index_count;
            done = add_part(&work, &part->triangles, &worlds[i], error);
            if (done)
                uses[part->material].area +=
                    mesh_area(&(mesh){.index_count = part->triangles.index_count,
                                      .indices = whole->indices + first,
                                      .positions = whole->positions});
        }
    }
    free(worlds);
    if (done && !whole->index_count)
        return fail(error, "has no triangles");
    return done && mesh_weld(whole, error);
}
