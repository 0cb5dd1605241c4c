#include "render/guides.h"

#include "render/object_pass.h"
#include "render/screen_pass.h"
#include "world/objects.h"

bool guides_draw_edges(const frame *current, veneer_error *error) {
    object_pass edges =
        object_pass_of_camera(current, output_get(OUTPUT_EDGES), &current->own->edges);
    return object_pass_run(current, &edges, error);
}

/* Each vertex is drawn as a point, which a geometry shader turns into three lines. */
static bool draw_frames_of(const frame *current, slot_range range, veneer_error *error) {
    bool deformed = current->scene->primitives.items[range.kind.primitive].deformed;
    const variant *program =
        host_program_get(&current->gpu->programs, PROGRAM_TANGENT_FRAMES,
                         (variant_key){.flags = deformed ? VARIANT_DEFORMED : 0}, error);
    if (!program)
        return false;
    const mesh_range *placed = &current->gpu->meshes.ranges.items[range.kind.primitive];
    gpu_program_use(program->program);
    gpu_uniform_set(program->host.node_sign, &(float){range.kind.mirrored ? -1 : 1}, 1);
    gpu_layout_use(current->gpu->meshes.stores[placed->format].layout);
    gpu_draw(GPU_POINTS, &(gpu_command){placed->index_count, range.count, placed->first_index,
                                        placed->first_vertex, range.first});
    current->own->stats.draw_calls++;
    return true;
}

bool guides_draw_tangent_frames(const frame *current, veneer_error *error) {
    gpu_raster_set((raster_state){0});
    const batches *batched = &current->scene->batched;
    const draw_list *list = &current->own->objects;
    if (!current->wanted->has_selection) {
        for (size_t i = 0; i < list->ranges.count; i++)
            if (!draw_frames_of(current, list->ranges.items[i], error))
                return false;
        return true;
    }
    uint32_t at = batches_slot_of(batched, current->wanted->selection);
    return at == VENEER_NONE ||
           draw_frames_of(current, (slot_range){at, 1, batched->slots.items[at].kind}, error);
}

bool guides_draw_selection(const frame *current, veneer_error *error) {
    enum { CORNERS = 8, LINES_A_CORNER = 3 };
    const affine *world_from_local;
    const box *bounds =
        object_own_box(current->scene, current->wanted->selection, &world_from_local);
    affine local_from_box = {0};
    for (int i = 0; i < 3; i++) {
        local_from_box.rows[i][i] = (bounds->high[i] - bounds->low[i]) / 2;
        local_from_box.rows[i][3] = (bounds->high[i] + bounds->low[i]) / 2;
    }
    affine world_from_box = affine_multiply(world_from_local, &local_from_box);
    float columns[16];
    affine_to_columns(&world_from_box, columns);
    const screen_pass brackets = {
        .program = PROGRAM_SELECTION,
        .target = &current->shared->samples,
        .raster.depth_test = VENEER_DEPTH_ALWAYS,
        .params = {{"vn_world_from_box", columns, COUNT_OF(columns)}},
        .shape = GPU_LINES,
        .vertex_count = 2 * CORNERS * LINES_A_CORNER,
    };
    return screen_pass_run(current, &brackets, error);
}
