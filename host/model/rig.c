#include "model/rig.h"

#include <math.h>
#include <string.h>

uint32_t rig_add_joint(builder *build, const model_joint *joint, const affine *posed) {
    *ARRAY_PUSH(build->made->joints) = *joint;
    *ARRAY_PUSH(build->posed_joints) = *posed;
    return (uint32_t)build->posed_joints.count - 1;
}

uint32_t rig_add_weights(builder *build, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(build->made->weights);
        ARRAY_PUSH(build->made->weight_names);
    }
    return (uint32_t)build->made->weights.count - count;
}

void *rig_keep(builder *build, const void *items, size_t count, size_t size) {
    void *copy = arena_try(&build->made->memory, count + 1, size);
    if (!copy)
        fail_system(build->error, "out of memory for its animation");
    return copy && items ? memcpy(copy, items, count * size) : copy;
}

/* Parts that are split later share the deformation, so the model keeps its own list of those to
 * free. */
static bool keep_bind_pose(builder *build, mesh *bind, deformation *by, bool inside_out) {
    model *made = build->made;
    deformable *kept = arena_take(&made->memory, 1, sizeof *kept);
    *kept = (deformable){*bind, *by, .flat = !bind->normals, inside_out};
    *ARRAY_PUSH(made->deformations) = *by;
    made->parts[made->part_count - 1].deformed = kept;
    *bind = (mesh){0};
    *by = (deformation){0};
    return mesh_make_normals(&kept->bind, false, build->error);
}

bool rig_add_deformed_part(builder *build, mesh *bind, deformation *by, const float *weights,
                           uint32_t material) {
    mesh posed = {0};
    bool done = mesh_copy(bind, &posed, build->error);
    bool inside_out = done && mesh_deform(&posed, by, (pose){build->posed_joints.items, weights});
    if (inside_out)
        mesh_turn_over(&posed);
    free(posed.rows);
    posed.rows = NULL;
    if (done && !all_finite(posed.positions[0], 3 * (size_t)posed.vertex_count))
        done = fail(build->error, "its pose moves a vertex to a position that is not finite");
    done = done && builder_add_part(build, &posed, material, false) &&
           keep_bind_pose(build, bind, by, inside_out);
    mesh_free(&posed);
    mesh_free(bind);
    deformation_free(by);
    return done;
}

bool rig_split_part(builder *build, uint32_t from, uint32_t to, const bool *marks) {
    deformable *whole = build->made->parts[from].deformed;
    if (!whole)
        return true;
    deformable *split = arena_take(&build->made->memory, 1, sizeof *split);
    *(build->made->parts[to].deformed = split) = *whole;
    return mesh_copy(&whole->bind, &split->bind, build->error) &&
           mesh_select(&split->bind, marks, true, build->error) &&
           mesh_select(&whole->bind, marks, false, build->error);
}

bool rig_check_track(const track *keys, veneer_error *error) {
    size_t values = (size_t)keys->width * (keys->kind == INTERPOLATE_CUBIC ? 3 : 1);
    for (uint32_t key = 0; key < keys->key_count; key++) {
        if (!isfinite(keys->times[key]) || !all_finite(keys->values + key * values, values))
            return fail(error, "key %u is not a finite number", key);
        if (key && keys->times[key] < keys->times[key - 1])
            return fail(error, "key %u, at %g s, comes before the one at %g s", key,
                        keys->times[key], keys->times[key - 1]);
    }
    return true;
}

bool rig_add_clip(builder *build, const model_clip *clip) {
    model_clip kept = *clip;
    kept.name = arena_string(&build->made->memory, clip->name);
    kept.fault = arena_string(&build->made->memory, clip->fault);
    kept.nodes = rig_keep(build, clip->nodes, clip->node_count, sizeof *clip->nodes);
    kept.weights = rig_keep(build, clip->weights, clip->weight_count, sizeof *clip->weights);
    for (uint32_t i = 0; i < clip_track_count(clip); i++) {
        const track *keys = clip_track(clip, i);
        kept.duration = fmaxf(kept.duration, keys->times[keys->key_count - 1]);
    }
    *ARRAY_PUSH(build->made->clips) = kept;
    return kept.nodes && kept.weights;
}
