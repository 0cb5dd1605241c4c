#include "base/table.h"
#include "mesh/deformation.h"

/* Directions lead from the middle of a 5 by 5 by 5 grid to its other points, and back. */
enum { GRID = 5, AXES = GRID * GRID * GRID / 2 };

typedef struct extremes {
    float reach[2 * AXES];
    uint32_t vertices[2 * AXES];
} extremes;

typedef struct survey {
    table numbers; /* from a group to its extremes */
    ARRAY(extremes) groups;
    float axes[AXES][3];
} survey;

static void include(survey *work, uint64_t group, uint32_t vertex, const float point[3]) {
    size_t number = table_put(&work->numbers, &group, sizeof group, work->groups.count);
    bool is_first = number == work->groups.count;
    extremes *own = is_first ? ARRAY_PUSH(work->groups) : &work->groups.items[number];
    for (int i = 0; i < 2 * AXES; i++) {
        const float *axis = work->axes[i / 2];
        float along = axis[0] * point[0] + axis[1] * point[1] + axis[2] * point[2];
        float reach = i % 2 ? -along : along;
        if (is_first || reach > own->reach[i]) {
            own->reach[i] = reach;
            own->vertices[i] = vertex;
        }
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
    const float *at = triangles->positions[vertex];
    uint32_t row = by ? triangles->rows[vertex] : 0;
    include(work, by && by->skin ? strongest_joint(&by->skin[row]) : 0, vertex, at);
    if (!by || !by->first_move)
        return;
    for (uint32_t i = by->first_move[row]; i < by->first_move[row + 1]; i++) {
        const float *move = by->moves[i].position;
        include(work, (by->moves[i].target + 1ull) << 32, vertex,
                (const float[3]){at[0] + move[0], at[1] + move[1], at[2] + move[2]});
    }
}

vertex_list mesh_outline(const mesh *triangles, const deformation *by) {
    survey work = {0};
    for (int i = 0; i < AXES; i++)
        for (int k = 0, rest = i; k < 3; k++, rest /= GRID)
            work.axes[i][k] = (float)(rest % GRID) - (GRID - 1) / 2.0f;
    for (uint32_t vertex = 0; vertex < triangles->vertex_count; vertex++)
        include_vertex(&work, triangles, by, vertex);
    vertex_list outline = {0};
    table listed = {0};
    for (size_t group = 0; group < work.groups.count; group++) {
        for (int i = 0; i < 2 * AXES; i++) {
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
