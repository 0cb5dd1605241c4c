/* Skins and blend shapes. */
#include "fbx/geometry.h"

#include "model/rig.h"

/* What a joint and a morph target cost, in the units of fbx_spend. */
enum { JOINT_WORK = 64, TARGET_WORK = 64 };
/* The weight of a blend channel is a percentage. */
static const double FULL_PERCENT = 100;

/* ---- Skins ---- */

typedef struct skin_reader {
    fbx_scene *scene;
    const fbx_node *node; /* that shows the mesh */
    fbx_geometry *geometry;
    fbx_matrix local_from_part, part_from_model;
    const affine *kept_part_from_model;
} skin_reader;

/* Returns its number. `bone_from_mesh` leads from the mesh's node to the bone, as they were bound.
 */
static uint32_t add_joint(const skin_reader *in, const fbx_node *bone, fbx_matrix bone_from_mesh) {
    fbx_matrix bone_from_part = fbx_matrix_multiply(bone_from_mesh, in->local_from_part);
    fbx_matrix posed = fbx_matrix_multiply(
        in->part_from_model, fbx_matrix_multiply(bone->model_from_local, bone_from_part));
    model_joint joint = {.node_from_bind = fbx_matrix_to_floats(&bone_from_part),
                         .part_from_model = in->kept_part_from_model};
    affine rounded = fbx_matrix_to_floats(&posed);
    *ARRAY_PUSH(in->scene->joint_nodes) = bone;
    return rig_add_joint(in->scene->build, &joint, &rounded);
}

/* A cluster's Transform is that matrix, by columns. Without it, the pose at rest is the bind pose.
 */
static fbx_matrix bind_matrix(const skin_reader *in, const fbx_node *bone, const fbx_array *given) {
    fbx_matrix matrix = FBX_IDENTITY;
    if (given->count < 16) {
        fbx_matrix_invert(&bone->model_from_local, &matrix);
        return fbx_matrix_multiply(matrix, in->node->model_from_local);
    }
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            matrix.rows[row][column] = given->reals[4 * column + row];
    return matrix;
}

static void read_cluster(const skin_reader *in, const fbx_object *cluster) {
    fbx_file *file = in->scene->file;
    const fbx_object *bone = fbx_first_source(file, cluster, FBX_MODEL);
    fbx_array points = {fbx_child(file, cluster->record, "Indexes"), .wants_integers = true};
    fbx_array weights = {.record = fbx_child(file, cluster->record, "Weights")};
    fbx_array transform = {.record = fbx_child(file, cluster->record, "Transform")};
    if (bone && fbx_spend(file, JOINT_WORK) &&
        fbx_decode_arrays(file, (fbx_array *[]){&points, &weights, &transform}, 3)) {
        uint32_t joint =
            add_joint(in, bone->made.node, bind_matrix(in, bone->made.node, &transform));
        bool all_kept = true;
        if (points.count != weights.count)
            fbx_fail(file, cluster->record->place, "a cluster has %zu indices, but %zu weights",
                     points.count, weights.count);
        /* Exporters leave in the weights of vertices that were deleted after binding. */
        for (size_t i = 0; i < points.count && i < weights.count; i++) {
            size_t point = (size_t)points.integers[i];
            float weight = (float)weights.reals[i];
            if (point < in->geometry->point_count && weight > 0 && isfinite(weight))
                all_kept &= influences_add(&in->geometry->deformed_by.skin[point], joint, weight);
        }
        if (!all_kept)
            builder_warn(file->build, TOO_MANY_JOINTS);
    }
    fbx_array_free(&points);
    fbx_array_free(&weights);
    fbx_array_free(&transform);
}

/* A skin of the type "Blend" says for each vertex how much of it does. */
static bool uses_dual_quaternions(fbx_file *file, const fbx_object *skin) {
    const char *type = fbx_string(fbx_child(file, skin->record, "SkinningType"), 0);
    if (strcmp(type, "Blend") != 0)
        return strcmp(type, "DualQuaternion") == 0;
    fbx_array shares = {.record = fbx_child(file, skin->record, "BlendWeights")};
    fbx_decode_arrays(file, (fbx_array *[]){&shares}, 1);
    bool any = false;
    for (size_t i = 0; i < shares.count; i++)
        any |= shares.reals[i] > 0;
    fbx_array_free(&shares);
    return any;
}

