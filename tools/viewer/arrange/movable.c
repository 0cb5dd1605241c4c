#include "viewer/arrange/movable.h"

#include "viewer/arrange/lights.h"
#include "viewer/draft.h"
#include "viewer/editor.h"

/* Turns a direction in the world into the transform's own space. */
static void unapply(const affine *world_from_local, vec3 direction, vec3 local) {
    mat3 inverse;
    for (int i = 0; i < 9; i++)
        inverse[i / 3][i % 3] = world_from_local->rows[i % 3][i / 3];
    glm_mat3_inv(inverse, inverse);
    glm_mat3_mulv(inverse, direction, local);
    if (!glm_vec3_isvalid(local)) /* a scale of zero */
        glm_vec3_zero(local);
}

/* The pivot is the node's origin. But a scan's origin is often far from the scan, and then the
 * pivot is the middle of its bounds. */
static void find_pivot(stage *shown, const affine *world) {
    const float slack = 0.25f;
    float bounds[2][3];
    shown->has_pivot = true;
    if (!stage_bounds(shown, shown->selected_node, false, bounds)) {
        glm_vec3_copy(veneer_describe_light(shown->scene, stage_light(shown)).position,
                      shown->pivot);
        return;
    }
    bool is_near = true;
    vec3 to_middle;
    float margin = slack * glm_vec3_distance(bounds[0], bounds[1]);
    for (int axis = 0; axis < 3; axis++) {
        float origin = world->rows[axis][3];
        is_near &= origin >= bounds[0][axis] - margin && origin <= bounds[1][axis] + margin;
        to_middle[axis] = (bounds[0][axis] + bounds[1][axis]) / 2 - origin;
    }
    unapply(world, is_near ? GLM_VEC3_ZERO : to_middle, shown->pivot);
}

static movable of_node(stage *shown, const cJSON *stated) {
    movable made = {.can_use = {true, true, true},
                    .is_node = true,
                    .placed = placement_read(stated),
                    .world_from_parent = stage_world_from_parent(shown, shown->selected_node)};
    const affine world = stage_world_from_node(shown, shown->selected_node);
    if (!shown->has_pivot)
        find_pivot(shown, &world);
    glm_vec3_copy(shown->pivot, made.local_pivot);
    affine_apply(&world, made.local_pivot, 1, made.pivot);
    for (int axis = 0; axis < 3; axis++) {
        affine_apply(&world, (vec3){axis == 0, axis == 1, axis == 2}, 0, made.own_axes[axis]);
        glm_vec3_normalize(made.own_axes[axis]);
    }
    return made;
}

static movable of_light(veneer_light light) {
    movable made = {.can_use = {[TOOL_MOVE] = light.type != VENEER_LIGHT_DIRECTIONAL,
                                [TOOL_TURN] = light.type == VENEER_LIGHT_SPOT},
                    .own_axes = GLM_MAT3_IDENTITY_INIT,
                    .light = light};
    glm_vec3_copy(light.position, made.pivot);
    if (light.type == VENEER_LIGHT_SPOT) {
        basis axes = orbit_basis((veneer_camera){
            .target = {light.direction[0], light.direction[1], light.direction[2]}, .up[1] = 1});
        glm_vec3_copy(axes.right, made.own_axes[0]);
        glm_vec3_copy(axes.up, made.own_axes[1]);
        glm_vec3_copy(axes.back, made.own_axes[2]);
    }
    return made;
}

movable movable_of_selection(viewer *view) {
    stage *shown = &view->shown;
    if (shown->selected_node == VENEER_NONE) {
        uint32_t index = stage_light(shown);
        return index == VENEER_NONE ? (movable){0}
                                    : of_light(veneer_describe_light(shown->scene, index));
    }
    const scene_json *stated = editor_read(view);
    return stated ? of_node(shown,
                            scene_json_node(stated, stage_place_of(shown, shown->selected_node)))
                  : (movable){0};
}

void movable_place(viewer *view, const placement *wanted) {
    if (!editor_begin(view))
        return;
    placement_write(draft_node(view, view->shown.selected_node), wanted);
    const affine matrix = placement_matrix(wanted);
    stage_place_node(&view->shown, view->shown.selected_node, &matrix);
    editor_end(view, true);
}

/* A coordinate that hardly moves keeps all its digits. */
static void shift_rounded(vec3 position, vec3 shift, float precision) {
    float step = round_step(precision);
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(shift[axis]) >= step / 2)
            position[axis] = round_to(position[axis] + shift[axis], step);
}

static void apply_to_node(viewer *view, movable start, motion change, float precision) {
    placement now = start.placed;
    double determinant = affine_determinant(&start.world_from_parent);
    if (change.radians != 0) {
        unapply(&start.world_from_parent, change.axis, change.axis);
        placement_turn(&now, change.axis, determinant < 0 ? -change.radians : change.radians);
    }
    for (int axis = 0; axis < 3; axis++) {
        float scale = now.scale[axis] * change.factors[axis];
        if (change.factors[axis] != 1)
            now.scale[axis] = round_to(scale, round_step(fabsf(scale) / 100));
    }
    /* The translation also makes up for how far the turn and the scale have carried the pivot. */
    vec3 shift, before, after;
    const affine old_matrix = placement_matrix(&start.placed), new_matrix = placement_matrix(&now);
    affine_apply(&old_matrix, start.local_pivot, 0, before);
    affine_apply(&new_matrix, start.local_pivot, 0, after);
    unapply(&start.world_from_parent, change.shift, shift);
    glm_vec3_subadd(before, after, shift);
    shift_rounded(now.translation, shift, precision / (float)cbrt(fmax(fabs(determinant), 1e-30)));
    movable_place(view, &now);
}

void movable_apply(viewer *view, movable start, motion change, float precision) {
    if (start.is_node) {
        apply_to_node(view, start, change, precision);
        return;
    }
    shift_rounded(start.light.position, change.shift, precision);
    if (change.radians != 0)
        glm_vec3_rotate(start.light.direction, change.radians, change.axis);
    if (stage_light(&view->shown) != VENEER_NONE)
        lights_change(view, stage_light(&view->shown), &start.light);
}
