#include "scene/reader.h"

#include <cglm/vec3.h>

/* False for a vector of zeros, or one that is not finite. */
static bool normalize(vec3 vector) {
    float largest = fmaxf(fmaxf(fabsf(vector[0]), fabsf(vector[1])), fabsf(vector[2]));
    if (largest == 0 || !isfinite(largest))
        return false;
    glm_vec3_divs(vector, largest, vector);
    glm_vec3_normalize(vector);
    return true;
}

static bool read_up(reader *in, const field *given, vec3 forward, veneer_camera *camera) {
    field_floats(given, camera->up, 3);
    if (!normalize(camera->up))
        return reader_fail(in, given->json, "is zero, so it points nowhere");
    vec3 right;
    glm_vec3_cross(forward, camera->up, right);
    if (glm_vec3_norm(right) > 1e-6f)
        return true;
    if (given->json)
        return reader_fail(in, given->json, "lies along the line of sight");
    /* Straight down or up: as if it had tilted there from looking along -Z. */
    glm_vec3_copy((vec3){0, 0, forward[1]}, camera->up);
    return true;
}

bool camera_read(reader *in, const cJSON *value, bool on_node, veneer_camera *camera) {
    field fields[CAMERA_KEYS];
    if (!fields_read(in, value, &scene_camera_object, fields))
        return false;
    if (!on_node && !fields[CAMERA_POSITION].json)
        return reader_fail(
            in, value, "this camera needs \"position\"; with no \"camera\" the scene is framed");
    *camera = (veneer_camera){
        .up = {0, 1, 0},
        .fov_y_degrees = (float)field_number(&fields[CAMERA_FOV], 45),
        .ortho_height = (float)field_number(&fields[CAMERA_ORTHO_HEIGHT], 0),
    };
    field_floats(&fields[CAMERA_POSITION], camera->position, 3);
    if (on_node)
        glm_vec3_add(camera->position, (vec3){0, 0, -1}, camera->target);
    field_floats(&fields[CAMERA_TARGET], camera->target, 3);
    vec3 forward;
    glm_vec3_sub(camera->target, camera->position, forward);
    if (normalize(forward))
        return read_up(in, &fields[CAMERA_UP], forward, camera);
    if (glm_vec3_isinf(forward))
        return reader_fail(in, value, "its target is too far away for a 32-bit float");
    return reader_fail(in, value, "its position is at its own target, so it looks nowhere");
}