static void read_skin(fbx_scene *scene, const fbx_node *node, fbx_geometry *geometry,
                      const fbx_object *skin) {
    fbx_file *file = scene->file;
    if (uses_dual_quaternions(file, skin))
        builder_warn(scene->build, "dual-quaternion skins are drawn with linear blend skinning");
    if (!fbx_spend(file, geometry->point_count * MOST_INFLUENCES))
        return;
    influences *rows = memory_try(geometry->point_count, sizeof *rows, scene->build->error);
    if (!(geometry->deformed_by.skin = rows)) {
        fbx_pass_error(file, skin->record->place);
        return;
    }
    skin_reader in = {scene, node, geometry,
                      .local_from_part = fbx_local_from_part(node, geometry->origin)};
    fbx_skinned_space(node, geometry->origin, &in.part_from_model);
    affine *kept = arena_take(&scene->build->made->memory, 1, sizeof *kept);
    *kept = fbx_matrix_to_floats(&in.part_from_model);
    in.kept_part_from_model = kept;
    FBX_EACH_LINK(link, file, skin->sources, FBX_CLUSTER)
        read_cluster(&in, link->object);
    /* A vertex that no bone holds stays with the mesh's own node. */
    uint32_t own_joint = VENEER_NONE;
    for (size_t point = 0; point < geometry->point_count; point++) {
        if (influences_count(&rows[point]))
            continue;
        if (own_joint == VENEER_NONE)
            own_joint = add_joint(&in, node, FBX_IDENTITY);
        influences_add(&rows[point], own_joint, 1);
    }
}

/* ---- Blend shapes ---- */

double fbx_target_weight(const fbx_target *target, double percent) {
    const double *stops = target->stops;
    size_t own = target->own_stop, last = target->stop_count - 1;
    /* The weight is 1 at its own stop, and falls to 0 at each neighbour. The lines between the
     * first two stops and between the last two carry on beyond them. */
    bool is_below = own == last || (own > 0 && percent < stops[own]);
    size_t neighbour = is_below ? own - 1 : own + 1;
    if (stops[own] == stops[neighbour])
        return 0;
    double weight = (percent - stops[neighbour]) / (stops[own] - stops[neighbour]);
    return neighbour == 0 || neighbour == last ? weight : fmax(weight, 0);
}

static void store_offset(const fbx_array *offsets, size_t index, double factor, float to[3]) {
    if (index < offsets->count / 3)
        vector_store(vector_scale(fbx_vector(offsets->reals + 3 * index), factor), to);
}

/* `strengths` is a percentage for each vertex of the shape, or is empty. */
static void read_shape(fbx_file *file, const fbx_geometry *geometry, const fbx_object *shape,
                       const fbx_array *strengths, move_list *moves) {
    fbx_array points = {fbx_child(file, shape->record, "Indexes"), .wants_integers = true};
    fbx_array positions = {.record = fbx_child(file, shape->record, "Vertices")};
    fbx_array normals = {.record = fbx_child(file, shape->record, "Normals")};
    if (fbx_decode_arrays(file, (fbx_array *[]){&points, &positions, &normals}, 3) &&
        positions.count != 3 * points.count)
        fbx_fail(file, shape->record->place, "a shape has %zu indices, but %zu offsets",
                 points.count, positions.count / 3);
    for (size_t i = 0; !file->failed && i < points.count; i++) {
        morph_move move = {.row = (uint32_t)points.integers[i],
                           .target = geometry->deformed_by.target_count};
        double factor = strengths->count == points.count ? strengths->reals[i] / FULL_PERCENT : 1;
        store_offset(&positions, i, factor, move.position);
        store_offset(&normals, i, factor, move.normal);
        if (!all_finite(move.normal, 3))
            memset(move.normal, 0, sizeof move.normal);
        if (!all_finite(move.position, 3))
            fbx_fail(file, shape->record->place, "a shape's offset is not a finite number");
        else if (move.row < geometry->point_count &&
                 !move_list_add(moves, &move, file->build->error))
            fbx_pass_error(file, shape->record->place);
    }
    fbx_array_free(&points);
    fbx_array_free(&positions);
    fbx_array_free(&normals);
}

