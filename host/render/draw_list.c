#include "render/draw_list.h"

#include "asset/shape_traits.h"

/* ---- What the output makes of one kind of object ---- */

static const material_passes *material_of(const draw_request *wanted, batch_kind kind) {
    return &world_material(wanted->scene, kind.primitive)->passes;
}

bool draw_takes_primitive(const veneer_scene *scene, const output *writes, uint32_t index) {
    const material_instance *material = world_material(scene, index);
    float roughness = material->looks.roughness;
    if (!material->passes.count || (writes->only_light_blockers && !material->passes.blocks_light))
        return false;
    if (writes->only_volumes)
        return material->looks.interior.ior > 0 &&
               geometry_is_closed(scene->primitives.items[index].packed->data);
    return writes->max_roughness == 0 || roughness < writes->max_curved_roughness ||
           (roughness < writes->max_roughness &&
            geometry_has_flat_side(scene->primitives.items[index].packed->data));
}

pass_span draw_passes_of(const draw_request *wanted, batch_kind kind) {
    const material_passes *passes = material_of(wanted, kind);
    pass_span all = {passes->items, passes->items + passes->count}, none = {all.first, all.first};
    if (wanted->writes->only_shadow_casters)
        return kind.no_shadow ? none : all;
    if (!draw_takes_primitive(wanted->scene, wanted->writes, kind.primitive))
        return none;
    return wanted->writes->draws_all_passes ? all
                                            : (pass_span){passes->surface, passes->surface + 1};
}

bool draw_skips_pass(const draw_request *wanted, const material_pass *pass) {
    return wanted->writes->only_shadow_casters && !pass->casts_shadow;
}

static bool is_transparent(const draw_request *wanted, const material_pass *pass) {
    return pass->transparent && !wanted->writes->only_shadow_casters;
}

static bool shares_program(const draw_request *wanted, batch_kind kind) {
    return wanted->writes->shares_program && !material_of(wanted, kind)->has_own_shape;
}

static uint32_t splits_of(const draw_request *wanted, batch_kind kind) {
    return wanted->meshes->ranges.items[kind.primitive].splits;
}

draw draw_describe(const draw_request *wanted, batch_kind kind, const material_pass *pass) {
    const primitive *shown = &wanted->scene->primitives.items[kind.primitive];
    raster_request raster = {.own = pass->raster,
                             .is_transparent = pass->transparent,
                             .is_first_pass = pass == material_of(wanted, kind)->items,
                             .orthographic = wanted->seen->view.orthographic};
    raster.own.clockwise = kind.mirrored ^ kind.inside_out ^ wanted->seen->mirrored;
    return (draw){.material = shown->material,
                  .pass = pass,
                  .shares_program = shares_program(wanted, kind),
                  .mirrored = kind.mirrored,
                  .format = wanted->meshes->ranges.items[kind.primitive].format,
                  .deformed = shown->deformed,
                  .splits = pass->tessellates ? splits_of(wanted, kind) : 0,
                  .raster = wanted->writes->raster(&raster)};
}

/* A sort key that is equal for ranges that one call can draw. */
static uint32_t call_key(const draw_request *wanted, batch_kind kind) {
    const primitive *shown = &wanted->scene->primitives.items[kind.primitive];
    /* To a shared program, materials differ only in the faces that they cull. Those sort first, and
     * the materials' own ranks follow. */
    uint32_t key = shares_program(wanted, kind)
                       ? material_of(wanted, kind)->surface->raster.cull
                       : VENEER_CULL_NONE + 1 + wanted->material_ranks[shown->material];
    const bool flags[] = {shown->deformed, kind.inside_out, kind.mirrored};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        key = key << 1 | flags[i];
    return key * VERTEX_FORMAT_COUNT + wanted->meshes->ranges.items[kind.primitive].format;
}

/* ---- Culling ---- */

typedef struct culling {
    draw_list *list;
    const draw_request *wanted;
    const batch *current; /* slots are visited in order, so no later one lies before this batch */
} culling;

static sort_item add_range(const culling *state, uint32_t first, uint32_t count, batch_kind kind) {
    *ARRAY_PUSH(state->list->ranges) = (slot_range){first, count, kind};
    return (sort_item){call_key(state->wanted, kind), (uint32_t)state->list->ranges.count - 1};
}

/* An object with both opaque and transparent passes joins both lists. */
static void add_visible_slots(void *user, uint32_t first, uint32_t end) {
    culling *state = user;
    draw_list *list = state->list;
    list->object_count += end - first;
    for (uint32_t stop; first < end; first = stop) {
        while (state->current[1].first_slot <= first)
            state->current++;
        stop = end < state->current[1].first_slot ? end : state->current[1].first_slot;
        batch_kind kind = state->current->kind;
        pass_span passes = draw_passes_of(state->wanted, kind);
        if (passes.first == passes.end)
            continue;
        if (!is_transparent(state->wanted, passes.first))
            *ARRAY_PUSH(list->opaque) = add_range(state, first, stop - first, kind);
        if (is_transparent(state->wanted, passes.end - 1))
            *ARRAY_PUSH(list->transparent) = add_range(state, first, stop - first, kind);
    }
}

/* ---- Commands ---- */

