#include "mesh/deformation.h"

#include "mesh/vector.h"

bool influences_add(influences *self, uint32_t joint, float weight) {
    influence *weakest = self->list;
    for (influence *each = self->list; each < self->list + MOST_INFLUENCES; each++)
        weakest = fabsf(each->weight) < fabsf(weakest->weight) ? each : weakest;
    bool fits = weakest->weight == 0 || weight == 0;
    if (fabsf(weight) > fabsf(weakest->weight))
        *weakest = (influence){joint, weight};
    return fits;
}

bool move_list_add(move_list *list, const morph_move *move, veneer_error *error) {
    bool moves = false;
    for (int i = 0; i < 3; i++)
        moves |= move->position[i] != 0 || move->normal[i] != 0 || move->tangent[i] != 0;
    if (!moves)
        return true;
    if (list->count == INT32_MAX)
        return fail(error, TOO_MANY_MOVES, INT32_MAX);
    if (!ARRAY_RESERVE(*list, 1, error))
        return false;
    list->items[list->count++] = *move;
    return true;
}

/* A counting sort. */
bool deformation_set_moves(deformation *self, const move_list *list, veneer_error *error) {
    if (!list->count)
        return true;
    self->moves = memory_try(list->count, sizeof *self->moves, error);
    self->first_move = memory_try((size_t)self->row_count + 2, sizeof(uint32_t), error);
    if (!self->moves || !self->first_move)
        return false;
    uint32_t *next = self->first_move + 1;
    for (size_t i = 0; i < list->count; i++)
        next[list->items[i].row + 1]++;
    for (size_t row = 0; row < self->row_count; row++)
        next[row + 1] += next[row];
    for (size_t i = 0; i < list->count; i++)
        self->moves[next[list->items[i].row]++] = list->items[i];
    return true;
}

void deformation_free(deformation *self) {
    free(self->skin);
    free(self->moves);
    free(self->first_move);
    *self = (deformation){0};
}

static void add_scaled(float sum[3], const float more[3], float share) {
    for (int i = 0; i < 3; i++)
        sum[i] += share * more[i];
}

static void morph(const deformation *by, uint32_t row, const float *weights, float position[3],
                  float normal[3], float tangent[3]) {
    if (!by->first_move)
        return;
    for (uint32_t i = by->first_move[row]; i < by->first_move[row + 1]; i++) {
        const morph_move *move = &by->moves[i];
        float weight = weights[move->target];
        if (weight == 0)
            continue;
        add_scaled(position, move->position, weight);
        if (normal)
            add_scaled(normal, move->normal, weight);
        if (tangent)
            add_scaled(tangent, move->tangent, weight);
    }
}

static void add_joint(affine *sum, const affine *joint, float weight) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            sum->rows[row][column] += weight * joint->rows[row][column];
}

/* False for a row that no joint holds. */
static bool blend(const deformation *by, uint32_t row, const affine *joints, affine *mean) {
    affine sum = {0};
    float total = 0;
    for (uint32_t i = 0, count = by->skin ? influences_count(&by->skin[row]) : 0; i < count; i++) {
        influence each = by->skin[row].list[i];
        add_joint(&sum, &joints[each.joint], each.weight);
        total += each.weight;
    }
    *mean = (affine){0};
    if (total > 0)
        add_joint(mean, &sum, 1 / total);
    return total > 0;
}

void deform_point(const deformation *by, uint32_t row, pose in, float point[3]) {
    morph(by, row, in.weights, point, NULL, NULL);
    affine move;
    if (blend(by, row, in.joints, &move))
        affine_apply(&move, point, 1, point);
}

static void store_direction(vector direction, float to[3]) {
    bool finite = isfinite(vector_dot(direction, direction));
    vector_store(finite ? vector_unit(direction) : (vector){0}, to);
}

/* Returns whether it mirrors. */
static bool move_vertex(const affine *move, float position[3], float normal[3], float tangent[4]) {
    affine_apply(move, position, 1, position);
    bool mirrors = affine_determinant(move) < 0;
    if (normal) {
        /* The cofactors are the inverse transpose times the determinant. */
        vector rows[3] = {vector_load(move->rows[0]), vector_load(move->rows[1]),
                          vector_load(move->rows[2])};
        vector given = vector_scale(vector_load(normal), mirrors ? -1 : 1);
        store_direction((vector){vector_dot(vector_cross(rows[1], rows[2]), given),
                                 vector_dot(vector_cross(rows[2], rows[0]), given),
                                 vector_dot(vector_cross(rows[0], rows[1]), given)},
                        normal);
    }
    if (tangent) {
        affine_apply(move, tangent, 0, tangent);
        store_direction(vector_load(tangent), tangent);
        tangent[3] *= mirrors ? -1 : 1;
    }
    return mirrors;
}

bool mesh_deform(mesh *triangles, const deformation *by, pose in) {
    size_t mirrored = 0;
    for (size_t vertex = 0; vertex < triangles->vertex_count; vertex++) {
        float *position = triangles->positions[vertex];
        float *normal = triangles->normals ? triangles->normals[vertex] : NULL;
        float *tangent = triangles->tangents ? triangles->tangents[vertex] : NULL;
        morph(by, triangles->rows[vertex], in.weights, position, normal, tangent);
        affine move;
        if (blend(by, triangles->rows[vertex], in.joints, &move))
            mirrored += move_vertex(&move, position, normal, tangent);
    }
    return mirrored > triangles->vertex_count / 2;
}

/* A quad's halves change places too, which keeps them (a, b, c) and (a, c, d). */
void mesh_turn_over(mesh *triangles) {
    for (size_t i = 0; i < triangles->index_count / 3; i++) {
        uint32_t *at = triangles->indices + 3 * i, second = at[1];
        if (triangles->quads && triangles->quads[i]) {
            at[1] = at[5];
            at[5] = second;
            i++;
        } else {
            at[1] = at[2];
            at[2] = second;
        }
    }
}
