#include "reduce/pieces.h"

#include "base/box.h"

/* Where small pieces make up more of the area than this, they are the model, as leaves are. */
static const double MOST_DROPPED_AREA = 0.1;

typedef struct piece {
    uint32_t first, end; /* in the order of visiting */
    double area, size;
} piece;

typedef struct walk {
    mesh *shape;
    const uint32_t *opposites;
    uint32_t *order, count;
    bool *visited, *flipped;
} walk;

/* Visits a piece breadth first, marking the triangles that are wound unlike its first. */
static piece visit_piece(walk *work, uint32_t seed) {
    const mesh *shape = work->shape;
    piece found = {.first = work->count};
    box bounds = BOX_EMPTY;
    double flipped_area = 0;
    work->visited[work->order[work->count++] = seed] = true;
    for (uint32_t i = found.first; i < work->count; i++) {
        uint32_t triangle = work->order[i];
        double area = vector_length(triangle_area_vector(shape, triangle));
        found.area += area;
        flipped_area += work->flipped[triangle] ? area : 0;
        for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
            const float *position = shape->positions[shape->indices[corner]];
            box_include(&bounds, position, position);
            uint32_t opposite = work->opposites[corner];
            if (opposite == NO_CORNER || work->visited[opposite / 3])
                continue;
            work->visited[work->order[work->count++] = opposite / 3] = true;
            work->flipped[opposite / 3] =
                work->flipped[triangle] != (shape->indices[opposite] == shape->indices[corner]);
        }
    }
    found.end = work->count;
    found.size = box_longest_side(&bounds);
    for (uint32_t i = found.first; flipped_area > found.area / 2 && i < found.end; i++)
        work->flipped[work->order[i]] = !work->flipped[work->order[i]];
    return found;
}

static void turn_flipped(const walk *work, repairs *made) {
    for (uint32_t triangle = 0; triangle < work->shape->index_count / 3; triangle++) {
        if (!work->flipped[triangle])
            continue;
        uint32_t *vertices = work->shape->indices + 3 * (size_t)triangle, second = vertices[1];
        vertices[1] = vertices[2];
        vertices[2] = second;
        made->flipped_faces++;
    }
}

bool pieces_orient_and_drop(mesh *shape, const uint32_t *opposites, double detail_size,
                            repairs *made, veneer_error *error) {
    uint32_t triangle_count = shape->index_count / 3;
    walk work = {.shape = shape,
                 .opposites = opposites,
                 .order = memory_try(triangle_count, sizeof *work.order, error),
                 .visited = memory_try(triangle_count, sizeof *work.visited, error),
                 .flipped = memory_try(triangle_count, sizeof *work.flipped, error)};
    ARRAY(piece) specks = {0};
    double area = 0, speck_area = 0;
    bool ready = work.order && work.visited && work.flipped;
    for (uint32_t seed = 0; ready && seed < triangle_count; seed++) {
        if (work.visited[seed] || triangle_is_removed(shape, seed))
            continue;
        piece found = visit_piece(&work, seed);
        area += found.area;
        if (found.size < detail_size && (ready = ARRAY_RESERVE(specks, 1, error))) {
            *ARRAY_PUSH(specks) = found;
            speck_area += found.area;
        }
    }
    if (ready)
        turn_flipped(&work, made);
    for (size_t i = 0; ready && speck_area < MOST_DROPPED_AREA * area && i < specks.count; i++) {
        for (uint32_t at = specks.items[i].first; at < specks.items[i].end; at++)
            triangle_remove(shape, work.order[at]);
        made->dropped_specks++;
    }
    free(specks.items);
    free(work.order);
    free(work.visited);
    free(work.flipped);
    return ready;
}