/* Takes the coarsest LOD whose error is small enough on the largest object of the range. */
static void choose_lod(const draw_request *wanted, const slot_range *range,
                       const mesh_range *placed, gpu_command *command) {
    const cull_box *boxes = wanted->scene->batched.bounds.levels[0].items + range->first;
    float size = 0;
    for (uint32_t i = 0; i < range->count; i++)
        size = fmaxf(size, box_longest_side(&boxes[i].bounds));
    for (int level = 0; level < COARSE_LEVELS && placed->coarse_counts[level] &&
                        mesh_coarse_error(level) * size <= wanted->max_lod_error;
         level++) {
        command->first_index += command->index_count;
        command->index_count = placed->coarse_counts[level];
    }
}

/* A repeated pass draws each object as that many instances in a row. The shared program knows
 * nothing of repeats, and needs none: without a shape of their own they all coincide. */
gpu_command draw_command_for(const draw_request *wanted, const draw *call,
                             const slot_range *range) {
    const mesh_range *placed = &wanted->meshes->ranges.items[range->kind.primitive];
    bool once = call->shares_program || wanted->writes->flags & VARIANT_FIRST_REPEAT_ONLY;
    gpu_command command = {
        .index_count = placed->index_count,
        .instance_count = range->count * (once ? 1 : call->pass->repeats),
        .first_index = placed->first_index,
        .first_vertex = placed->first_vertex,
        .first_instance = range->first,
    };
    if (wanted->max_lod_error > 0 && placed->coarse_counts[0] &&
        !material_of(wanted, range->kind)->needs_whole_mesh)
        choose_lod(wanted, range, placed, &command);
    if (call->splits) { /* each piece of a patch is an instance */
        command.first_index = placed->first_patch_index;
        command.index_count = placed->index_count / 3 * PATCH_SIZE;
        command.instance_count *= call->splits * call->splits;
    }
    return command;
}

static void add_draw(draw_list *list, const draw_request *wanted, const material_pass *pass,
                     const sort_item *items, size_t count) {
    const slot_range *first = &list->ranges.items[items->value];
    draw call = draw_describe(wanted, first->kind, pass);
    call.first_command = (uint32_t)list->commands.count;
    call.command_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        *ARRAY_PUSH(list->commands) =
            draw_command_for(wanted, &call, &list->ranges.items[items[i].value]);
    *ARRAY_PUSH(list->draws) = call;
    list->reads_scene |= pass->reads_scene;
}

/* Neighbouring ranges that one call can draw go through their passes together. */
static void add_draws(draw_list *list, const draw_request *wanted, const sort_item *items,
                      size_t count, bool transparent) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        const slot_range *leader = &list->ranges.items[items[first].value];
        uint32_t key = call_key(wanted, leader->kind);
        for (; end < count; end++) {
            const slot_range *next = &list->ranges.items[items[end].value];
            if (call_key(wanted, next->kind) != key ||
                splits_of(wanted, next->kind) != splits_of(wanted, leader->kind))
                break;
        }
        pass_span passes = draw_passes_of(wanted, leader->kind);
        for (const material_pass *pass = passes.first; pass < passes.end; pass++)
            if (is_transparent(wanted, pass) == transparent && !draw_skips_pass(wanted, pass))
                add_draw(list, wanted, pass, items + first, end - first);
    }
}

static bool upload_commands(draw_list *list, const char *label, veneer_error *error) {
    if (list->commands.count == list->draws.count)
        return true; /* no draw is indirect */
    /* The buffer stays near the size in use, since a driver may copy all of it to change a part. */
    size_t size = list->commands.count * sizeof(gpu_command);
    if (size > list->buffer.size &&
        !gpu_buffer_reserve(&list->buffer, 2 * size, GPU_OFTEN_WRITTEN, label, error))
        return false;
    gpu_buffer_write(&list->buffer, 0, list->commands.items, size);
    return true;
}

bool draw_list_build(draw_list *list, const draw_request *wanted, veneer_error *error) {
    const batches *batched = &wanted->scene->batched;
    list->draws.count = list->commands.count = list->ranges.count = 0;
    list->opaque.count = list->transparent.count = list->object_count = 0;
    list->reads_scene = false;
    cull_visit(&batched->bounds, wanted->seen->planes, add_visible_slots,
               &(culling){list, wanted, batched->list.items});
    if (!ARRAY_RESERVE(list->spare, list->ranges.count, error))
        return false;

    sort_items(list->opaque.items, list->spare.items, (uint32_t)list->opaque.count);
    add_draws(list, wanted, list->opaque.items, list->opaque.count, false);
    list->opaque_count = list->draws.count;

    sort_items(list->transparent.items, list->spare.items, (uint32_t)list->transparent.count);
    add_draws(list, wanted, list->transparent.items, list->transparent.count, true);
    return upload_commands(list, wanted->scene->graph->path, error);
}

gpu_primitive draw_prepare_primitive(const draw *call) {
    if (!call->pass->draws_patches || call->shares_program)
        return GPU_TRIANGLES;
    gpu_patch_size_set(call->splits ? PATCH_SIZE : 3);
    return GPU_PATCHES;
}

void draw_list_submit(const draw_list *list, const draw *call, uint32_t first, uint32_t count) {
    gpu_primitive kind = draw_prepare_primitive(call);
    if (count == 1)
        gpu_draw(kind, &list->commands.items[first]);
    else
        gpu_draw_many(kind, &list->buffer, first, count);
}

void draw_list_destroy(draw_list *list) {
    gpu_buffer_destroy(&list->buffer);
    void *arrays[] = {list->draws.items,  list->commands.items,    list->ranges.items,
                      list->opaque.items, list->transparent.items, list->spare.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
}