/* Fills the stops from FullWeights, which rise, with zero in its place. Returns that place. */
static size_t list_stops(const fbx_array *full_weights, size_t shape_count, double *stops) {
    bool usable = full_weights->count == shape_count;
    for (size_t i = 0; usable && i < shape_count; i++)
        usable = isfinite(full_weights->reals[i]) && full_weights->reals[i] != 0;
    size_t zero_stop = 0;
    while (usable && zero_stop < shape_count && full_weights->reals[zero_stop] < 0)
        zero_stop++;
    for (size_t i = 0; i < shape_count; i++)
        stops[i + (i >= zero_stop)] =
            usable ? full_weights->reals[i] : FULL_PERCENT * (double)(i + 1) / (double)shape_count;
    return zero_stop;
}

static void add_target(fbx_scene *scene, const fbx_target *target, const char *name) {
    model *made = scene->build->made;
    uint32_t index = rig_add_weights(scene->build, 1);
    made->weights.items[index] = (float)fbx_target_weight(target, target->default_percent);
    made->weight_names.items[index] = *name ? arena_string(&made->memory, name) : NULL;
    *ARRAY_PUSH(scene->targets) = *target;
    if (!isfinite(made->weights.items[index]))
        fbx_fail(scene->file, target->channel->record->place,
                 "DeformPercent is not a finite number");
}

/* A channel passes through its shapes in turn as its weight rises. All but the last are called
 * in-betweens. Each shape becomes a morph target. */
static void read_channel(fbx_scene *scene, fbx_geometry *geometry, const fbx_object *channel,
                         move_list *moves) {
    fbx_file *file = scene->file;
    size_t shape_count = 0, index = 0;
    FBX_EACH_LINK(link, file, channel->sources, FBX_SHAPE)
        shape_count++;
    const fbx_array none = {0};
    fbx_array full_weights = {.record = fbx_child(file, channel->record, "FullWeights")};
    double *stops = fbx_spend(file, (shape_count + 1) * TARGET_WORK)
                        ? fbx_allocate(file, shape_count + 1, sizeof *stops)
                        : NULL;
    if (stops && fbx_decode_arrays(file, (fbx_array *[]){&full_weights}, 1)) {
        /* Blender keeps the weights of a shape key's vertex group in FullWeights. */
        bool are_strengths = scene->blender_version && shape_count == 1;
        size_t zero_stop = list_stops(are_strengths ? &none : &full_weights, shape_count, stops);
        double plain = fbx_number(fbx_child(file, channel->record, "DeformPercent"), 0, 0);
        fbx_target target = {channel, fbx_property_number(channel, "DeformPercent", plain), stops,
                             .stop_count = shape_count + 1};
        FBX_EACH_LINK(link, file, channel->sources, FBX_SHAPE) {
            target.own_stop = index + (index >= zero_stop);
            index++;
            add_target(scene, &target, *link->object->name ? link->object->name : channel->name);
            read_shape(file, geometry, link->object, are_strengths ? &full_weights : &none, moves);
            geometry->deformed_by.target_count++;
        }
    }
    fbx_array_free(&full_weights);
}

bool fbx_read_deformers(fbx_scene *scene, const fbx_node *node, fbx_geometry *geometry) {
    fbx_file *file = scene->file;
    const fbx_object *object = geometry->object;
    geometry->deformed_by.row_count = (uint32_t)geometry->point_count;
    FBX_EACH_LINK(skin, file, object->sources, FBX_SKIN) {
        if (!fbx_first_source(file, skin->object, FBX_CLUSTER))
            continue;
        if (geometry->deformed_by.skin)
            builder_warn(scene->build, "a mesh that has several skins follows only the first");
        else
            read_skin(scene, node, geometry, skin->object);
    }
    if (fbx_first_source(file, object, FBX_VERTEX_CACHE))
        builder_warn(scene->build, "vertex caches are not played");
    move_list moves = {0};
    FBX_EACH_LINK(blend, file, object->sources, FBX_BLEND_SHAPE)
        FBX_EACH_LINK(channel, file, blend->object->sources, FBX_BLEND_CHANNEL)
            read_channel(scene, geometry, channel->object, &moves);
    if (!file->failed && !deformation_set_moves(&geometry->deformed_by, &moves, file->build->error))
        fbx_pass_error(file, object->record->place);
    free(moves.items);
    return !file->failed;
}
