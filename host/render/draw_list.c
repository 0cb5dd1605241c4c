#include "render/draw_list.h"

#include "world/objects.h"

typedef struct listing {
    draw_list *list;
    const draw_request *wanted;
    const batch *current; /* no later range lies before it */
} listing;

typedef struct pass_span {
    const material_pass *first, *end;
} pass_span;

static pass_span passes_of(const draw_request *wanted, batch_kind kind) {
    const material_instance *material = world_material(wanted->scene, kind.primitive);
    if (wanted->selection == DRAW_ALL_PASSES || !material->surface)
        return (pass_span){material->passes, material->passes + material->pass_count};
    bool left_out = (wanted->selection >= DRAW_RECEIVERS && !material->casts_shadow) ||
                    (wanted->selection >= DRAW_CASTERS && kind.no_shadow);
    return (pass_span){material->surface, material->surface + !left_out};
}

static bool is_late(const draw_request *wanted, const material_pass *pass) {
    return pass->late && wanted->selection < DRAW_RECEIVERS;
}

/* Parallel light comes from outside, so it meets only the fronts of a solid. */
static bool skips_backs(const draw_request *wanted, batch_kind kind) {
    return wanted->selection >= DRAW_CASTERS && wanted->seen->view.orthographic &&
           wanted->meshes->ranges.items[kind.primitive].solid &&
           !world_material(wanted->scene, kind.primitive)->needs_whole_mesh;
}

/* Equal for ranges that one call can draw. */
static uint32_t call_key(const draw_request *wanted, batch_kind kind) {
    uint32_t index = wanted->scene->primitives.items[kind.primitive].material;
    uint32_t rank = wanted->material_ranks[index] + VENEER_CULL_NONE + 1;
    /* Where only their shapes matter, plain materials differ only in the faces that they show. */
    const material_instance *material = wanted->scene->materials.items[index];
    if ((wanted->selection == DRAW_RECEIVERS || wanted->selection == DRAW_CASTERS) &&
        !material->shapes)
        rank = material->surface->raster.cull;
    return rank << 4 | (uint32_t)skips_backs(wanted, kind) << 3 |
           (uint32_t)wanted->scene->primitives.items[kind.primitive].deformed << 2 |
           (uint32_t)wanted->meshes->ranges.items[kind.primitive].extras << 1 | kind.mirrored;
}

static sort_item add_range(const listing *state, slot_range range) {
    *ARRAY_PUSH(state->list->ranges) = range;
    return (sort_item){call_key(state->wanted, range.kind),
                       (uint32_t)state->list->ranges.count - 1};
}

static void add_visible(void *user, uint32_t first, uint32_t end) {
    listing *state = user;
    draw_list *list = state->list;
    list->object_count += end - first;
    for (uint32_t stop; first < end; first = stop) {
        while (state->current[1].first_slot <= first)
            state->current++;
        stop = end < state->current[1].first_slot ? end : state->current[1].first_slot;
        batch_kind kind = state->current->kind;
        pass_span passes = passes_of(state->wanted, kind);
        if (passes.first == passes.end)
            continue;
        if (!is_late(state->wanted, passes.first))
            *ARRAY_PUSH(list->early) =
                add_range(state, (slot_range){first, stop - first, kind, VENEER_NONE});
        for (uint32_t i = first; is_late(state->wanted, passes.end - 1) && i < stop; i++)
            *ARRAY_PUSH(list->late) = add_range(state, (slot_range){i, 1, kind, VENEER_NONE});
    }
}

static void key_by_nearness(draw_list *list, const draw_request *wanted) {
    for (sort_item *item = list->late.items; item < list->late.items + list->late.count; item++) {
        float centre[3];
        uint32_t at = list->ranges.items[item->value].first;
        box_centre(&wanted->scene->batched.bounds.levels[0].items[at].bounds, centre);
        uint32_t index = wanted->scene->batched.slots.items[at].object;
        if (object_sweep(wanted->scene, index)) {
            const affine *world_from_box;
            box_centre(object_own_box(wanted->scene, index, &world_from_box), centre);
            affine_apply(world_from_box, centre, 1, centre);
        }
        item->key = sort_key_of(glm_vec3_dot(centre, (float *)wanted->seen->axes[2]));
    }
}

static bool shows_order(pass_span passes) {
    for (const material_pass *pass = passes.first; pass < passes.end; pass++)
        if (pass->raster.blend == VENEER_BLEND_ALPHA ||
            pass->raster.blend == VENEER_BLEND_PREMULTIPLIED)
            return true;
    return false;
}

static bool sort_triangles(draw_list *list, const draw_request *wanted, veneer_error *error) {
    const veneer_scene *scene = wanted->scene;
    triangle_sort_begin(&list->triangles, scene);
    for (size_t i = list->late.count; wanted->selection == DRAW_ALL_PASSES && i-- > 0;) {
        slot_range *range = &list->ranges.items[list->late.items[i].value];
        const object *each = &scene->objects.items[scene->batched.slots.items[range->first].object];
        if (shows_order(passes_of(wanted, range->kind)) &&
            !triangle_sort_add(&list->triangles, scene, each, wanted->seen,
                               &range->first_sorted_index, error))
            return false;
    }
    return triangle_sort_end(&list->triangles, scene->graph->path, error);
}

