/* glTF asks that a mesh with no tangents of its own get them for each morph target too. */
#include "mesh/deformation.h"

#include <math.h>
#include <string.h>

/* Targets times corners. Beyond it, tangents only turn with their normals. */
enum { MOST_GENERATED_CORNERS = 1 << 25 };

/* A smaller change is the generator's rounding. */
static const float least_change = 1e-4f;

typedef struct generator {
    const deformable *source;
    const mesh *ready;
    tangent_source kind;
    int uv_set;
    float *weights;
    float (*unmorphed)[3], (*morphed)[3]; /* tangents, for each vertex of `ready` */
} generator;

static bool generate(const generator *work, float (*tangents)[3], veneer_error *error) {
    mesh shape;
    if (!mesh_copy(work->ready, &shape, error))
        return false;
    deformation morphs = work->source->by;
    morphs.skin = NULL;
    mesh_deform(&shape, &morphs, (pose){.weights = work->weights});
    if (work->source->flat) {
        free(shape.normals);
        shape.normals = NULL;
    }
    bool done = mesh_make_tangents(&shape, work->kind, work->uv_set, error);
    for (size_t corner = 0; done && corner < shape.index_count; corner++)
        memcpy(tangents[work->ready->indices[corner]], shape.tangents[shape.indices[corner]],
               sizeof *tangents);
    mesh_free(&shape);
    return done;
}

/* `passed` counts, for each vertex, the moves of earlier targets. */
static bool add_target(const generator *work, uint32_t target, uint32_t *passed, move_list *moves,
                       veneer_error *error) {
    work->weights[target] = 1;
    bool done = generate(work, work->morphed, error);
    work->weights[target] = 0;
    const deformation *by = &work->source->by;
    for (uint32_t vertex = 0; done && vertex < work->ready->vertex_count; vertex++) {
        uint32_t row = work->ready->rows[vertex], next = by->first_move[row] + passed[vertex];
        bool given = next < by->first_move[row + 1] && by->moves[next].target == target;
        morph_move move = given ? by->moves[next] : (morph_move){.target = target};
        passed[vertex] += given;
        move.row = vertex;
        for (int i = 0; i < 3; i++) {
            float change = work->morphed[vertex][i] - work->unmorphed[vertex][i];
            move.tangent[i] = fabsf(change) > least_change ? change : 0;
        }
        done = move_list_add(moves, &move, error);
    }
    return done;
}

static bool add_generated(generator *work, move_list *moves, veneer_error *error) {
    uint32_t count = work->ready->vertex_count, target_count = work->source->by.target_count;
    work->weights = memory_try(target_count, sizeof *work->weights, error);
    work->unmorphed = memory_try(count, sizeof *work->unmorphed, error);
    work->morphed = memory_try(count, sizeof *work->morphed, error);
    uint32_t *passed = memory_try(count, sizeof *passed, error);
    bool done = work->weights && work->unmorphed && work->morphed && passed &&
                generate(work, work->unmorphed, error);
    for (uint32_t target = 0; done && target < target_count; target++)
        done = add_target(work, target, passed, moves, error);
    free(work->weights);
    free(work->unmorphed);
    free(work->morphed);
    free(passed);
    return done;
}

static bool add_given(const deformation *by, const mesh *ready, move_list *moves,
                      veneer_error *error) {
    for (uint32_t vertex = 0; vertex < ready->vertex_count; vertex++) {
        const uint32_t *range = &by->first_move[ready->rows[vertex]];
        for (uint32_t i = range[0]; i < range[1]; i++) {
            morph_move move = by->moves[i];
            move.row = vertex;
            if (!move_list_add(moves, &move, error))
                return false;
        }
    }
    return true;
}

bool deformable_vertex_morphs(const deformable *source, const mesh *ready, tangent_source tangents,
                              int uv_set, deformation *morphs, veneer_error *error) {
    *morphs = (deformation){ready->vertex_count, .target_count = source->by.target_count};
    if (!source->by.first_move)
        return true;
    bool generated = (tangents != TANGENTS_AUTO || !source->bind.tangents) && ready->uvs[uv_set] &&
                     (uint64_t)morphs->target_count * ready->index_count <= MOST_GENERATED_CORNERS;
    generator work = {source, ready, tangents == TANGENTS_AUTO ? TANGENTS_MIKKTSPACE : tangents,
                      .uv_set = uv_set};
    move_list moves = {0};
    bool done = (generated ? add_generated(&work, &moves, error)
                           : add_given(&source->by, ready, &moves, error)) &&
                deformation_set_moves(morphs, &moves, error);
    free(moves.items);
    return done;
}
