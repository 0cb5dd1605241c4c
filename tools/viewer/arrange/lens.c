#include "viewer/arrange/lens.h"

lens lens_of(const viewer *view) {
    const veneer_camera *camera = &view->shown.orbit.camera;
    float height = (float)view->options.height;
    lens made = {
        .axes = orbit_basis(*camera),
        .is_orthographic = camera->ortho_height > 0,
        .middle = {(float)view->picture_left + (float)view->options.width / 2, height / 2}};
    glm_vec3_copy((float *)camera->position, made.eye);
    made.pixel_size = (made.is_orthographic ? camera->ortho_height
                                            : 2 * tanf(glm_rad(camera->fov_y_degrees) / 2)) /
                      height;
    return made;
}

float lens_pixel_size(lens *self, vec3 point) {
    vec3 to_eye;
    glm_vec3_sub(self->eye, point, to_eye);
    return self->pixel_size * (self->is_orthographic ? 1 : glm_vec3_dot(to_eye, self->axes.back));
}

bool lens_project(lens *self, vec3 point, ui_point *pixel) {
    const float farthest_pixels = 1e5f;
    vec3 offset;
    glm_vec3_sub(point, self->eye, offset);
    float size = lens_pixel_size(self, point);
    if (!(size > 0))
        return false;
    float right = glm_vec3_dot(offset, self->axes.right) / size,
          up = glm_vec3_dot(offset, self->axes.up) / size;
    *pixel = (ui_point){self->middle.x + right, self->middle.y - up};
    return fabsf(right) + fabsf(up) < farthest_pixels;
}

void lens_toward_eye(lens *self, vec3 point, vec3 direction) {
    glm_vec3_sub(self->eye, point, direction);
    glm_vec3_normalize_to(self->is_orthographic ? self->axes.back : direction, direction);
}

bool lens_hit_plane(lens *self, ui_point pixel, vec3 plane_point, vec3 normal, vec3 hit) {
    const float least_slope = 0.01f; /* a grazing ray would meet the plane absurdly far away */
    vec3 direction, to_plane;
    glm_vec3_copy(self->eye, hit);
    glm_vec3_negate_to(self->axes.back, direction);
    float *shifted = self->is_orthographic ? hit : direction;
    glm_vec3_muladds(self->axes.right, (pixel.x - self->middle.x) * self->pixel_size, shifted);
    glm_vec3_muladds(self->axes.up, (self->middle.y - pixel.y) * self->pixel_size, shifted);
    glm_vec3_sub(plane_point, hit, to_plane);
    float slope = glm_vec3_dot(direction, normal);
    if (fabsf(slope) < least_slope)
        return false;
    float distance = glm_vec3_dot(to_plane, normal) / slope;
    glm_vec3_muladds(direction, distance, hit);
    return self->is_orthographic || distance > 0;
}

float round_step(float length) {
    return (float)pow(10, floor(log10(fmax(length, 1e-20))));
}

float round_to(float number, float step) {
    char digits[32];
    text_format(digits, sizeof digits, "%.7g", round((double)number / step) * step);
    return strtof(digits, NULL) + 0.0f; /* adding zero drops the sign of -0 */
}
