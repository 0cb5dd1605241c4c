#include "world/camera.h"

#include <cglm/cglm.h>
#include <string.h>

/* The scene fills this much of a fitted view. */
static const float FILL = 0.9f;

static float tangent_of_half_fov(const veneer_camera *camera) {
    return tanf(glm_rad(camera->fov_y_degrees > 0 ? camera->fov_y_degrees : 45) / 2);
}

static double dot(const float a[3], const float b[3]) {
    return (double)a[0] * b[0] + (double)a[1] * b[1] + (double)a[2] * b[2];
}

/* In double, so that it holds at any scale. Returns the length. */
static double normalize(float v[3]) {
    double length = sqrt(dot(v, v));
    for (int i = 0; length > 0 && i < 3; i++)
        v[i] = (float)(v[i] / length);
    return length;
}

static double way_back(const veneer_camera *camera, float back[3]) {
    glm_vec3_sub((float *)camera->position, (float *)camera->target, back);
    return normalize(back);
}

bool camera_check(const veneer_camera *camera, veneer_error *error) {
    float back[3];
    double distance = way_back(camera, back);
    if (!(distance > 0 && isfinite(distance + dot(camera->up, camera->up) + camera->ortho_height)))
        return fail(error, "camera: expected a finite position apart from its target");
    if (!(camera->fov_y_degrees >= 0 && camera->fov_y_degrees < 180))
        return fail(error, "camera: expected a field of view under 180 degrees, found %g",
                    camera->fov_y_degrees);
    return true;
}

void camera_axes(const veneer_camera *camera, float axes[3][3]) {
    way_back(camera, axes[2]);
    /* Looking straight down, the top of the picture is -Z, as after tilting from the front. */
    float ups[][3] = {
        {camera->up[0], camera->up[1], camera->up[2]}, {0, 1, 0}, {0, 0, axes[2][1] > 0 ? -1 : 1}};
    for (int i = 0; i < 3; i++) {
        normalize(ups[i]);
        glm_vec3_cross(ups[i], axes[2], axes[0]);
        if (normalize(axes[0]) > 1e-6)
            break;
    }
    glm_vec3_cross(axes[2], axes[0], axes[1]);
}

/* Sets the rows of clip_from_view that give z and w. */
static void fit_depth(const veneer_camera *camera, camera_frustum stated, const float back[3],
                      const box *bounds, bool may_stray, double z[4], double w[4]) {
    double nearest = INFINITY, farthest = 0, reach = 0;
    for (int corner = 0; corner < 8; corner++) {
        float point[3];
        box_corner(bounds, corner, point);
        glm_vec3_sub((float *)camera->position, point, point);
        nearest = fmin(nearest, dot(point, back));
        farthest = fmax(farthest, dot(point, back));
        reach = fmax(reach, sqrt(dot(point, point)));
    }
    float unused[3];
    double focus = way_back(camera, unused);
    if (camera->ortho_height > 0) {
        double margin = fmax(reach, camera->ortho_height) * (may_stray ? 100 : 0.01);
        double near = fmax(0, nearest - margin), far = farthest + margin;
        near = stated.near > 0 ? stated.near : near;
        far = stated.far > 0 ? stated.far : far;
        far = far > near ? far : near * 2 + 1;
        z[2] = 1 / (far - near);
        z[3] = far / (far - near);
        w[3] = 1;
    } else {
        /* With float depth from 1 to 0, a close near plane and no far one cost no precision. */
        z[3] = fmax(fmin(reach * 1e-6, focus * 1e-3), may_stray ? 0 : nearest / 2);
        z[3] = fmax(stated.near > 0 ? stated.near : z[3], 1e-30);
        if (stated.far > z[3]) {
            z[2] = z[3] / (stated.far - z[3]);
            z[3] = z[2] * stated.far;
        }
        w[2] = -1;
    }
}

/* Takes rows, in double: a far camera's translation would swamp float. */
static projection project(const double view[4][4], const double lens[4][4], int width, int height) {
    projection made = {.view = {.size = sizeof made.view,
                                .width = (uint32_t)width,
                                .height = (uint32_t)height,
                                .orthographic = lens[3][2] == 0},
                       .half_size = {(float)(1 / lens[0][0]), (float)(1 / lens[1][1])}};
    double clip[4][4] = {{0}};
    mat4 clip_from_view, inverse;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            for (int i = 0; i < 4; i++)
                clip[row][column] += lens[row][i] * view[i][column];
            clip_from_view[column][row] = (float)lens[row][column];
            made.view.view_from_world[column * 4 + row] = (float)view[row][column];
            made.view.clip_from_world[column * 4 + row] = (float)clip[row][column];
        }
    }
    glm_mat4_inv(clip_from_view, inverse);
    memcpy(made.view_from_clip, inverse, sizeof inverse);
    /* Left, right, bottom, top, near and far, a little wide so that rounding culls nothing. */
    for (int plane = 0; plane < CULL_PLANES; plane++)
        for (int i = 0; i < 4; i++)
            made.planes[plane][i] = (float)(clip[3][i] * (plane == 5 ? 0.002 : 1.002) +
                                            (plane % 2 ? 1 : -1) * clip[plane / 2][i]);
    return made;
}