static bool is_sorted(const draw_list *list, const sort_item *item) {
    return list->ranges.items[item->value].first_sorted_index != VENEER_NONE;
}

/* The level that will do for the largest of the objects. */
static void take_coarsest(const draw_request *wanted, const slot_range *range,
                          const mesh_range *placed, gpu_command *command) {
    const cull_box *boxes = wanted->scene->batched.bounds.levels[0].items + range->first;
    float size = 0;
    for (uint32_t i = 0; i < range->count; i++)
        size = fmaxf(size, box_longest_side(&boxes[i].bounds));
    for (int level = 0; level < COARSE_LEVELS && placed->coarse_counts[level] &&
                        mesh_coarse_error(level) * size <= wanted->leeway;
         level++) {
        command->first_index += command->index_count;
        command->index_count = placed->coarse_counts[level];
    }
}

/* A repeated pass draws each object as that many instances in a row. */
static void add_draw(draw_list *list, const draw_request *wanted, const material_pass *pass,
                     const sort_item *items, size_t count) {
    batch_kind kind = list->ranges.items[items->value].kind;
    *ARRAY_PUSH(list->draws) = (draw){wanted->scene->primitives.items[kind.primitive].material,
                                      pass,
                                      kind.mirrored,
                                      wanted->meshes->ranges.items[kind.primitive].extras,
                                      (uint32_t)list->commands.count,
                                      (uint32_t)count,
                                      is_sorted(list, items),
                                      wanted->scene->primitives.items[kind.primitive].deformed,
                                      skips_backs(wanted, kind)};
    list->reads_scene |= pass->reads_scene;
    bool once = wanted->selection == DRAW_RECEIVERS || wanted->selection == DRAW_OCCLUDERS;
    bool coarse =
        wanted->leeway > 0 && !world_material(wanted->scene, kind.primitive)->needs_whole_mesh;
    for (size_t i = 0; i < count; i++) {
        const slot_range *range = &list->ranges.items[items[i].value];
        const mesh_range *placed = &wanted->meshes->ranges.items[range->kind.primitive];
        gpu_command *added = ARRAY_PUSH(list->commands);
        *added =
            (gpu_command){placed->index_count, range->count * (once ? 1 : pass->repeats),
                          is_sorted(list, items) ? range->first_sorted_index : placed->first_index,
                          placed->first_vertex, range->first};
        if (coarse && placed->coarse_counts[0])
            take_coarsest(wanted, range, placed, added);
    }
}

/* Neighbours that one call can draw go through their passes together. */
static void add_draws(draw_list *list, const draw_request *wanted, const sort_item *items,
                      size_t count, bool late) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        batch_kind kind = list->ranges.items[items[first].value].kind;
        uint32_t key = call_key(wanted, kind);
        while (end < count && call_key(wanted, list->ranges.items[items[end].value].kind) == key &&
               is_sorted(list, items + end) == is_sorted(list, items + first))
            end++;
        pass_span passes = passes_of(wanted, kind);
        for (const material_pass *pass = passes.first; pass < passes.end; pass++)
            if (is_late(wanted, pass) == late)
                add_draw(list, wanted, pass, items + first, end - first);
    }
}

bool draw_list_build(draw_list *list, const draw_request *wanted, veneer_error *error) {
    const batches *batched = &wanted->scene->batched;
    list->draws.count = list->commands.count = list->ranges.count = 0;
    list->early.count = list->late.count = list->object_count = 0;
    list->reads_scene = false;
    cull_visit(&batched->bounds, wanted->seen->planes, add_visible,
               &(listing){list, wanted, batched->list.items});
    if (!ARRAY_RESERVE(list->spare, list->ranges.count, error))
        return false;
    sort_items(list->early.items, list->spare.items, (uint32_t)list->early.count);
    add_draws(list, wanted, list->early.items, list->early.count, false);
    list->first_late = list->draws.count;
    /* The sort is stable, so objects that are equally far keep the order of their materials. */
    sort_items(list->late.items, list->spare.items, (uint32_t)list->late.count);
    key_by_nearness(list, wanted);
    sort_items(list->late.items, list->spare.items, (uint32_t)list->late.count);
    if (!sort_triangles(list, wanted, error))
        return false;
    add_draws(list, wanted, list->late.items, list->late.count, true);
    if (list->commands.count == list->draws.count)
        return true;
    /* Kept near the size in use, since a driver may copy all of a buffer to change a part. */
    size_t size = list->commands.count * sizeof(gpu_command);
    if (size > list->buffer.size && !gpu_buffer_reserve(&list->buffer, 2 * size, GPU_OFTEN_WRITTEN,
                                                        wanted->scene->graph->path, error))
        return false;
    gpu_buffer_write(&list->buffer, 0, list->commands.items, size);
    return true;
}

void draw_list_submit(const draw_list *list, gpu_primitive shape, uint32_t first, uint32_t count) {
    if (count == 1)
        gpu_draw(shape, &list->commands.items[first]);
    else
        gpu_draw_many(shape, &list->buffer, first, count);
}

void draw_list_destroy(draw_list *list) {
    gpu_buffer_destroy(&list->buffer);
    triangle_sort_destroy(&list->triangles);
    void *arrays[] = {list->draws.items, list->commands.items, list->ranges.items,
                      list->early.items, list->late.items,     list->spare.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
}
