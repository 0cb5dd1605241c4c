/* Linear blend skinning, once, in the pose that the joints' nodes have. */
#include "base/text.h"
#include "mesh/vector.h"
#include "model/gltf/reader.h"

typedef struct blend {
    affine sum;
    float weight;
} blend;

static void read_joints(gltf *g, gltf_item *skin) {
    skin->done = true;
    gltf_require(g, skin->json, "joints");
    const cJSON *joints = gltf_member(g, skin->json, "joints", cJSON_Array);
    size_t count = (size_t)cJSON_GetArraySize(joints);
    const cJSON *reference = gltf_member(g, skin->json, "inverseBindMatrices", cJSON_Number);
    gltf_accessor matrices;
    bool bound = gltf_open_accessor(g, reference, 16, 16, &matrices);
    if (bound && matrices.count < count)
        gltf_fail(g, reference, "there are %zu matrices for %zu joints", matrices.count, count);
    skin->world_from_bind = gltf_scratch(g, count, sizeof(affine));
    for (const cJSON *joint = joints ? joints->child : NULL; joint; joint = joint->next) {
        const gltf_item *node = gltf_item_at(g, joint, GLTF_NODES);
        if (!node)
            return;
        uint32_t index = (uint32_t)skin->joint_count++;
        float columns[16] = {[0] = 1, [5] = 1, [10] = 1};
        if (bound)
            gltf_read_floats(&matrices, &index, 1, columns, 16);
        affine joint_from_bind = affine_from_columns(columns);
        skin->world_from_bind[index] = affine_multiply(
            &g->links[gltf_index_of(g, node, GLTF_NODES)].world_from_local, &joint_from_bind);
    }
}

static void add_joint(blend *mix, const affine *joint, float weight) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            mix->sum.rows[row][column] += weight * joint->rows[row][column];
    mix->weight += weight;
}

/* Adds one set of four joints a vertex. Returns whether the primitive has that set. */
static bool add_set(gltf *g, const gltf_item *skin, const gltf_primitive *primitive, int set,
                    blend *blends) {
    char name[32];
    text_format(name, sizeof name, "JOINTS_%d", set);
    float *joints = gltf_read_attribute(g, primitive, name, 4, 4);
    text_format(name, sizeof name, "WEIGHTS_%d", set);
    if (!joints)
        return false;
    gltf_require(g, primitive->attributes, name);
    float *weights = gltf_read_attribute(g, primitive, name, 4, 4);
    for (size_t i = 0; weights && i < 4 * (size_t)primitive->made.vertex_count && !g->failed; i++) {
        if (weights[i] == 0)
            continue;
        if (joints[i] < 0 || (double)joints[i] >= (double)skin->joint_count)
            gltf_fail(g, primitive->attributes, "joint %g is out of range: the skin has %zu",
                      joints[i], skin->joint_count);
        else
            add_joint(&blends[i / 4], &skin->world_from_bind[(size_t)joints[i]], weights[i]);
    }
    free(joints);
    free(weights);
    return !g->failed;
}

static void store_direction(vector direction, float to[3]) {
    bool finite = isfinite(vector_dot(direction, direction));
    vector_store(finite ? vector_unit(direction) : (vector){0}, to);
}

/* Returns whether the blend mirrors. */
static bool move_vertex(mesh *made, size_t vertex, const blend *mix) {
    blend scaled = {0};
    add_joint(&scaled, &mix->sum, 1 / mix->weight);
    const affine *move = &scaled.sum;
    affine_apply(move, made->positions[vertex], 1, made->positions[vertex]);
    bool mirrors = affine_determinant(move) < 0;
    vector rows[3] = {vector_load(move->rows[0]), vector_load(move->rows[1]),
                      vector_load(move->rows[2])};
    if (made->normals) {
        /* The cofactors are the inverse transpose times the determinant. */
        vector normal = vector_scale(vector_load(made->normals[vertex]), mirrors ? -1 : 1);
        store_direction((vector){vector_dot(vector_cross(rows[1], rows[2]), normal),
                                 vector_dot(vector_cross(rows[2], rows[0]), normal),
                                 vector_dot(vector_cross(rows[0], rows[1]), normal)},
                        made->normals[vertex]);
    }
    if (made->tangents) {
        float *tangent = made->tangents[vertex];
        affine_apply(move, tangent, 0, tangent);
        store_direction(vector_load(tangent), tangent);
        tangent[3] *= mirrors ? -1 : 1;
    }
    return mirrors;
}

void gltf_apply_skin(gltf *g, gltf_item *skin, gltf_primitive *primitive) {
    if (!skin->done)
        read_joints(g, skin);
    mesh *made = &primitive->made;
    blend *blends = gltf_allocate(g, made->vertex_count, sizeof *blends);
    if (!blends)
        return;
    for (int set = 0; add_set(g, skin, primitive, set, blends);)
        set++;
    size_t mirrored = 0;
    for (size_t vertex = 0; vertex < made->vertex_count && !g->failed; vertex++) {
        if (blends[vertex].weight > 0)
            mirrored += move_vertex(made, vertex, &blends[vertex]);
        if (!all_finite(made->positions[vertex], 3))
            gltf_fail(g, skin->json, "it moves a vertex to a position that is not finite");
    }
    free(blends);
    /* A mirrored skeleton would turn the mesh inside out. */
    for (size_t i = 0; mirrored > made->vertex_count / 2 && i < made->index_count; i += 3) {
        uint32_t second = made->indices[i + 1];
        made->indices[i + 1] = made->indices[i + 2];
        made->indices[i + 2] = second;
    }
}
