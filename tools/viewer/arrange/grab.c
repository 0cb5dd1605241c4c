#include "viewer/arrange/grab.h"

#include "viewer/arrange/icons.h"

static const float LEAST_FACTOR = 0.001f;
/* Each pair is the step of a free drag, and of one that snaps. */
static const float DEGREE_STEPS[] = {0.1f, 15}, FACTOR_STEPS[] = {0.001f, 0.1f};

bool grab_aim_dot(const viewer *view, movable *selection, vec3 point, ui_point *pixel) {
    veneer_light *light = &selection->light;
    lens seen = lens_of(view);
    float distance = glm_vec3_distance(light->position, (float *)view->shown.orbit.camera.target);
    glm_vec3_scale_as(light->direction, distance, point);
    glm_vec3_add(light->position, point, point);
    return light->type == VENEER_LIGHT_SPOT && lens_project(&seen, point, pixel);
}

static float distance_from(ui_point centre, ui_point point) {
    return hypotf(point.x - centre.x, point.y - centre.y);
}

/* The point under the pointer, in the plane that the handle slides in, from the pivot. An arrow
 * uses the plane through its axis that best faces the camera. */
static bool find_offset(grab *held, ui_point pointer, vec3 offset) {
    gizmo *frame = &held->frame;
    vec3 normal;
    glm_vec3_copy(held->part == HANDLE_VIEW ? frame->seen.axes.back : frame->axes[held->part % 3],
                  normal);
    if (held->part <= HANDLE_Z) {
        vec3 sideways;
        lens_toward_eye(&frame->seen, frame->pivot, sideways);
        glm_vec3_cross(normal, sideways, sideways);
        glm_vec3_crossn(sideways, normal, normal);
    }
    if (!lens_hit_plane(&frame->seen, pointer, frame->pivot, normal, offset))
        return false;
    glm_vec3_sub(offset, frame->pivot, offset);
    return true;
}

static bool find_move(grab *held, ui_point pointer, bool snaps, motion *change) {
    gizmo *frame = &held->frame;
    vec3 before, moved;
    if (!find_offset(held, held->from, before) || !find_offset(held, pointer, moved))
        return false;
    glm_vec3_sub(moved, before, moved);
    float pixel = lens_pixel_size(&frame->seen, frame->pivot);
    float step = round_step(snaps ? frame->radius * pixel : pixel);
    text readout = {0};
    for (int axis = 0; axis < 3; axis++) {
        if (held->part <= HANDLE_Z ? axis != (int)held->part : axis == (int)held->part - HANDLE_YZ)
            continue;
        float distance = round_to(glm_vec3_dot(moved, frame->axes[axis]), step);
        glm_vec3_muladds(frame->axes[axis], distance, change->shift);
        text_add(&readout, "%s%c %+g", readout.size ? "   " : "", 'X' + axis, distance);
    }
    text_format(held->readout, sizeof held->readout, "%s", text_string(&readout));
    text_free(&readout);
    return true;
}

static float angle_around(ui_point centre, ui_point point) {
    return atan2f(centre.y - point.y, point.x - centre.x);
}

static void find_turn(grab *held, ui_point pointer, bool snaps, motion *change) {
    gizmo *frame = &held->frame;
    vec3 toward_eye, tangent;
    lens_toward_eye(&frame->seen, frame->pivot, toward_eye);
    glm_vec3_copy(held->part == HANDLE_VIEW ? toward_eye : frame->axes[held->part], change->axis);
    float facing = glm_vec3_dot(change->axis, toward_eye);
    if (fabsf(facing) > 0.45f) {
        float angle =
            angle_around(frame->centre, pointer) - angle_around(frame->centre, held->from);
        held->radians += remainderf(angle * glm_signf(facing) - held->radians, 2 * GLM_PIf);
    } else {
        /* A ring that is seen from its edge is rolled along, like a wheel. */
        glm_vec3_crossn(change->axis, toward_eye, tangent);
        held->radians =
            ((pointer.x - held->from.x) * glm_vec3_dot(tangent, frame->seen.axes.right) -
             (pointer.y - held->from.y) * glm_vec3_dot(tangent, frame->seen.axes.up)) /
            frame->radius;
    }
    float degrees = round_to(glm_deg(held->radians), DEGREE_STEPS[snaps]);
    change->radians = glm_rad(degrees);
    text_format(held->readout, sizeof held->readout, "%+g°", degrees);
}

