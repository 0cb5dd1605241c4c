/* Sending a mesh's bones and morph targets. assimp gives each corner a vertex of its own, so those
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

/* The set of vertex colours that collada_morphs.c added, or NULL. */
static const struct aiColor4D *find_tags(const struct aiMesh *given) {
    for (int set = 0; given->mNumVertices && set < AI_MAX_NUMBER_OF_COLOR_SETS; set++)
        if (given->mColors[set] && given->mColors[set]->a == TAG_ALPHA)
            return given->mColors[set];
    return NULL;
}

unsigned count_color_sets(const struct aiMesh *given) {
    unsigned count = 0;
    while (count < AI_MAX_NUMBER_OF_COLOR_SETS && given->mColors[count] &&
           given->mColors[count] != find_tags(given))
        count++;
    return count;
}

static void add_moves(const import_morph *morph, struct aiColor4D tag, move_list *moves) {
    double position = (double)tag.r * TAG_BASE + tag.g;
    if (!(position >= 0 && position < (double)morph->position_count))
        return;
    for (uint32_t i = 0; i < morph->targets.count; i++) {
        morph_move move = {.target = i};
        memcpy(move.position, morph->targets.items[i].offsets + 3 * (size_t)position,
               sizeof move.position);
        veneer_error error;
        if (!move_list_add(moves, &move, &error))
            refuse_for_memory();
    }
}

void pack_deformation(import *job, uint32_t mesh_number, uint32_t owner, text *out) {
    const struct aiMesh *given = job->scene->mMeshes[mesh_number];
    const struct aiColor4D *tags = find_tags(given);
    import_morph *morph = tags && tags->b >= 0 && tags->b < (double)job->morphs.count
                              ? &job->morphs.items[(size_t)tags->b]
                              : NULL;
    uint32_t target_count = morph ? (uint32_t)morph->targets.count : 0;
    if (morph)
        *ARRAY_PUSH(morph->meshes) = mesh_number;
    text joints = {0}, row_skins = {0}, key = {0};
    influences *skin = given->mNumBones ? read_skin(job, given, owner, &joints) : NULL;
    uint32_t count = skin || target_count ? given->mNumVertices : 0;
    uint32_t *rows = memory_take(count, sizeof *rows);
    move_list moves = {0};
    table known = {0};
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        size_t first = moves.count, next = known.count;
        if (morph)
            add_moves(morph, tags[vertex], &moves);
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
                               target_count, (uint32_t)moves.count, owner};
    text_add_bytes(out, &header, sizeof header);
    text_add_bytes(out, rows, count * sizeof *rows);
    text_add_bytes(out, joints.bytes, joints.size);
    text_add_bytes(out, row_skins.bytes, row_skins.size);
    text_add_bytes(out, moves.items, moves.count * sizeof *moves.items);
    for (uint32_t i = 0; i < target_count; i++) {
        text_add_bytes(out, &morph->targets.items[i].weight, sizeof(float));
        pack_string(morph->targets.items[i].name, out);
    }
    text_free(&joints);
    text_free(&row_skins);
    text_free(&key);
    table_free(&known);
    free(moves.items);
    free(rows);
    free(skin);
}
