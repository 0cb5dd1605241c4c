#include "viewer/orbit.h"

#include <cglm/cglm.h>
#include <string.h>

static const float RADIANS_A_HEIGHT = GLM_PIf, ZOOM_A_NOTCH = 0.87f, FRAME_MARGIN = 1.1f;

basis orbit_basis(veneer_camera camera) {
    basis axes;
    glm_vec3_sub(camera.position, camera.target, axes.back);
    axes.distance = glm_vec3_norm(axes.back);
    glm_vec3_normalize(axes.back);
    glm_vec3_cross(camera.up, axes.back, axes.right);
    /* A camera that looks along its own up has -Z at the top when it looks down. */
    if (glm_vec3_norm(axes.right) < 1e-5f * glm_vec3_norm(camera.up))
        glm_vec3_cross((vec3){fabsf(axes.back[2]) > 0.5f, 0, -axes.back[1]}, axes.back, axes.right);
    glm_vec3_normalize(axes.right);
    glm_vec3_cross(axes.back, axes.right, axes.up);
    return axes;
}

static void set_distance(veneer_camera *camera, basis axes, float distance) {
    glm_vec3_copy(camera->target, camera->position);
    glm_vec3_muladds(axes.back, distance, camera->position);
}

static float tan_half_fov(const veneer_camera *camera) {
    return tanf(glm_rad(camera->fov_y_degrees) / 2);
}

/* Returns the radius of the sphere around the box. */
static float middle_of(const float bounds[2][3], vec3 middle) {
    vec3 half;
    for (int i = 0; i < 3; i++) {
        half[i] = (bounds[1][i] - bounds[0][i]) / 2;
        middle[i] = bounds[0][i] + half[i];
    }
    return glm_vec3_norm(half) > 0 ? glm_vec3_norm(half) : 1;
}

void orbit_place(orbit *self, const veneer_camera *camera) {
    self->camera = *camera;
    self->moved = false;
    float *up = self->camera.up;
    int zeros = (up[0] == 0) + (up[1] == 0) + (up[2] == 0);
    if (zeros == 3)
        up[1] = 1;
    if (self->camera.fov_y_degrees == 0)
        self->camera.fov_y_degrees = 45;
    /* An `up` that lies along an axis becomes the orbit's axis. Any other `up` is just a tilted
     * camera, which orbits about +Y. */
    glm_vec3_normalize_to(zeros == 2 ? up : GLM_YUP, self->axis);
}

void orbit_turn(orbit *self, float right, float down) {
    basis axes = orbit_basis(self->camera);
    float pitch = atan2f(glm_vec3_dot(axes.back, self->axis), glm_vec3_dot(axes.up, self->axis));
    float limit = fmaxf(GLM_PI_2f, fabsf(pitch));
    float lift = glm_clamp(pitch + down * RADIANS_A_HEIGHT, -limit, limit) - pitch;
    float *turned[] = {axes.up, axes.back};
    for (int i = 0; i < 2; i++) {
        glm_vec3_rotate(turned[i], -lift, axes.right);
        glm_vec3_rotate(turned[i], -right * RADIANS_A_HEIGHT, self->axis);
    }
    /* Keeping the true up lets the camera look straight down. */
    glm_vec3_copy(axes.up, self->camera.up);
    set_distance(&self->camera, axes, axes.distance);
    self->moved = true;
}

void orbit_pan(orbit *self, float right, float down) {
    veneer_camera *camera = &self->camera;
    basis axes = orbit_basis(*camera);
    float height =
        camera->ortho_height > 0 ? camera->ortho_height : 2 * axes.distance * tan_half_fov(camera);
    for (int i = 0; i < 3; i++) {
        float shift = (down * axes.up[i] - right * axes.right[i]) * height;
        camera->position[i] += shift;
        camera->target[i] += shift;
    }
    self->moved = true;
}

void orbit_zoom(orbit *self, float notches, const float bounds[2][3]) {
    veneer_camera *camera = &self->camera;
    basis axes = orbit_basis(*camera);
    vec3 middle;
    float radius = middle_of(bounds, middle);
    float reach = camera->ortho_height > 0 ? camera->ortho_height : axes.distance;
    /* Any nearer, and the camera and its pivot would round to the same floats. */
    float least = fmaxf(radius * 1e-5f, glm_vec3_norm(camera->target) * 1e-4f);
    reach = glm_clamp(reach * powf(ZOOM_A_NOTCH, notches), fminf(reach, least),
                      fmaxf(reach, radius * 200));
    if (camera->ortho_height > 0)
        camera->ortho_height = reach;
    else
        set_distance(camera, axes, reach);
    self->moved = true;
}

void orbit_frame(orbit *self, const float bounds[2][3], float aspect) {
    veneer_camera *camera = &self->camera;
    basis axes = orbit_basis(*camera);
    float radius = middle_of(bounds, camera->target);
    float half_height = radius * 1e-3f, distance = radius * 1e-3f;
    for (int corner = 0; corner < 8; corner++) {
        vec3 offset;
        for (int i = 0; i < 3; i++)
            offset[i] = bounds[corner >> i & 1][i] - camera->target[i];
        float needed = FRAME_MARGIN * fmaxf(fabsf(glm_vec3_dot(offset, axes.up)),
                                            fabsf(glm_vec3_dot(offset, axes.right)) / aspect);
        half_height = fmaxf(half_height, needed);
        distance = fmaxf(distance, glm_vec3_dot(offset, axes.back) + needed / tan_half_fov(camera));
    }
    if (camera->ortho_height > 0) {
        camera->ortho_height = 2 * half_height;
        distance = fmaxf(axes.distance, 2 * radius);
    }
    set_distance(camera, axes, distance);
    self->moved = true;
}

void orbit_turn_light(orbit *self, float right, float down) {
    basis axes = orbit_basis(self->camera);
    versor sideways, downward, drag, before, after;
    glm_quatv(sideways, right * RADIANS_A_HEIGHT, axes.up);
    glm_quatv(downward, down * RADIANS_A_HEIGHT, axes.right);
    glm_quat_mul(sideways, downward, drag);
    memcpy(before, self->light_rotation, sizeof before);
    glm_quat_normalize(before); /* zero becomes no rotation */
    glm_quat_mul(drag, before, after);
    memcpy(self->light_rotation, after, sizeof after);
}

veneer_camera orbit_in_scene(const orbit *self, veneer_scene *scene) {
    veneer_camera camera = self->camera, upright = camera;
    memcpy(upright.up, GLM_YUP, sizeof upright.up);
    basis axes = orbit_basis(camera), upright_axes = orbit_basis(upright);
    glm_vec3_copy(glm_vec3_distance(axes.up, upright_axes.up) > 1e-3f ? axes.up : upright.up,
                  camera.up);
    veneer_scene_info info = veneer_describe_scene(scene);
    glm_vec3_add(camera.position, info.origin, camera.position);
    glm_vec3_add(camera.target, info.origin, camera.target);
    return camera;
}
