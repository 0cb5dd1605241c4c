#include "reduce/clean.h"

#include "base/sort.h"
#include "reduce/holes.h"
#include "reduce/pieces.h"

/* Open vertices this close are the same one, written twice with different rounding. */
static const double CRACK_WIDTH = 1e-5;
static const double TWO_SIDED_SHARE = 0.05; /* of the triangles */

static bool is_open(const mesh *shape, const uint32_t *opposites, uint32_t corner) {
    return opposites[corner] == NO_CORNER && !triangle_is_removed(shape, corner / 3);
}

/* Joins the listed vertices that share a cell of a grid. `targets` has the vertex that each has
 * been joined to so far. */
static bool join_in_cells(const mesh *shape, const uint32_t *listed, uint32_t count, double shift,
                          uint32_t *targets, veneer_error *error) {
    mesh cells = {.vertex_count = count, .positions = memory_try(count, sizeof(float[3]), error)};
    for (uint32_t i = 0; cells.positions && i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            cells.positions[i][axis] =
                (float)floor(shape->positions[targets[listed[i]]][axis] / CRACK_WIDTH + shift);
    uint32_t *twins = cells.positions ? vertices_find_twins(&cells, error) : NULL;
    for (uint32_t i = 0; twins && i < count; i++)
        targets[listed[i]] = targets[listed[twins[i]]];
    bool done = twins != NULL;
    free(cells.positions);
    free(twins);
    return done;
}

/* Of four grids shifted along the diagonal, one has no cell wall between two close points. */
static bool close_cracks(mesh *shape, const uint32_t *opposites, veneer_error *error) {
    enum { GRID_COUNT = 4 };
    uint32_t *targets = memory_try(shape->vertex_count, 2 * sizeof *targets, error), count = 0;
    if (!targets)
        return false;
    uint32_t *listed = targets + shape->vertex_count;
    for (uint32_t corner = 0; corner < shape->index_count; corner++)
        targets[shape->indices[corner]] |= is_open(shape, opposites, corner);
    for (uint32_t vertex = 0; vertex < shape->vertex_count; vertex++) {
        if (targets[vertex])
            listed[count++] = vertex;
        targets[vertex] = vertex;
    }
    bool done = true;
    for (int i = 0; done && i < GRID_COUNT; i++)
        done = join_in_cells(shape, listed, count, (double)i / GRID_COUNT, targets, error);
    for (uint32_t corner = 0; corner < shape->index_count; corner++)
        shape->indices[corner] = targets[shape->indices[corner]];
    free(targets);
    return done;
}

/* 1 if two triangles have the same vertices in the same order, -1 if reversed, and otherwise 0. */
static int compare_winding(const uint32_t *a, const uint32_t *b) {
    for (uint32_t i = 0; i < 3; i++) {
        if (b[i] == a[0] && b[corner_next(i)] == a[1] && b[corner_previous(i)] == a[2])
            return 1;
        if (b[i] == a[0] && b[corner_next(i)] == a[2] && b[corner_previous(i)] == a[1])
            return -1;
    }
    return 0;
}

static uint32_t scramble(uint32_t vertex) {
    uint64_t product = (vertex + 1ull) * 0x9e3779b97f4a7c15u;
    return (uint32_t)((product ^ product >> 29) * 0xbf58476d1ce4e5b9u >> 32);
}

/* Sorting by a hash that ignores the order of the vertices brings duplicates together. */
static bool remove_duplicates(mesh *shape, repairs *made, veneer_error *error) {
    uint32_t triangle_count = shape->index_count / 3, count = 0, reversed_count = 0;
    sort_item *items = memory_try(triangle_count, 2 * sizeof *items, error);
    if (!items)
        return false;
    for (uint32_t triangle = 0; triangle < triangle_count; triangle++) {
        const uint32_t *at = shape->indices + 3 * (size_t)triangle;
        if (!triangle_is_removed(shape, triangle))
            items[count++] =
                (sort_item){scramble(at[0]) + scramble(at[1]) + scramble(at[2]), triangle};
    }
    sort_items(items, items + triangle_count, count);
    for (uint32_t first = 0, i = 1; i < count; i++) {
        first = items[i].key == items[first].key ? first : i;
        for (uint32_t earlier = first; earlier < i; earlier++) {
            int winding = compare_winding(shape->indices + 3 * (size_t)items[earlier].value,
                                          shape->indices + 3 * (size_t)items[i].value);
            if (winding) {
                triangle_remove(shape, items[i].value);
                made->duplicate_faces++;
                reversed_count += winding < 0;
                break;
            }
        }
    }
    made->two_sided = reversed_count > TWO_SIDED_SHARE * count;
    free(items);
    return true;
}

/* Whether some edge is open, or some triangle lies back to back with another. */
static bool needs_repair(const mesh *shape, const uint32_t *opposites) {
    for (uint32_t corner = 0; corner < shape->index_count; corner++)
        if (opposites[corner] == NO_CORNER
                ? is_open(shape, opposites, corner)
                : opposites[corner] / 3 == opposites[corner_next(corner)] / 3)
            return true;
    return false;
}

static bool renew_opposites(const mesh *shape, uint32_t **opposites, veneer_error *error) {
    free(*opposites);
    return (*opposites = adjacency_find(shape, error)) != NULL;
}

bool clean_mesh(mesh *shape, double detail_size, repairs *made, veneer_error *error) {
    *made = (repairs){0};
    uint32_t *opposites = adjacency_find(shape, error);
    bool done = opposites != NULL, damaged = done && needs_repair(shape, opposites);
    if (damaged)
        done = close_cracks(shape, opposites, error) && remove_duplicates(shape, made, error) &&
               renew_opposites(shape, &opposites, error);
    done = done && pieces_orient_and_drop(shape, opposites, detail_size, made, error);
    if (done && damaged)
        done = renew_opposites(shape, &opposites, error) &&
               holes_fill(shape, opposites, detail_size, &made->filled_holes, error);
    free(opposites);
    mesh_sweep(shape);
    return done;
}
