#include "base/table.h"
#include "mesh/deformation.h"

#include <math.h>

/* Directions lead from the middle of a 5 by 5 by 5 grid to its other points. The list is filled up
 * with repeats to a round length, which lets the compiler vectorise the loop over it. */
enum { GRID = 5, GRID_POINTS = GRID * GRID * GRID, DIRECTIONS = 128 };

typedef struct extremes {
    float reach[DIRECTIONS];
    uint32_t vertices[DIRECTIONS];
} extremes;

typedef struct survey {
    table numbers; /* from a joint to its extremes, which follow those of the morph targets */
    ARRAY(extremes) groups;
    float directions[3][DIRECTIONS];
} survey;

static void add_group(survey *work) {
    extremes *own = ARRAY_PUSH(work->groups);
    for (int i = 0; i < DIRECTIONS; i++)
        own->reach[i] = -INFINITY;
}

static void include(const survey *restrict work, extremes *restrict own, uint32_t vertex,
                    const float point[3]) {
    const float x = point[0], y = point[1], z = point[2];
    for (int i = 0; i < DIRECTIONS; i++) {
        float reach =
            work->directions[0][i] * x + work->directions[1][i] * y + work->directions[2][i] * z;
        uint32_t is_farther = reach > own->reach[i];
        own->vertices[i] += is_farther * (vertex - own->vertices[i]);
        own->reach[i] = is_farther ? reach : own->reach[i];
    }
}

static uint32_t strongest_joint(const influences *skin) {
    const influence *best = skin->list;
    for (int i = 1; i < MOST_INFLUENCES; i++)
        best = skin->list[i].weight > best->weight ? &skin->list[i] : best;
    return best->joint;
}

static void include_vertex(survey *work, const mesh *triangles, const deformation *by,
                           uint32_t vertex) {
    float *at = triangles->positions[vertex];
    uint32_t row = by ? triangles->rows[vertex] : 0;
    uint32_t joint = by && by->skin ? strongest_joint(&by->skin[row]) : 0;
    size_t group = table_put(&work->numbers, &joint, sizeof joint, work->groups.count);
    if (group == work->groups.count)
        add_group(work);
    include(work, &work->groups.items[group], vertex, at);
    if (!by || !by->first_move)
        return;
    for (uint32_t i = by->first_move[row]; i < by->first_move[row + 1]; i++) {
        const float *move = by->moves[i].position;
        include(work, &work->groups.items[by->moves[i].target], vertex,
                (const float[3]){at[0] + move[0], at[1] + move[1], at[2] + move[2]});
    }
}

vertex_list mesh_outline(const mesh *triangles, const deformation *by) {
    survey work = {0};
    for (int i = 0; i < DIRECTIONS; i++)
        for (int k = 0, rest = i % GRID_POINTS; k < 3; k++, rest /= GRID)
            work.directions[k][i] = (float)(rest % GRID) - (GRID - 1) / 2.0f;
    for (uint32_t target = 0; by && by->first_move && target < by->target_count; target++)
        add_group(&work);
    for (uint32_t vertex = 0; vertex < triangles->vertex_count; vertex++)
        include_vertex(&work, triangles, by, vertex);
    vertex_list outline = {0};
    table listed = {0};
    for (size_t group = 0; group < work.groups.count; group++) {
        for (int i = 0; i < DIRECTIONS; i++) {
            uint32_t vertex = work.groups.items[group].vertices[i];
            if (table_put(&listed, &vertex, sizeof vertex, outline.count) == outline.count)
                *ARRAY_PUSH(outline) = vertex;
        }
    }
    table_free(&listed);
    table_free(&work.numbers);
    free(work.groups.items);
    return outline;
}
