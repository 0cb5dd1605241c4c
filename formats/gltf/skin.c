/* Skins: their joints, and which of them hold each vertex. */
#include "base/text.h"
#include "gltf/reader.h"

/* A joint has the file's number of its node until gltf_place_joints. */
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
    skin->first_joint = (uint32_t)g->build->made->joints.count;
    for (const cJSON *item = joints ? joints->child : NULL; item; item = item->next) {
        const gltf_item *node = gltf_item_at(g, item, GLTF_NODES);
        if (!node)
            return;
        uint32_t index = skin->joint_count++;
        float columns[16] = {[0] = 1, [5] = 1, [10] = 1};
        if (bound)
            gltf_read_floats(&matrices, &index, 1, columns, 16);
        model_joint joint = {gltf_index_of(g, node, GLTF_NODES), affine_from_columns(columns),
                             NULL};
        affine posed =
            affine_multiply(&g->links[joint.node].world_from_local, &joint.node_from_bind);
        rig_add_joint(g->build, &joint, &posed);
    }
}

void gltf_place_joints(gltf *g) {
    for (size_t i = 0; i < g->build->made->joints.count; i++) {
        model_joint *joint = &g->build->made->joints.items[i];
        joint->node = g->links[joint->node].placed;
        if (joint->node == VENEER_NONE)
            joint->node_from_bind = g->build->posed_joints.items[i];
    }
}

/* Adds one set of four joints a vertex. Returns whether the primitive has that set. */
static bool add_set(gltf *g, const gltf_item *skin, const gltf_primitive *primitive, int set) {
    char name[32];
    text_format(name, sizeof name, "JOINTS_%d", set);
    float *joints = gltf_read_attribute(g, primitive, name, 4, 4);
    text_format(name, sizeof name, "WEIGHTS_%d", set);
    if (!joints)
        return false;
    gltf_require(g, primitive->attributes, name);
    float *weights = gltf_read_attribute(g, primitive, name, 4, 4);
    bool all_kept = true;
    for (size_t i = 0; weights && i < 4 * (size_t)primitive->made.vertex_count && !g->failed; i++) {
        if (weights[i] == 0)
            continue;
        if (joints[i] < 0 || (double)joints[i] >= (double)skin->joint_count)
            gltf_fail(g, primitive->attributes, "joint %g is out of range: the skin has %u",
                      joints[i], skin->joint_count);
        else
            all_kept &= influences_add(&primitive->by.skin[i / 4],
                                       skin->first_joint + (uint32_t)joints[i], weights[i]);
    }
    if (!all_kept)
        builder_warn(g->build, TOO_MANY_JOINTS);
    free(joints);
    free(weights);
    return !g->failed;
}

void gltf_read_skin(gltf *g, gltf_item *skin, gltf_primitive *primitive) {
    if (!skin->done)
        read_joints(g, skin);
    primitive->by.skin = gltf_allocate(g, primitive->made.vertex_count, sizeof(influences));
    for (int set = 0; primitive->by.skin && add_set(g, skin, primitive, set);)
        set++;
}
