/* glTF asks that a mesh with no tangents of its own get them for each morph target too.
 *
 * A vertex's tangent depends only on its fan, the triangles around it. The generator has already
 * split the vertices, so each fan is known. Its tangent is therefore summed again only for the
 * targets that move a corner of the fan. */
#include "mesh/deformation.h"
#include "mesh/generators.h"

#include <string.h>

#define NO_TARGET UINT32_MAX

/* A smaller change is the generator's rounding. */
static const float least_change = 1e-4f;

typedef struct generator {
    const deformable *source;
    const mesh *ready;
    tangent_source kind;
    int uv_set;
    uint32_t *twins;                    /* for each vertex, the first one that shares its fan */
    uint32_t *fan_starts, *fan_corners; /* the corners at each of those first vertices */
    deformation *morphs;
} generator;

/* The moves of one vertex that are still to come, in the order of their targets. */
typedef struct move_queue {
    const morph_move *next, *end;
} move_queue;

static move_queue moves_of(const generator *work, uint32_t vertex) {
    const deformation *by = &work->source->by;
    const uint32_t *range = &by->first_move[work->ready->rows[vertex]];
    return (move_queue){by->moves + range[0], by->moves + range[1]};
}

/* The move is zero if this target leaves the vertex alone. */
static const morph_move *take_move(move_queue *queue, uint32_t target) {
    static const morph_move none;
    return queue->next < queue->end && queue->next->target == target ? queue->next++ : &none;
}

/* One triangle of a fan, as seen from the fan's vertex. */
typedef struct blade {
    move_queue moves[3]; /* of that vertex, the next and the previous */
    vector out, back;    /* the edges to the other two, in the bind pose */
    double along_u[2];   /* dP/du is the sum of those edges, with these weights */
} blade;

typedef ARRAY(blade) fan;

static void gather_fan(const generator *work, uint32_t vertex, fan *around) {
    const mesh *ready = work->ready;
    float(*uvs)[2] = ready->uvs[work->uv_set], (*at)[3] = ready->positions;
    around->count = 0;
    for (uint32_t i = work->fan_starts[vertex]; i < work->fan_starts[vertex + 1]; i++) {
        uint32_t corner = work->fan_corners[i];
        const uint32_t ends[] = {ready->indices[corner], ready->indices[corner_next(corner)],
                                 ready->indices[corner_previous(corner)]};
        double area = uv_area(uvs, ends), per_area = area ? 1 / area : 0, v = uvs[ends[0]][1];
        *ARRAY_PUSH(*around) =
            (blade){{moves_of(work, ends[0]), moves_of(work, ends[1]), moves_of(work, ends[2])},
                    vector_between(at[ends[0]], at[ends[1]]),
                    vector_between(at[ends[0]], at[ends[2]]),
                    {(uvs[ends[2]][1] - v) * per_area, (v - uvs[ends[1]][1]) * per_area}};
    }
}

static uint32_t next_target(const fan *around) {
    uint32_t least = NO_TARGET;
    for (const blade *each = around->items; each < around->items + around->count; each++)
        for (const move_queue *queue = each->moves; queue < each->moves + 3; queue++)
            if (queue->next < queue->end && queue->next->target < least)
                least = queue->next->target;
    return least;
}

/* The fan's tangent in the shape of its next target, whose moves are used up. With NO_TARGET, it is
 * the tangent in the bind pose. It is zero where the UVs give no direction. */
static vector take_tangent(const generator *work, uint32_t vertex, fan *around, uint32_t target) {
    vector sum = {0}, normal = {0};
    for (blade *each = around->items; each < around->items + around->count; each++) {
        const morph_move *own = take_move(&each->moves[0], target);
        vector out = vector_between(own->position, take_move(&each->moves[1], target)->position);
        vector back = vector_between(own->position, take_move(&each->moves[2], target)->position);
        out = vector_add(each->out, out, 1);
        back = vector_add(each->back, back, 1);
        if (work->source->flat)
            normal = vector_unit(vector_cross(out, back));
        else if (each == around->items)
            normal = vector_unit(
                vector_add(vector_load(work->ready->normals[vertex]), vector_load(own->normal), 1));
        vector along_u = vector_add(vector_scale(out, each->along_u[0]), back, each->along_u[1]);
        sum = vector_add(sum,
                         work->kind == TANGENTS_LENGYEL
                             ? vector_across(along_u, normal)
                             : mikktspace_corner_tangent(along_u, normal, out, back),
                         1);
    }
    return vector_unit(sum);
}

/* Leaves each count where the end of its vertex's moves will be. */
static void count_targets(void *shared, size_t first, size_t end) {
    const generator *work = shared;
    fan around = {0};
    for (size_t vertex = first; vertex < end; vertex++) {
        gather_fan(work, (uint32_t)vertex, &around);
        for (uint32_t target; (target = next_target(&around)) != NO_TARGET;) {
            work->morphs->first_move[vertex + 1]++;
            for (blade *each = around.items; each < around.items + around.count; each++)
                for (int corner = 0; corner < 3; corner++)
                    take_move(&each->moves[corner], target);
        }
    }
    free(around.items);
}