static bool find_scale(grab *held, ui_point pointer, bool snaps, motion *change) {
    gizmo *frame = &held->frame;
    float factor, grabbed_at = distance_from(frame->centre, held->from);
    if (held->part != HANDLE_VIEW) {
        vec3 before, after;
        if (!find_offset(held, held->from, before) || !find_offset(held, pointer, after))
            return false;
        factor = glm_vec3_dot(after, frame->axes[held->part]) /
                 glm_vec3_dot(before, frame->axes[held->part]);
    } else if (grabbed_at > frame->radius) {
        factor = distance_from(frame->centre, pointer) / grabbed_at;
    } else {
        /* The dot in the middle grows the selection when it is dragged right or up. */
        factor = exp2f((pointer.x - held->from.x + held->from.y - pointer.y) / frame->radius);
    }
    factor =
        fmaxf(round_to(factor, FACTOR_STEPS[snaps]), snaps ? FACTOR_STEPS[snaps] : LEAST_FACTOR);
    for (int axis = 0; axis < 3; axis++)
        change->factors[axis] = held->part == HANDLE_VIEW || axis == (int)held->part ? factor : 1;
    text_format(held->readout, sizeof held->readout, "× %g", factor);
    return true;
}

static void turn_between(vec3 old, vec3 now, motion *change) {
    glm_vec3_crossn(old, now, change->axis);
    change->radians = glm_vec3_norm2(change->axis) > 0 ? glm_vec3_angle(old, now) : 0;
}

/* The icon follows the pointer over its side of the ball. Past the ball's rim, it goes on around to
 * the other side. */
static void find_sun_turn(const viewer *view, grab *held, ui_point pointer, motion *change) {
    basis *axes = &held->frame.seen.axes;
    vec3 old, now = {0};
    glm_vec3_negate_to(held->start.light.direction, old);
    glm_vec3_normalize(old);
    float right =
        glm_vec3_dot(old, axes->right) + (pointer.x - held->from.x) / icons_sun_radius(view);
    float up = glm_vec3_dot(old, axes->up) - (pointer.y - held->from.y) / icons_sun_radius(view);
    float reach = hypotf(right, up), side = glm_vec3_dot(old, axes->back) < 0 ? -1 : 1;
    float angle = reach <= 1 ? asinf(reach) : fminf(GLM_PI_2f + 3 * (reach - 1), GLM_PIf);
    glm_vec3_muladds(axes->right, right / fmaxf(reach, 1e-6f) * sinf(angle), now);
    glm_vec3_muladds(axes->up, up / fmaxf(reach, 1e-6f) * sinf(angle), now);
    glm_vec3_muladds(axes->back, side * cosf(angle), now);
    turn_between(old, now, change);
}

static bool find_aiming_turn(const viewer *view, grab *held, ui_point pointer, motion *change) {
    lens seen = lens_of(view);
    vec3 old, now;
    grab_aim_dot(view, &held->start, old, &(ui_point){0});
    if (!lens_hit_plane(&seen, pointer, old, seen.axes.back, now))
        return false;
    glm_vec3_sub(now, held->start.light.position, now);
    turn_between(held->start.light.direction, now, change);
    return true;
}

void grab_follow_pointer(viewer *view, bool snaps) {
    grab *held = view->grabbed;
    motion change = MOTION_NONE;
    bool found = held->part != HANDLE_NONE;
    if (held->part == HANDLE_SUN)
        find_sun_turn(view, held, view->pointer, &change);
    else if (held->part == HANDLE_AIM)
        found = find_aiming_turn(view, held, view->pointer, &change);
    else if (found && held->frame.tool == TOOL_TURN)
        find_turn(held, view->pointer, snaps, &change);
    else if (found)
        found = (held->frame.tool == TOOL_MOVE ? find_move : find_scale)(held, view->pointer, snaps,
                                                                         &change);
    if (found)
        movable_apply(view, held->start, change,
                      lens_pixel_size(&held->frame.seen, held->frame.pivot) / 10);
}
