/* Sending a mesh's bones and blend shapes. assimp gives each corner a vertex of its own, so those
 * that deform alike share a row, which lets the parent weld them. */
#include "worker/collada/import.h"

#include <assimp/scene.h>

static wire_joint joint_of(uint32_t node, const struct aiMatrix4x4 *node_from_bind) {
    wire_joint joint = {.node = node};
    memcpy(joint.node_from_bind, node_from_bind, sizeof joint.node_from_bind);
    return joint;
}

/* A vertex that no bone holds, or none that is in the scene, stays with the mesh's own node. */
static influences *read_skin(import *job, const struct aiMesh *given, uint32_t owner,
                             text *joints) {
    influences *skin = memory_take(given->mNumVertices, sizeof *skin);
    uint32_t count = 0;
    bool all_kept = true;
    for (unsigned i = 0; i < given->mNumBones; i++) {
        const struct aiBone *bone = given->mBones[i];
        wire_joint joint = joint_of(import_find_node(job, bone->mName.data), &bone->mOffsetMatrix);
        if (joint.node == UINT32_MAX)
            continue;
        text_add_bytes(joints, &joint, sizeof joint);
        for (unsigned k = 0; k < bone->mNumWeights; k++)
            if (bone->mWeights[k].mVertexId < given->mNumVertices && bone->mWeights[k].mWeight > 0)
                all_kept &= influences_add(&skin[bone->mWeights[k].mVertexId], count,
                                           bone->mWeights[k].mWeight);
        count++;
    }
    wire_joint own = {owner, {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    text_add_bytes(joints, &own, sizeof own);
    for (unsigned vertex = 0; vertex < given->mNumVertices; vertex++)
        if (!influences_count(&skin[vertex]))
            influences_add(&skin[vertex], count, 1);
    if (!all_kept)
        import_warn(job, TOO_MANY_JOINTS);
    return skin;
}

static void subtract(const struct aiVector3D *to, const struct aiVector3D *from, unsigned vertex,
                     float change[3]) {
    if (!to || !from)
        return;
    change[0] = to[vertex].x - from[vertex].x;
    change[1] = to[vertex].y - from[vertex].y;
    change[2] = to[vertex].z - from[vertex].z;
}

static void add_moves(const struct aiMesh *given, unsigned vertex, move_list *moves) {
    for (unsigned i = 0; i < given->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = given->mAnimMeshes[i];
        morph_move move = {.target = i};
        if (shape->mNumVertices != given->mNumVertices)
            continue;
        subtract(shape->mVertices, given->mVertices, vertex, move.position);
        subtract(shape->mNormals, given->mNormals, vertex, move.normal);
        veneer_error error;
        if (!move_list_add(moves, &move, &error))
            refuse_for_memory();
    }
}

void pack_deformation(import *job, const struct aiMesh *given, uint32_t owner, text *out) {
    text joints = {0}, row_skins = {0}, key = {0};
    influences *skin = given->mNumBones ? read_skin(job, given, owner, &joints) : NULL;
    uint32_t count = skin || given->mNumAnimMeshes ? given->mNumVertices : 0;
    uint32_t *rows = memory_take(count, sizeof *rows);
    move_list moves = {0};
    table known = {0};
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        size_t first = moves.count, next = known.count;
        add_moves(given, vertex, &moves);
        key.size = 0;
        text_add_bytes(&key, skin ? &skin[vertex] : &(influences){0}, sizeof *skin);
        if (moves.count > first)
            text_add_bytes(&key, moves.items + first, (moves.count - first) * sizeof *moves.items);
        rows[vertex] = (uint32_t)table_put(&known, key.bytes, key.size, next);
        if (rows[vertex] < next)
            moves.count = first;
        else if (skin)
            text_add_bytes(&row_skins, &skin[vertex], sizeof *skin);
        for (size_t i = first; i < moves.count; i++)
            moves.items[i].row = rows[vertex];
    }
    wire_deformation header = {(uint32_t)known.count, (uint32_t)(joints.size / sizeof(wire_joint)),
                               given->mNumAnimMeshes, (uint32_t)moves.count, owner};
    text_add_bytes(out, &header, sizeof header);
    text_add_bytes(out, rows, count * sizeof *rows);
    text_add_bytes(out, joints.bytes, joints.size);
    text_add_bytes(out, row_skins.bytes, row_skins.size);
    /* assimp gives 1 for a weight that it does not know, or that is 0. */
    for (unsigned i = 0; i < given->mNumAnimMeshes; i++) {
        float weight = given->mAnimMeshes[i]->mWeight;
        text_add_bytes(out, &(float){weight == 1 ? 0 : weight}, sizeof weight);
    }
    text_add_bytes(out, moves.items, moves.count * sizeof *moves.items);
    text_free(&joints);
    text_free(&row_skins);
    text_free(&key);
    table_free(&known);
    free(moves.items);
    free(rows);
    free(skin);
}
