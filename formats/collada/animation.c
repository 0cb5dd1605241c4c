/* Skins, morph targets and clips. */
#include "collada/reader.h"

#include <cglm/mat4.h>
#include <string.h>

/* A skinned mesh keeps its own space, which object-space normal maps are in. */
static const affine *part_from_model(const collada_file *file, uint32_t owner) {
    mat4 matrix, inverse;
    affine_to_columns(&file->nodes[owner].model_from_local, (float *)matrix);
    glm_mat4_inv(matrix, inverse);
    affine *kept = arena_take(&file->build->made->memory, 1, sizeof *kept);
    *kept = all_finite((float *)inverse, 16) ? affine_from_columns((float *)inverse) : (affine){0};
    return kept;
}

static bool read_joints(collada_file *file, uint32_t count, uint32_t owner) {
    if (!collada_check(file, owner < file->scene.node_count))
        return false;
    const affine *frame = count ? part_from_model(file, owner) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        wire_joint given;
        reply_read(&file->rest, &given, sizeof given);
        if (!collada_check(file, given.node < file->scene.node_count))
            return false;
        model_joint joint = {.node = given.node, .part_from_model = frame};
        memcpy(&joint.node_from_bind, given.node_from_bind, sizeof(affine));
        affine posed =
            affine_multiply(&file->nodes[given.node].model_from_local, &joint.node_from_bind);
        posed = affine_multiply(frame, &posed);
        rig_add_joint(file->build, &joint, &posed);
    }
    return true;
}

static bool read_skin(collada_file *file, uint32_t joint_count, uint32_t owner, deformation *by) {
    uint32_t first = (uint32_t)file->build->made->joints.count;
    bool done = read_joints(file, joint_count, owner), is_valid = true;
    by->skin = collada_read_array(file, joint_count, by->row_count, sizeof *by->skin, &done);
    for (size_t i = 0; by->skin && i < (size_t)by->row_count * MOST_INFLUENCES; i++) {
        influence *each = &by->skin[i / MOST_INFLUENCES].list[i % MOST_INFLUENCES];
        is_valid &= each->joint < joint_count && isfinite(each->weight);
        each->joint += first;
    }
    return done && collada_check(file, is_valid);
}

static bool read_morphs(collada_file *file, uint32_t move_count, deformation *by) {
    bool done = true, is_valid = true;
    move_list moves = {collada_read_array(file, true, move_count, sizeof(morph_move), &done),
                       move_count, move_count};
    for (morph_move *move = moves.items; done && move < moves.items + move_count; move++) {
        is_valid &= move->row < by->row_count && move->target < by->target_count &&
                    all_finite(move->position, 3) && all_finite(move->tangent, 3);
        if (!all_finite(move->normal, 3))
            memset(move->normal, 0, sizeof move->normal);
    }
    done = done && collada_check(file, is_valid) &&
           deformation_set_moves(by, &moves, file->build->error);
    free(moves.items);
    return done;
}

static bool read_weights(collada_file *file, uint32_t count, collada_mesh *made) {
    model *whole = file->build->made;
    if (!collada_check(file, count <= file->rest.size))
        return false;
    made->weight_count = count;
    made->first_weight = rig_add_weights(file->build, count);
    bool is_valid = true;
    for (size_t i = made->first_weight; i < whole->weights.count; i++) {
        reply_read(&file->rest, &whole->weights.items[i], sizeof(float));
        const char *name = collada_read_string(file);
        whole->weight_names.items[i] = *name ? name : NULL;
        is_valid &= isfinite(whole->weights.items[i]) != 0;
    }
    return collada_check(file, is_valid);
}

bool collada_read_deformation(collada_file *file, mesh *triangles, deformation *by,
                              collada_mesh *made) {
    wire_deformation header;
    reply_read(&file->rest, &header, sizeof header);
    *by = (deformation){header.row_count, .target_count = header.target_count};
    made->skinned = header.joint_count;
    bool done = true, is_valid = header.row_count <= triangles->vertex_count;
    triangles->rows = collada_read_array(file, header.row_count, triangles->vertex_count,
                                         sizeof *triangles->rows, &done);
    for (size_t i = 0; triangles->rows && i < triangles->vertex_count; i++)
        is_valid &= triangles->rows[i] < header.row_count;
    return done && collada_check(file, is_valid) &&
           read_skin(file, header.joint_count, header.owner, by) &&
           read_morphs(file, header.move_count, by) &&
           read_weights(file, header.target_count, made);
}

typedef struct clip_reader {
    collada_file *file;
    veneer_error fault;
    bool is_faulty;
} clip_reader;

static bool read_track(clip_reader *in, uint32_t width, track *keys) {
    collada_file *file = in->file;
    *keys = (track){.width = width};
    reply_read(&file->rest, &keys->key_count, sizeof keys->key_count);
    size_t count = keys->key_count;
    const uint8_t *bytes = reply_take(&file->rest, count, (1 + width) * sizeof(float));
    if (!collada_check(file, count > 0))
        return false;
    keys->times = rig_keep(file->build, bytes, count * (1 + width), sizeof(float));
    if (!keys->times)
        return false;
    keys->values = keys->times + count;
    in->is_faulty = in->is_faulty || !rig_check_track(keys, &in->fault);
    return true;
}

static bool read_node_tracks(clip_reader *in, node_tracks *tracks) {
    uint32_t node;
    reply_read(&in->file->rest, &node, sizeof node);
    bool done = collada_check(in->file, node < in->file->scene.node_count);
    tracks->node = done ? in->file->nodes[node].placed : 0;
    for (int i = 0; done && i < NODE_TRACK_COUNT; i++)
        done = read_track(in, i == TRACK_ROTATION ? 4 : 3, &tracks->parts[i]);
    return done;
}

static bool read_weight_track(clip_reader *in, weight_track *weight) {
    collada_file *file = in->file;
    uint32_t numbers[2]; /* of the mesh and its target */
    reply_read(&file->rest, numbers, sizeof numbers);
    if (!collada_check(file, numbers[0] < file->scene.mesh_count &&
                                 numbers[1] < file->meshes[numbers[0]].weight_count))
        return false;
    weight->first_weight = file->meshes[numbers[0]].first_weight + numbers[1];
    return read_track(in, 1, &weight->keys);
}

bool collada_read_clip(collada_file *file) {
    builder *build = file->build;
    wire_clip header;
    reply_read(&file->rest, &header, sizeof header);
    const char *name = collada_read_string(file);
    ARRAY(node_tracks) nodes = {0};
    ARRAY(weight_track) weights = {0};
    clip_reader in = {.file = file};
    bool done = collada_check(file, true);
    for (uint32_t i = 0; done && i < header.node_count; i++)
        done = read_node_tracks(&in, ARRAY_PUSH(nodes));
    for (uint32_t i = 0; done && i < header.weight_count; i++)
        done = read_weight_track(&in, ARRAY_PUSH(weights));
    model_clip clip = {
        name, NULL, 0, nodes.items, weights.items, header.node_count, header.weight_count};
    if (in.is_faulty) {
        error_prefix(&in.fault, "%s: animation %zu", build->path, build->made->clips.count);
        clip = (model_clip){.name = name, .fault = in.fault.message};
    }
    done = done && rig_add_clip(build, &clip);
    free(nodes.items);
    free(weights.items);
    return done;
}
