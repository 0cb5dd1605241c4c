#include "render/guides.h"

#include "render/draw_objects.h"
#include "render/screen.h"
#include "world/objects.h"

bool guides_draw_edges(const frame *current, veneer_error *error) {
    const view surfaces = {current->camera.seen, &current->gpu->edge_list, OUTPUT_EDGES, false};
    return objects_list(current, &surfaces, error) &&
           objects_draw(current, &surfaces, 0, surfaces.list->draws.count, error);
}

static bool draw_vertices(const frame *current, slot_range range, veneer_error *error) {
    bool deformed = current->scene->primitives.items[range.kind.primitive].deformed;
    const variant *program =
        screen_use(&current->gpu->programs, PROGRAM_FRAMES,
                   (variant_key){.flags = deformed ? VARIANT_DEFORMED : 0}, NULL, 0, error);
    if (!program)
        return false;
    const mesh_range *placed = &current->gpu->meshes.ranges.items[range.kind.primitive];
    gpu_uniform_set(program->node_sign, &(float){range.kind.mirrored ? -1 : 1}, 1);
    gpu_layout_use(current->gpu->meshes.stores[placed->extras].layout);
    gpu_draw(GPU_POINTS, &(gpu_command){placed->index_count, range.count, placed->first_index,
                                        placed->first_vertex, range.first});
    current->scene->last_frame.draw_calls++;
    return true;
}

bool guides_draw_tangent_frames(const frame *current, veneer_error *error) {
    gpu_raster_set((raster_state){0});
    const batches *batched = &current->scene->batched;
    const draw_list *list = current->camera.list;
    if (!current->wanted->has_selection) {
        for (size_t i = 0; i < list->ranges.count; i++)
            if (!draw_vertices(current, list->ranges.items[i], error))
                return false;
        return true;
    }
    uint32_t at = batches_slot_of(batched, current->wanted->selection);
    return at == VENEER_NONE ||
           draw_vertices(current, (slot_range){at, 1, batched->slots.items[at].kind, VENEER_NONE},
                         error);
}

bool guides_draw_selection(const frame *current, veneer_error *error) {
    const affine *world_from_local;
    const box *bounds =
        object_own_box(current->scene, current->wanted->selection, &world_from_local);
    affine local_from_box = {0};
    for (int i = 0; i < 3; i++) {
        local_from_box.rows[i][i] = (bounds->high[i] - bounds->low[i]) / 2;
        local_from_box.rows[i][3] = (bounds->high[i] + bounds->low[i]) / 2;
    }
    affine world_from_box = affine_multiply(world_from_local, &local_from_box);
    return screen_pass(current,
                       &(screen_draw){PROGRAM_SELECTION,
                                      {.depth_test = VENEER_DEPTH_ALWAYS},
                                      (const float *)&world_from_box,
                                      12,
                                      .shape = GPU_LINES,
                                      .vertex_count = 48},
                       error);
}