projection camera_with_lens(const float axes[3][3], const float position[3],
                            const double lens[4][4], int width, int height) {
    double view[4][4] = {[3][3] = 1};
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 3; i++)
            view[row][i] = axes[row][i];
        view[row][3] = -dot(axes[row], position);
    }
    projection made = project(view, lens, width, height);
    memcpy(made.axes, axes, sizeof made.axes);
    memcpy(made.view.position, position, sizeof made.view.position);
    return made;
}

projection camera_project(const veneer_camera *camera, camera_frustum stated, int width, int height,
                          const box *bounds, bool may_stray) {
    float axes[3][3];
    camera_axes(camera, axes);
    double half = camera->ortho_height > 0 ? camera->ortho_height / 2 : tangent_of_half_fov(camera);
    double lens[4][4] = {[0][0] = height / (half * width), [1][1] = 1 / half};
    fit_depth(camera, stated, axes[2], bounds, may_stray, lens[2], lens[3]);
    return camera_with_lens(axes, camera->position, lens, width, height);
}

static bool has_inverse(const float columns[16], mat4 inverse) {
    mat4 matrix;
    memcpy(matrix, columns, sizeof matrix);
    glm_mat4_inv(matrix, inverse);
    for (int i = 0; i < 4; i++)
        if (!glm_vec4_isvalid(inverse[i]))
            return false;
    return true;
}

bool camera_from_matrices(const float view_from_world[16], const float clip_from_view[16],
                          veneer_depth_range range, int width, int height, projection *made,
                          veneer_error *error) {
    mat4 world_from_view, unused;
    if (!has_inverse(view_from_world, world_from_view) || !has_inverse(clip_from_view, unused))
        return fail(error, "camera: expected view and projection matrices that have an inverse");
    /* Depth from 1 to 0 is this much of the caller's z, plus this much of its w. */
    static const double reversals[][2] = {[VENEER_DEPTH_MINUS_ONE_TO_ONE] = {-0.5, 0.5},
                                          [VENEER_DEPTH_ZERO_TO_ONE] = {-1, 1},
                                          [VENEER_DEPTH_ONE_TO_ZERO] = {1, 0}};
    if (range >= COUNT_OF(reversals))
        return fail(error, "camera: the depth range, %d, is unknown", (int)range);
    double view[4][4], lens[4][4];
    for (int i = 0; i < 16; i++) {
        view[i % 4][i / 4] = view_from_world[i];
        lens[i % 4][i / 4] = clip_from_view[i];
    }
    for (int i = 0; i < 4; i++)
        lens[2][i] = reversals[range][0] * lens[2][i] + reversals[range][1] * lens[3][i];
    *made = project(view, lens, width, height);
    for (int axis = 0; axis < 3; axis++)
        glm_vec3_normalize_to(world_from_view[axis], made->axes[axis]);
    glm_vec3_copy(world_from_view[3], made->view.position);
    made->mirrored = glm_mat4_det(world_from_view) * lens[0][0] * lens[1][1] < 0;
    return true;
}

projection camera_jitter(const projection *seen, const float pixels[2]) {
    projection moved = *seen;
    const float shift[] = {2 * pixels[0] / (float)seen->view.width,
                           2 * pixels[1] / (float)seen->view.height};
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i < 4; i++) {
            moved.view.clip_from_world[4 * i + axis] +=
                shift[axis] * seen->view.clip_from_world[4 * i + 3];
            moved.view_from_clip[12 + i] -= shift[axis] * seen->view_from_clip[4 * axis + i];
        }
    }
    return moved;
}

/* Apart from the position, which would swamp a short way to the target. */
static void way_ahead(const veneer_camera *camera, const affine *transform, float ahead[3]) {
    glm_vec3_sub((float *)camera->target, (float *)camera->position, ahead);
    affine_apply(transform, ahead, 0, ahead);
    normalize(ahead);
}

