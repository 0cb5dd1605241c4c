#include "reduce/holes.h"

#include "base/box.h"

typedef struct hole_finder {
    const mesh *shape;
    const uint32_t *opposites;
    bool *visited;           /* for each corner */
    ARRAY(uint32_t) rim;     /* the corners whose edges surround the hole at hand */
    ARRAY(uint32_t) patches; /* indices to append */
} hole_finder;

static bool has_neighbour(const hole_finder *work, uint32_t corner) {
    uint32_t opposite = work->opposites[corner];
    return opposite != NO_CORNER && work->shape->indices[opposite] != work->shape->indices[corner];
}

static void trace_rim(hole_finder *work, uint32_t first) {
    work->rim.count = 0;
    for (uint32_t corner = first; !work->visited[corner];) {
        work->visited[*ARRAY_PUSH(work->rim) = corner] = true;
        for (corner = corner_next(corner); has_neighbour(work, corner);)
            corner = corner_next(work->opposites[corner]);
    }
}

/* The outer edge of a small sheet is a rim too, but a patch over it would face the other way. */
static bool is_small_hole(const hole_finder *work, double detail_size) {
    const mesh *shape = work->shape;
    box bounds = BOX_EMPTY;
    vector patch = {0}, around = {0}, apex = corner_position(shape, work->rim.items[0]);
    for (size_t i = 0; i < work->rim.count; i++) {
        uint32_t corner = work->rim.items[i];
        const float *position = shape->positions[shape->indices[corner]];
        box_include(&bounds, position, position);
        patch = vector_add(
            patch,
            area_vector(apex, corner_position(shape, corner_next(corner)), vector_load(position)),
            1);
        around = vector_add(around, vector_unit(triangle_area_vector(shape, corner / 3)), 1);
    }
    return work->rim.count >= 3 && box_longest_side(&bounds) < detail_size &&
           vector_dot(patch, around) >= 0;
}

static void add_patch(hole_finder *work) {
    const uint32_t *indices = work->shape->indices, *rim = work->rim.items;
    for (size_t i = 1; i + 1 < work->rim.count; i++) {
        *ARRAY_PUSH(work->patches) = indices[rim[0]];
        *ARRAY_PUSH(work->patches) = indices[corner_next(rim[i])];
        *ARRAY_PUSH(work->patches) = indices[rim[i]];
    }
}

bool holes_fill(mesh *shape, const uint32_t *opposites, double detail_size, uint32_t *filled_count,
                veneer_error *error) {
    hole_finder work = {.shape = shape,
                        .opposites = opposites,
                        .visited = memory_try(shape->index_count, sizeof *work.visited, error)};
    bool done = work.visited != NULL;
    for (uint32_t corner = 0; done && corner < shape->index_count; corner++) {
        if (work.visited[corner] || has_neighbour(&work, corner) ||
            triangle_is_removed(shape, corner / 3))
            continue;
        trace_rim(&work, corner);
        if (is_small_hole(&work, detail_size)) {
            add_patch(&work);
            ++*filled_count;
        }
    }
    size_t capacity = shape->index_count;
    done = done && memory_reserve(&shape->indices, shape->index_count + work.patches.count,
                                  &capacity, sizeof *shape->indices, error);
    for (size_t i = 0; done && i < work.patches.count; i++)
        shape->indices[shape->index_count++] = work.patches.items[i];
    free(work.visited);
    free(work.rim.items);
    free(work.patches.items);
    return done;
}