static void turn_tangents(void *shared, size_t first, size_t end) {
    const generator *work = shared;
    fan around = {0};
    for (uint32_t vertex = (uint32_t)first; vertex < end; vertex++) {
        gather_fan(work, vertex, &around);
        morph_move *move = &work->morphs->moves[work->morphs->first_move[vertex]];
        vector unmorphed = take_tangent(work, vertex, &around, NO_TARGET);
        for (uint32_t target; (target = next_target(&around)) != NO_TARGET; move++) {
            vector morphed = take_tangent(work, vertex, &around, target);
            move->target = target;
            if (!vector_is_zero(unmorphed) && vector_dot(morphed, morphed) > 0)
                vector_store(vector_add(morphed, unmorphed, -1), move->tangent);
            for (int i = 0; i < 3; i++)
                move->tangent[i] = fabsf(move->tangent[i]) > least_change ? move->tangent[i] : 0;
        }
    }
    free(around.items);
}

/* Gives each vertex the tangents of its fan, and its own positions and normals. */
static void complete_moves(void *shared, size_t first, size_t end) {
    const generator *work = shared;
    const deformation *morphs = work->morphs;
    for (uint32_t vertex = (uint32_t)first; vertex < end; vertex++) {
        move_queue given = moves_of(work, vertex);
        const morph_move *of_fan = &morphs->moves[morphs->first_move[work->twins[vertex]]];
        for (uint32_t i = morphs->first_move[vertex]; i < morphs->first_move[vertex + 1];
             i++, of_fan++) {
            morph_move *move = &morphs->moves[i];
            const morph_move *own = take_move(&given, of_fan->target);
            move->row = vertex;
            memcpy(move->position, own->position, sizeof own->position);
            memcpy(move->normal, own->normal, sizeof own->normal);
            if (move != of_fan) {
                move->target = of_fan->target;
                memcpy(move->tangent, of_fan->tangent, sizeof move->tangent);
            }
        }
    }
}

static bool find_fans(generator *work, veneer_error *error) {
    const mesh *ready = work->ready;
    mesh keys = {.vertex_count = ready->vertex_count,
                 .positions = ready->positions,
                 .normals = ready->normals,
                 .tangents = ready->tangents,
                 .uvs = {ready->uvs[work->uv_set]}};
    work->twins = vertices_find_twins(&keys, error);
    work->fan_starts = memory_try((size_t)ready->vertex_count + 1, sizeof(uint32_t), error);
    work->fan_corners = memory_try(ready->index_count, sizeof(uint32_t), error);
    if (!work->twins || !work->fan_starts || !work->fan_corners)
        return false;
    /* Flat faces that lie in one plane have other normals once they bend. */
    for (uint32_t vertex = 0; work->source->flat && vertex < ready->vertex_count; vertex++)
        work->twins[vertex] = vertex;
    vertices_list_fans(ready, work->twins, work->fan_starts, work->fan_corners);
    return true;
}

static bool allocate_moves(const generator *work, veneer_error *error) {
    deformation *morphs = work->morphs;
    uint32_t *firsts = morphs->first_move;
    for (uint32_t vertex = 0; vertex < morphs->row_count; vertex++)
        firsts[vertex + 1] = firsts[work->twins[vertex] + 1];
    for (uint32_t vertex = 0; vertex < morphs->row_count; vertex++) {
        if (firsts[vertex + 1] > INT32_MAX - firsts[vertex])
            return fail(error, TOO_MANY_MOVES, INT32_MAX);
        firsts[vertex + 1] += firsts[vertex];
    }
    morphs->moves = memory_try(firsts[morphs->row_count], sizeof *morphs->moves, error);
    return morphs->moves != NULL;
}

static bool add_generated(generator *work, veneer_error *error) {
    size_t count = work->ready->vertex_count;
    work->morphs->first_move = memory_try(count + 1, sizeof(uint32_t), error);
    bool done = work->morphs->first_move && find_fans(work, error);
    if (done)
        mesh_for_ranges(count, count_targets, work);
    done = done && allocate_moves(work, error);
    if (done) {
        mesh_for_ranges(count, turn_tangents, work);
        mesh_for_ranges(count, complete_moves, work);
    }
    free(work->twins);
    free(work->fan_starts);
    free(work->fan_corners);
    return done;
}

static bool add_given(const generator *work, veneer_error *error) {
    move_list moves = {0};
    bool done = true;
    for (uint32_t vertex = 0; done && vertex < work->ready->vertex_count; vertex++) {
        for (move_queue given = moves_of(work, vertex); done && given.next < given.end;) {
            morph_move move = *given.next++;
            move.row = vertex;
            done = move_list_add(&moves, &move, error);
        }
    }
    done = done && deformation_set_moves(work->morphs, &moves, error);
    free(moves.items);
    return done;
}

bool deformable_vertex_morphs(const deformable *source, const mesh *ready, tangent_source tangents,
                              int uv_set, deformation *morphs, veneer_error *error) {
    *morphs = (deformation){ready->vertex_count, .target_count = source->by.target_count};
    if (!source->by.first_move)
        return true;
    generator work = {source, ready, tangents, uv_set, .morphs = morphs};
    bool generated = (tangents != TANGENTS_AUTO || !source->bind.tangents) && ready->uvs[uv_set];
    return generated ? add_generated(&work, error) : add_given(&work, error);
}