veneer_camera camera_transform(const veneer_camera *camera, const affine *transform, float focus) {
    veneer_camera moved = *camera;
    if (dot(moved.up, moved.up) == 0)
        moved.up[1] = 1;
    affine_apply(transform, moved.position, 1, moved.position);
    affine_apply(transform, moved.target, 1, moved.target);
    affine_apply(transform, moved.up, 0, moved.up);
    normalize(moved.up);
    if (focus > 0) {
        way_ahead(camera, transform, moved.target);
        glm_vec3_scale(moved.target, focus, moved.target);
        glm_vec3_add(moved.position, moved.target, moved.target);
    }
    return moved;
}

float camera_focus_on(const veneer_camera *camera, const affine *transform, const box *bounds) {
    float position[3], ahead[3], to_centre[3], diagonal[3];
    affine_apply(transform, camera->position, 1, position);
    way_ahead(camera, transform, ahead);
    box_centre(bounds, to_centre);
    glm_vec3_sub(to_centre, position, to_centre);
    glm_vec3_sub((float *)bounds->high, (float *)bounds->low, diagonal);
    /* From within, or looking away, it turns nearly on the spot. */
    double least = fmax(normalize(diagonal) / 20, 1e-3 * sqrt(dot(position, position)));
    double focus = fmax(dot(to_centre, ahead), least);
    return focus > 0 && focus < FLT_MAX ? (float)focus : 1;
}

void camera_widen(veneer_camera *camera, float aspect, float wanted) {
    if (!(aspect > 0 && wanted > aspect))
        return;
    if (camera->ortho_height > 0)
        camera->ortho_height = fminf(camera->ortho_height * wanted / aspect, FLT_MAX);
    else
        camera->fov_y_degrees =
            fminf(glm_deg(2 * atanf(tangent_of_half_fov(camera) * wanted / aspect)), 179);
}

bool camera_circles(const veneer_camera *a, const veneer_camera *b) {
    float back[3];
    return glm_vec3_eqv((float *)a->target, (float *)b->target) &&
           fabs(way_back(a, back) / way_back(b, back) - 1) < 1e-3;
}

veneer_camera camera_facing(const box *bounds) {
    float size[3];
    glm_vec3_sub((float *)bounds->high, (float *)bounds->low, size);
    float yaw = 25, pitch = 15;
    if (size[2] < 0.25f * fminf(size[0], size[1]))
        yaw = pitch = 0; /* a wall or a chart */
    else if (size[1] < 0.1f * fminf(size[0], size[2]))
        pitch = 50; /* a floor */
    else if (size[0] < 0.1f * fminf(size[1], size[2]))
        yaw = 65;
    yaw = glm_rad(yaw);
    pitch = glm_rad(pitch);
    return (veneer_camera){
        .position = {sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)},
        .up = {0, 1, 0},
        .fov_y_degrees = 35,
    };
}

camera_fit camera_fit_begin(const veneer_camera *camera, const box *bounds, float aspect) {
    camera_fit fit = {.camera = *camera, .aspect = aspect, .tangent = tangent_of_half_fov(camera)};
    camera_axes(camera, fit.axes);
    box_centre(bounds, fit.camera.target);
    float diagonal[3];
    glm_vec3_sub((float *)bounds->high, (float *)bounds->low, diagonal);
    fit.radius = (float)normalize(diagonal) / 2;
    return fit;
}

void camera_fit_point(camera_fit *fit, const float point[3]) {
    float offset[3];
    glm_vec3_sub((float *)point, fit->camera.target, offset);
    float half = glm_max(fabsf(glm_vec3_dot(offset, fit->axes[0])) / fit->aspect,
                         fabsf(glm_vec3_dot(offset, fit->axes[1]))) /
                 FILL;
    float clearance = glm_max(half / fit->tangent, fit->radius * 0.1f);
    fit->half_height = glm_max(fit->half_height, half);
    fit->distance = glm_max(fit->distance, glm_vec3_dot(offset, fit->axes[2]) + clearance);
}

void camera_fit_box(camera_fit *fit, const box *bounds) {
    for (int corner = 0; corner < 8; corner++) {
        float point[3];
        box_corner(bounds, corner, point);
        camera_fit_point(fit, point);
    }
}

veneer_camera camera_fit_end(const camera_fit *fit) {
    veneer_camera camera = fit->camera;
    double distance = fit->distance;
    if (camera.ortho_height > 0) {
        camera.ortho_height = fit->half_height > 0 ? 2 * fit->half_height : 2;
        distance = 3 * fit->radius;
    }
    /* Far enough for the position to differ from the target as a float. */
    distance = fmax(distance > 0 ? distance : 4, 1e-5 * sqrt(dot(camera.target, camera.target)));
    for (int i = 0; i < 3; i++)
        camera.position[i] = (float)(camera.target[i] + fit->axes[2][i] * distance);
    return camera;
}
